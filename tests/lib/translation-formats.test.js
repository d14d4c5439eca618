import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { readTable, writeTable } from 'fwgl/locale';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { root } from '../../scripts/lib/shell.mjs';
import { fwglError } from '../support/expect.js';
import {
  awkwardTexts,
  contentOf,
  openWorkbook,
  randomTable,
  readWithWarnings as read,
  tableOf,
} from '../support/tables.js';

const text = async (...args) => strFromU8(await writeTable(...args));
const awkward = tableOf(['key', 'en'], ...awkwardTexts.map((each, i) => [`text ${i}`, each]));
const small = tableOf(['key', 'en', 'de'], ['play', 'Play', 'Spielen'], ['size', 'Size, in m', 'Größe']);

describe('seeded random tables', () => {
  for (const format of ['xlsx', 'csv', 'json']) {
    test(`survive XML, ${format}, XML unchanged`, async () => {
      for (let seed = 1; seed <= 40; seed++) {
        const table = randomTable(seed, seed * 2);
        const xml = await writeTable(table, 'xml');
        const { content, warnings } = await read(await writeTable(await readTable(xml), format));
        assert.deepEqual({ seed, content, warnings }, { seed, content: table, warnings: [] });
        assert.deepEqual(await writeTable(content, 'xml'), xml);
      }
    });
  }

  test('are XML in which another parser finds the same texts', async () => {
    const table = randomTable(7, 300);
    const [entries, parser] = [[], new SaxesParser()];
    let last = '';
    parser.on('opentag', ({ name }) => name === 'tr' && entries.push({ texts: {} }));
    parser.on('text', (found) => (last = found));
    parser.on('closetag', ({ name }) => {
      if (name === 'key' || name === 'note') entries.at(-1)[name] = last;
      else if (table.languages.includes(name)) entries.at(-1).texts[name] = last;
    });
    parser.write(await text(table, 'xml')).close();
    assert.deepEqual(entries, table.entries);
  });

  test('survive in a size that needs memory of its own', async () => {
    const table = randomTable(3, 12_000);
    const xml = await writeTable(table, 'xml');
    assert.ok(xml.length > 2 ** 20);
    assert.deepEqual(contentOf(await readTable(xml)), table);
  });
});

describe('XML', () => {
  const old = `<root><keylang>eng</keylang><langs> eng de pt-BR</langs>
    <tr><key>Go on</key><de>Weiter</de><pt-BR>Continuar</pt-BR></tr></root>`;
  const within = (body) => `<root>\n<langs><lang>en</lang></langs>\n${body}\n</root>`;

  test('of the old layout has the key as its first text, and is written in the new one unless asked', async () => {
    const { table, content } = await read(old);
    assert.deepEqual(content, tableOf(['key', 'eng', 'de', 'pt-BR'], ['Go on', 'Go on', 'Weiter', 'Continuar']));
    const squeezed = async (options) => (await text(table, 'xml', options)).replace(/<\?.*|\n */g, '');
    const texts = '<de>Weiter</de><pt-BR>Continuar</pt-BR></tr></root>';
    assert.equal(
      await squeezed(),
      `<root><langs><lang>eng</lang><lang>de</lang><lang>pt-BR</lang></langs><tr><key>Go on</key><eng>Go on</eng>${texts}`,
    );
    assert.equal(
      await squeezed({ layout: 'old' }),
      `<root><keylang>eng</keylang><langs>eng de pt-BR</langs><tr><key>Go on</key>${texts}`,
    );
  });

  test('of the old layout keeps a first text that is not its key, with a warning', async () => {
    const warnings = [];
    const xml = await writeTable(small, 'xml', { layout: 'old', onWarning: ({ message }) => warnings.push(message) });
    assert.match(warnings.join(), /not for "play" and 1 more/);
    assert.deepEqual((await read(xml)).content, small);
  });

  test('keeps comments, CDATA, a bare ampersand, duplicate keys and a language that is not listed', async () => {
    const { table, content, warnings } = await read(
      within('<!-- Menu --><tr><key>a</key><en><![CDATA[<b>]]> & &#x41;</en></tr>\n<tr><key>a</key><fr>Deux</fr></tr>'),
    );
    assert.deepEqual(content, tableOf(['key', 'en', 'fr'], ['a', '<b> & A'], ['a', '', 'Deux']));
    assert.match(warnings.join(), /line 4: <fr> is not among the <langs>/);
    assert.match(await text(table, 'xml'), /<!-- Menu -->\s*<tr>/);
  });

  test('is read in UTF-16 and in Windows-1252', async () => {
    const xml = (await text(small, 'xml')).replace(/<\?.*/, '');
    for (const bytes of [Buffer.from(`\ufeff${xml}`, 'utf16le'), Buffer.from(xml, 'latin1')])
      assert.deepEqual((await read(bytes)).content, small);
  });

  test('that is wrong is refused, with its line', async () => {
    for (const [body, code, message] of [
      ['<tr><en>No key</en></tr>', 'INVALID_ARGUMENT', /line 3: This <tr> has no <key>/],
      ['<tr><key>a</key><en>1</en><en>2</en></tr>', 'INVALID_ARGUMENT', /line 3: This <tr> has <en> twice/],
      ['<tr><key>a</key><en>a <b>b</b></en></tr>', 'INVALID_ARGUMENT', /line 3: <en> holds text, not <b>/],
      ['<tr><key>a</key><en>&nbsp;</en></tr>', 'MALFORMED_XML', /line 3: XML has no &nbsp;/],
      ['<tr><key>a</key><en>a</de></tr>', 'MALFORMED_XML', /line 3: This is not well-formed/],
    ])
      await assert.rejects(read(within(body)), fwglError(code, message));
    await assert.rejects(read('<html><body/></html>'), /This is a web page/);
  });
});

