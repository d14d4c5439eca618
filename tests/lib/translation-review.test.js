import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { checkTable, mergeTables, writeTable } from 'fwgl/locale';
import { contentOf, openWorkbook, readWithWarnings as read, tableOf, workbookOf } from '../support/tables.js';

const header = ['key', 'en', 'de'];
const rows = [
  ['play', 'Play now', 'Jetzt spielen'],
  ['about', 'Two\nlines', 'Zwei\nZeilen'],
  ['quit', 'Quit', 'Beenden'],
];
const sent = tableOf(header, ...rows);
const sorted = ({ languages, entries }) => ({
  languages: languages.toSorted(),
  entries: entries.toSorted((a, b) => a.key.localeCompare(b.key)),
});

describe('a workbook that comes back', () => {
  const bold = { richText: [{ text: 'Jetzt ' }, { font: { bold: true }, text: 'spielen' }] };
  const changes = {
    'nothing changed': [() => {}],
    'a title and an empty row above the header': [(sheet) => sheet.insertRows(1, [['Texts for the game'], []])],
    'empty rows among the entries': [(sheet) => sheet.insertRows(3, [[], ['', ' ']])],
    'a bold word': [(sheet) => (sheet.getCell('C2').value = bold)],
    'a text that is a link': [(sheet) => (sheet.getCell('C4').value = { text: 'Beenden', hyperlink: '#A1' })],
    'a text from a formula': [(sheet) => (sheet.getCell('C4').value = { formula: '"Beenden"', result: 'Beenden' })],
    'a comment on a cell': [(sheet) => (sheet.getCell('C4').note = 'Or "Verlassen"?')],
    'the key column moved last': [
      (sheet) => {
        sheet.getColumn(4).values = sheet.getColumn(1).values;
        sheet.spliceColumns(1, 1);
      },
    ],
    'a column of remarks': [
      (sheet) => sheet.spliceColumns(2, 0, ['Remarks', 'Too long?']),
      /column B: Its heading, "Remarks", is not a language code/,
    ],
    'a column that numbers the rows': [(sheet) => sheet.spliceColumns(1, 0, ['id', 1, 2, 3]), /column A/],
    'sorted rows': [(sheet) => [1, 0, 2].map((from, to) => (sheet.getRow(to + 2).values = rows[from]))],
    'its header sorted among the rows': [
      (sheet) => [rows[1], header, rows[0], rows[2]].map((row, i) => (sheet.getRow(i + 1).values = row)),
      /row 2: The header seems to have been sorted/,
    ],
    'a sheet of notes in front, and its own renamed': [
      (sheet, book) => {
        sheet.name = 'Übersetzung';
        Object.assign(book.addWorksheet('Notes'), { orderNo: -1 }).addRow(['The key "quit" is unclear.']);
      },
      /The sheet "Notes" has no table/,
    ],
    'a text with no key': [(sheet) => sheet.addRow(['', '', 'Hallo']), /row 5: It has the text "Hallo" but no key/],
  };
  for (const [name, [change, warning = /^$/]] of Object.entries(changes)) {
    test(`is read with ${name}`, async () => {
      const book = await openWorkbook(await writeTable(sent, 'xlsx'));
      change(book.worksheets[0], book);
      const { content, warnings } = await read(await book.xlsx.writeBuffer());
      assert.deepEqual(sorted(content), sorted(sent));
      assert.match(warnings.join('\n'), warning);
    });
  }

  test('gives numbers as they show, and warns of dates and errors', async () => {
    const cells = [
      42,
      0.1 + 0.2,
      true,
      new Date(Date.UTC(2024, 0, 2)),
      { formula: '-Hallo', result: { error: '#NAME?' } },
    ];
    const { table, warnings } = await read(
      await workbookOf({ A: [['key', 'de'], ...cells.map((cell) => ['k', cell])] }),
    );
    assert.deepEqual(
      table.entries.map(({ texts }) => texts.de),
      ['42', '0.3', 'TRUE', '2024-01-02', undefined],
    );
    assert.match(
      warnings.join('\n'),
      /cell B5: The spreadsheet has made a date.*\n.*cell B6: It holds the error #NAME/,
    );
  });

  test('is refused where it could mean two things', async () => {
    const twoSheets = await workbookOf({ Old: [header, rows[0]], New: [header, ...rows] });
    await assert.rejects(read(twoSheets), /"Old", "New" each have a table/);
    assert.deepEqual((await read(twoSheets, { sheet: 'new' })).content, sent);
    await assert.rejects(read(await workbookOf({ A: [[...header, 'de']] })), /Columns C and D are both headed "de"/);
  });

  test('in the old binary format is refused by name', async () => {
    await assert.rejects(read([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1]), /old \.xls file, or has a password/);
  });
});

