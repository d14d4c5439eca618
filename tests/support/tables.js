// Tables of translations for tests, and workbooks as a translator's program saves them.
import ExcelJS from 'exceljs';
import { readTable } from 'fwgl/locale';

/** Texts that a spreadsheet, or a careless reader, would change. */
export const awkwardTexts = [
  ...['=SUM(A1)', '+1', '-1', '@cmd', ' =1', '\t=1', '＝1', "'=1", "''", '007', '1/2', '1e5', '1,5', '50%', 'TRUE'],
  ...['#N/A', '12:30', ' lead', 'trail ', ' ', 'a  b', 'two\nlines', 'crlf\r\nhere', '\r', 'tab\there', '\n'],
  ...['"', 'a;b,c|d', '<b>&amp;</b>', ']]>', '-->', '_x000D_', '_x005F_x0041_', '\u0001\u001f\u007f\u0085', '\ufeffa'],
  ...['Ação', 'e\u0301', '日本語', '👩‍👩‍👧🇵🇹', 'مرحبا \u200fبك', 'שלום', '\u00a0', '\u2028', '{name}', 'key', '\\n'],
];

/** Keys are unique. About one text in eight is missing. */
export function randomTable(seed, keyCount, languages = ['eng', 'de', 'pt-BR', 'ja', 'ar']) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const piece = () => (below(3) ? awkwardTexts[below(awkwardTexts.length)] : String.fromCodePoint(32 + below(0xd700)));
  const text = () => Array.from({ length: 1 + below(3) }, piece).join('');
  const entries = Array.from({ length: keyCount }, (_, i) => ({
    key: `${text()}#${i}#${below(2) ? text() : ''}`,
    texts: Object.fromEntries(languages.filter(() => below(8) > 0).map((code) => [code, text()])),
    ...(below(6) === 0 && { note: text() }),
  }));
  return { languages, entries };
}

/** From a header and rows, as a sheet has them. */
export function tableOf([, ...languages], ...rows) {
  const textsOf = (texts) =>
    Object.fromEntries(languages.map((code, i) => [code, texts[i]]).filter(([, text]) => text));
  return { languages, entries: rows.map(([key, ...texts]) => ({ key, texts: textsOf(texts) })) };
}

/** Without what tells of the file that it came from. */
export function contentOf({ languages, entries }) {
  return { languages, entries: entries.map(({ key, texts, note }) => ({ key, texts, ...(note && { note }) })) };
}

/** The table in a file's text or bytes, and the messages of its warnings. */
export async function readWithWarnings(file, options) {
  const warnings = [];
  const onWarning = ({ message }) => warnings.push(message);
  const table = await readTable(Buffer.from(file), { name: 'file', onWarning, ...options });
  return { table, content: contentOf(table), warnings };
}

export async function openWorkbook(bytes) {
  return new ExcelJS.Workbook().xlsx.load(Buffer.from(bytes));
}

/** @param sheets - Rows, by the name of their sheet. */
export async function workbookOf(sheets) {
  const book = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
  return Buffer.from(await book.xlsx.writeBuffer());
}