describe('a workbook, as exceljs reads it', () => {
  test('has every cell as text, and no formula', async () => {
    const bytes = await writeTable(awkward, 'xlsx');
    const [sheet] = (await openWorkbook(bytes)).worksheets;
    assert.deepEqual(sheet.getRow(1).values.slice(1), ['key', 'en']);
    assert.deepEqual(sheet.getColumn(2).values.slice(2), awkwardTexts);
    sheet.getColumn(2).eachCell(({ numFmt, alignment }) => assert.deepEqual([numFmt, alignment.wrapText], ['@', true]));
    assert.doesNotMatch(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']), /<f[ >]/);
  });

  test('has a frozen header, and marks what is missing but for plural forms that a language lacks', async () => {
    const table = tableOf(
      ['key', 'en', 'ja', 'ar'],
      ['play', 'Play', '', 'العب'],
      ['lives.one', 'A life'],
      ['lives.other', 'Lives', '命', 'أرواح'],
    );
    const [sheet] = (await openWorkbook(await writeTable(table, 'xlsx'))).worksheets;
    assert.deepEqual([sheet.views[0].state, sheet.views[0].ySplit], ['frozen', 1]);
    const isMarked = (cell) => sheet.getCell(cell).fill?.fgColor !== undefined;
    assert.deepEqual(['B2', 'C2', 'D2', 'B3', 'C3', 'D3'].filter(isMarked), ['C2', 'D3']);
    assert.equal(sheet.getCell('D2').alignment.readingOrder, 'rtl');
  });

  test('is refused where a text is more than a cell holds', async () => {
    const table = tableOf(['key', 'en'], ['story', 'a'.repeat(32_768)]);
    await assert.rejects(writeTable(table, 'xlsx'), fwglError('LIMIT_EXCEEDED', /"story" has 32768 characters in en/));
  });
});

describe('CSV', () => {
  test('has no cell that a spreadsheet could run, whichever delimiter it splits at', async () => {
    const table = structuredClone(awkward);
    table.entries.push({ key: '=key()', note: '@note', texts: { en: `a;=1;"@b;'+c\n-d` } });
    const csv = await text(table, 'csv');
    const cells = Papa.parse(csv, { delimiter: ',' }).data.flat();
    assert.ok(cells.includes("'=SUM(A1)"));
    const splitElsewhere = csv.split(/;"*|\r?\n"*/);
    assert.deepEqual(
      cells.filter((cell) => /^([\t\r]|\s*[=+\-@＝])/.test(cell)),
      [],
    );
    assert.deepEqual(
      splitElsewhere.filter((cell) => /^[=+\-@＝]/.test(cell)),
      [],
    );
    assert.deepEqual((await read(csv)).content, table);
  });

  test('starts with a byte order mark, by which Excel knows UTF-8', async () => {
    assert.deepEqual([...(await writeTable(small, 'csv')).subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  });

  const semicolons = 'key;en;de\r\nplay;Play;Spielen\r\nsize;Size, in m;Größe\r\n';
  for (const [name, file] of Object.entries({
    semicolons,
    'a byte order mark': `\ufeff${semicolons}`,
    "Excel's line that names the delimiter": `sep=;\r\n${semicolons}`,
    'tabs, in UTF-16': Buffer.from(`\ufeff${semicolons.replaceAll(';', '\t')}`, 'utf16le'),
    'carriage returns alone': semicolons.replaceAll('\n', ''),
    'a title, empty rows and empty columns':
      'Texts,,,\n,,,\nkey,en,de,\nplay,Play,Spielen,\n\nsize,"Size, in m",Größe,',
  })) {
    test(`is read with ${name}`, async () => {
      const { content, warnings } = await read(file);
      assert.deepEqual({ content, warnings }, { content: small, warnings: [] });
    });
  }

  test('in Windows-1252 is read with a warning, and in another encoding when that is named', async () => {
    const { content, warnings } = await read(Buffer.from(semicolons, 'latin1'));
    assert.deepEqual(content, small);
    assert.match(warnings.join(), /read as Windows-1252. If "Größe" is wrong/);
    const euro = await read(Buffer.from('key,de\nprice,\x80 \x84a\x93', 'latin1'));
    assert.equal(euro.content.entries[0].texts.de, '€ „a“');
    const russian = await read(Buffer.from('key;ru\nyes;\xc4\xe0', 'latin1'), { encoding: 'windows-1251' });
    assert.deepEqual(russian.content, tableOf(['key', 'ru'], ['yes', 'Да']));
  });

  test('that is typed with a space after each comma keeps the spaces, and says so', async () => {
    const { content, warnings } = await read('key, en\nplay, Play');
    assert.deepEqual(content, tableOf(['key', 'en'], ['play', ' Play']));
    assert.match(warnings.join(), /row 1: A space follows each delimiter/);
  });

  test('is refused where texts would land in the wrong language', async () => {
    await assert.rejects(read('key,en,de\nsize,Size, in m,Größe'), /row 2: It has 4 cells, and the header has 3/);
    await assert.rejects(read('key,en\na,"open\nb,c'), /row 2: A quoted cell does not end/);
    await assert.rejects(read('name,English\na,b'), /No row is a header/);
  });
});

test('JSON that is no table is refused', async () => {
  await assert.rejects(read('{ "play": "Play" }'), /not a table of translations/);
  await assert.rejects(read('{ "languages": ["en"], "entries": ['), /not well-formed JSON/);
  const entries = [{ key: 'a', texts: { de: 'b' } }];
  await assert.rejects(read(JSON.stringify({ languages: ['en'], entries })), /entry 1: It has a text for "de"/);
});

test('a file that is cut short anywhere gives an error of ours', async () => {
  for (const format of ['xml', 'xlsx', 'json']) {
    const bytes = await writeTable(small, format);
    for (let length = 0; length < bytes.length - 2; length += Math.ceil(bytes.length / 200))
      await assert.rejects(read(bytes.subarray(0, length), { format }), { name: 'FwglError' }, `${format} ${length}`);
  }
});

test('stored files of version 1 still open, and a later version is refused', async () => {
  const expected = tableOf(
    ['key', 'en', 'pt-BR'],
    ['play', 'Play', 'Jogar'],
    ['sum', '=1+1\n007', ''],
    ['go', 'Go', 'Ação'],
  );
  expected.entries[0].note = 'A button';
  for (const format of ['xml', 'xlsx', 'csv', 'json']) {
    const { content } = await read(readFileSync(join(root, `tests/stored/translations/version-1.${format}`)));
    assert.deepEqual(content, expected, format);
  }
  for (const later of ['<root version="2"/>', '{ "version": 2 }'])
    await assert.rejects(read(later), fwglError('UNSUPPORTED_VERSION', /version "?2/));
});

test('a column of notes is read however its heading is typed, and two are both kept', async () => {
  const noteOf = async (csv) => {
    const { content, warnings } = await read(new TextEncoder().encode(csv));
    return [content.entries[0].note, warnings];
  };
  for (const heading of ['Note', 'NOTE', ' note ', 'Notes'])
    assert.deepEqual(await noteOf(`Key,${heading},en\nplay,A button,Play\n`), ['A button', []]);
  assert.deepEqual(await noteOf('key,note,en,Notes\nplay,A button,Play,Short\n'), ['A button\nShort', []]);
});

test('a CSV in a code fence is read, and so is a named language whose heading is spelt another way', async () => {
  const bytes = new TextEncoder().encode('```csv\nkey,en,Pt Br\nplay,Play,Jogar\n```\n');
  const { content, warnings } = await read(bytes, { languages: ['en', 'pt-BR'] });
  assert.deepEqual([content, warnings], [tableOf(['key', 'en', 'pt-BR'], ['play', 'Play', 'Jogar']), []]);
});