describe('a check', () => {
  const messagesOf = async (csv) => (await checkTable((await read(csv)).table)).map(({ message }) => message);

  test('lists missing texts, duplicate keys and placeholders that differ, by row', async () => {
    const csv = 'key,en,de\nplay,Play,\n\nhi,Hi {name},Hallo {Name}\nplay,Go,Los\nfine,{a} {b} {{c}},{b} {a} {a}';
    assert.deepEqual(await messagesOf(csv), [
      'row 2: "play" is missing in de.',
      'row 4: "hi" has placeholders that differ: {Name} in de, but {name} in en.',
      'row 5: "play" is a duplicate of the key at row 2.',
    ]);
  });

  test('wants the plural forms that each language has, and no others', async () => {
    const csv = 'key,en,ja,pl\nlives.one,A life,,{count} życie\nlives.other,{count} lives,命 {count},{count} życia';
    assert.deepEqual(await messagesOf(csv), [
      'row 3: "lives.other" is missing a plural form that pl needs. Add the key "lives.few".',
      'row 3: "lives.other" is missing a plural form that pl needs. Add the key "lives.many".',
    ]);
  });
});

describe('a merge', () => {
  const master = tableOf([...header, 'fr'], ['play', 'Play', '', 'Jouer'], ['quit', 'Quit', 'Ende', 'Quitter']);

  test("takes the translator's language, and leaves the others though they are out of date", async () => {
    const returned = tableOf(
      ['key', 'fr', 'DE', 'en'],
      ['quit ', 'Sortir', 'Beenden', 'Exit'],
      ['gone', '', 'Weg'],
      ['play', 'Jouer', 'Spielen', 'Play'],
    );
    const before = structuredClone(master);
    const { table, changes, ignoredLanguages, unknownEntries } = await mergeTables(master, returned);
    assert.deepEqual(
      contentOf(table),
      tableOf([...header, 'fr'], ['play', 'Play', 'Spielen', 'Jouer'], ['quit', 'Quit', 'Beenden', 'Quitter']),
    );
    assert.deepEqual(changes, [
      { key: 'quit', language: 'de', before: 'Ende', after: 'Beenden' },
      { key: 'play', language: 'de', before: '', after: 'Spielen' },
    ]);
    assert.deepEqual([ignoredLanguages, unknownEntries], [['fr', 'en'], [returned.entries[1]]]);
    assert.deepEqual(master, before);
  });

  test('adds a new language, and erases nothing for an empty cell', async () => {
    const { table } = await mergeTables(master, tableOf(['key', 'de', 'it'], ['quit', '', 'Esci']));
    assert.deepEqual(table.languages, ['en', 'de', 'fr', 'it']);
    assert.deepEqual(table.entries[1].texts, { en: 'Quit', de: 'Ende', fr: 'Quitter', it: 'Esci' });
  });

  test('asks whose file it is when two languages have changed, and refuses a duplicate key', async () => {
    const both = tableOf(['key', 'de', 'fr'], ['quit', 'Beenden', 'Sortir']);
    await assert.rejects(mergeTables(master, both), /Several languages differ from the master \(de, fr\)/);
    const { table } = await mergeTables(master, both, { languages: ['fr'] });
    assert.deepEqual(table.entries[1].texts, { en: 'Quit', de: 'Ende', fr: 'Sortir' });
    const twice = tableOf(['key', 'de'], ['play', 'Eins'], ['play', 'Zwei']);
    await assert.rejects(mergeTables(master, twice), /has the key "play" twice, at entry 1 and entry 2/);
  });
});
