import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { corpus, corpusFiles, needsCorpus } from '../support/corpus.js';
import { openWorkbook, readWithWarnings } from '../support/tables.js';

const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const columns = [...letters, ...letters.map((letter) => `A${letter}`)];
const cell = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;

/**
 * These are no tables of translations, so each sheet gets a header that makes a language of each column, and each row
 * gets its number as a key. Their own cells stay as they are, byte for byte.
 */
function withKeys(bytes) {
  const parts = unzipSync(bytes);
  const header = `<row>${columns.map((name) => cell(`${name}1`, name)).join('')}${cell('ZZ1', 'key')}</row>`;
  for (const name of Object.keys(parts).filter((each) => /worksheets\/[^/]+\.xml$/.test(each))) {
    const xml = strFromU8(parts[name])
      .replace(/(<row [^>]*?\br="(\d+)"|<row r="(\d+)")[^>]*(?<!\/)>/g, (tag, _, a, b) => tag + cell('ZZ1', a ?? b))
      .replace(/<sheetData ?\/>/, '<sheetData></sheetData>')
      .replace('<sheetData>', `$&${header}`);
    parts[name] = strToU8(xml);
  }
  return zipSync(parts);
}

const firstSheetOf = (bytes) => strFromU8(unzipSync(bytes)['xl/workbook.xml']).match(/<sheet name="(.*?)"/)[1];

/** What exceljs found in a cell, as text. */
function textOf(value) {
  if (value instanceof Date)
    return value
      .toISOString()
      .replace(/(T00:00)?(:00)?\.000Z$/, '')
      .replace('T', ' ');
  if (typeof value === 'boolean') return String(value).toUpperCase();
  if (typeof value !== 'object') return String(value ?? '');
  return value.richText?.map(({ text }) => text).join('') ?? textOf(value.text ?? value.result);
}

/**
 * exceljs throws on these two, so this is what LibreOffice 7.4 finds in their first sheets. The one exception is "1.",
 * the inline string of a cell that has a value too, which LibreOffice leaves empty.
 */
const byLibreOffice = {
  'inlineStr_with_value.xlsx':
    'NN,Hierarchy,,Outline Number,ID,Name,Type,Description\n1,+,,1.,RQ11610,requirement,Textual Requirement,test',
  'richtext-after-plain.xlsx': 'abcd,abcd,abcd,abcd\ntvalrval1rval2,rval1rval2,rval1rval2,rval1rval2',
};

describe("each workbook's cells have the text that another reader finds", needsCorpus, () => {
  for (const name of corpusFiles('xlsx', /\.xlsx$/)) {
    test(name, async (t) => {
      const bytes = readFileSync(join(corpus, name));
      if (byLibreOffice[basename(name)]) {
        const { table } = await readWithWarnings(withKeys(bytes), { languages: columns, sheet: firstSheetOf(bytes) });
        const lines = table.entries.map(({ texts }) =>
          columns
            .map((each) => texts[each])
            .join()
            .replace(/,+$/, ''),
        );
        return assert.equal(lines.join('\n'), byLibreOffice[basename(name)]);
      }
      let count = 0;
      for (const sheet of (await openWorkbook(bytes)).worksheets) {
        const theirs = {};
        sheet.eachRow((row) =>
          row.eachCell((each) => {
            if (each.master === each && textOf(each.value)) theirs[each.address] = textOf(each.value);
          }),
        );
        const { table } = await readWithWarnings(withKeys(bytes), { sheet: sheet.name, languages: columns });
        const ours = table.entries.flatMap(({ key, texts }) =>
          Object.entries(texts).map(([column, text]) => [column + key, text]),
        );
        assert.deepEqual(Object.fromEntries(ours), theirs, sheet.name);
        count += ours.length;
      }
      assert.ok(count > 0);
      t.diagnostic(`${count} cells`);
    });
  }
});
