import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { fwgl } from '../support/command.js';
import { folderWith } from '../support/expect.js';
import { openWorkbook } from '../support/tables.js';

const master = `<?xml version="1.0" encoding="UTF-8"?>
<root>
  <langs>
    <lang>en</lang>
    <lang>de</lang>
    <lang>fr</lang>
  </langs>
  <tr>
    <key>hi</key>
    <en>Hi, {name}</en>
    <fr>Salut, {name}</fr>
  </tr>
  <tr>
    <key>agent</key>
    <en>007</en>
    <de>7</de>
    <fr>007</fr>
  </tr>
</root>
`;

/** Runs the command on files of one folder, which is left out of what it says. */
function inFolder(files) {
  const folder = folderWith(files);
  const run = (...args) => {
    const { status, stdout, stderr } = fwgl(
      'translations',
      ...args.map((arg) => (/\./.test(arg) ? join(folder, arg) : arg)),
    );
    const [said, complaint] = [stdout, stderr].map((text) => text.replaceAll(join(folder, '/'), ''));
    return { status, said, complaint };
  };
  return { run, folder, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

test('a file goes through every format, and comes back the same', () => {
  const { run, read } = inFolder({ 'a.xml': master });
  const names = ['a.xml', 'b.xlsx', 'c.csv', 'd.json', 'e.xml'];
  for (const [i, to] of names.slice(1).entries())
    assert.deepEqual(run(names[i], to), { status: 0, said: `${to}: 2 keys in en, de, fr.\n`, complaint: '' });
  assert.equal(read('e.xml'), master);
});

test("a translator's workbook is sent, filled in and merged", async () => {
  const { run, read, folder } = inFolder({ 'master.xml': master });
  run('master.xml', 'de.xlsx', '--languages', 'en,de');
  const book = await openWorkbook(readFileSync(join(folder, 'de.xlsx')));
  book.worksheets[0].getColumn(3).values = ['de', 'Hallo, {name}', '007'];
  await book.xlsx.writeFile(join(folder, 'de.xlsx'));
  assert.deepEqual(run('de.xlsx', 'master.xml', '--merge', '--check').said.split('\n').slice(1), [
    'added de "hi": "Hallo, {name}"',
    'changed de "agent": "7" -> "007"',
    'master.xml: 1 text added and 1 changed, in de.',
    '',
  ]);
  const merged = master.replace('<de>7', '<de>007').replace('<fr>Salut', '<de>Hallo, {name}</de>\n    <fr>Salut');
  assert.equal(read('master.xml'), merged);
  assert.equal(run('de.xlsx', 'master.xml', '--merge').said, 'master.xml: Nothing has changed.\n');
});

test('a merge keeps the old layout and the comments of its master', () => {
  const old = '<root><keylang>en</keylang><langs>en de</langs><!-- Menu --><tr><key>Play</key></tr></root>';
  const { run, read } = inFolder({ 'master.xml': old, 'de.csv': 'key;de\nPlay;Spielen' });
  run('de.csv', 'master.xml', '--merge');
  assert.match(read('master.xml'), /<keylang>en<.*<!-- Menu -->\s*<tr>\s*<key>Play<\/key>\s*<de>Spielen<\/de>/s);
});

test('--check gives the line of each problem, and fails', () => {
  const { run } = inFolder({ 'a.xml': master });
  assert.deepEqual(run('a.xml', '--check'), {
    status: 1,
    said: 'a.xml, line 8: "hi" is missing in de.\n',
    complaint: 'fwgl: a.xml has 1 problem.\n',
  });
  assert.equal(run('a.xml', '--check', '--languages', 'fr').status, 0);
});

test('a duplicate key is kept, with a warning', () => {
  const { run, read } = inFolder({ 'a.csv': 'key,en\nplay,One\nplay,Two' });
  assert.match(run('a.csv', 'b.xml').complaint, /row 3: "play" is a duplicate of the key at row 2/);
  assert.match(read('b.xml'), /One.*Two/s);
});

test('a run that fails says why, and leaves the output as it was', () => {
  const files = {
    'master.xml': master,
    'cut.xlsx': 'PK\x03\x04',
    'twice.csv': 'key,de\nhi,A\nhi,B',
    'wrong.csv': 'key,de\nhi,Hallo {Name}',
  };
  const { run, read, folder } = inFolder(files);
  for (const [args, message] of [
    [['cut.xlsx', 'master.xml'], /cut\.xlsx: This workbook is damaged/],
    [['absent.csv', 'master.xml'], /absent\.csv/],
    [['twice.csv', 'master.xml', '--merge'], /"hi" twice, at row 2 and row 3/],
    [['wrong.csv', 'master.xml', '--merge', '--check'], /1 problem\. master\.xml was not written/],
    [['master.xml', 'master.xml'], /the file that is being read/],
    [['master.xml', 'out.ods'], /writes \.xml, \.xlsx, \.csv or \.json, not \.ods/],
  ]) {
    const { status, complaint } = run(...args);
    assert.notEqual(status, 0);
    assert.match(complaint, message);
    assert.doesNotMatch(complaint, /\n +at /);
  }
  assert.equal(read('master.xml'), master);
  assert.deepEqual(readdirSync(folder).sort(), Object.keys(files).sort());
});

test('--check passes on every file of translations that is shipped', () => {
  const names = readdirSync(join(root, 'web'), { recursive: true }).filter((name) =>
    /(strings|translations)\.xml$/.test(name),
  );
  assert.ok(names.length >= 5);
  for (const name of names) {
    const { status, stdout, stderr } = fwgl('translations', join(root, 'web', name), '--check');
    assert.deepEqual([status, stderr], [0, ''], stdout);
    assert.match(stdout, / in en, pt/);
  }
});
