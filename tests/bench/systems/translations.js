// XML to a workbook and back, at three sizes. The workbook's two steps are timed in exceljs too.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { figure, printTable } from '../report.js';

const sizes = [10_000, 30_000, 100_000];
const languages = ['en', 'de', 'es', 'fr', 'it', 'pt-BR', 'ru', 'ja', 'zh', 'ar'];
const words = 'level,Größe,año,château,città,ação,уровень,レベル,关卡,مستوى,{name},<b>,&,🎮,play,again'.split(',');
const header = ['key', ...languages];

/** No two texts are the same. */
function makeTable(keyCount) {
  const textOf = (row, column) => {
    const bits = Math.imul(row * 10 + column + 1, 0x9e3779b1) >>> 0;
    return `${[12, 16, 20, 24, 28].map((shift) => words[(bits >>> shift) & 15]).join(' ')} ${row}.${column}`;
  };
  const entries = Array.from({ length: keyCount }, (_, row) => ({
    key: `screen${row % 100}.text${row}`,
    texts: Object.fromEntries(languages.map((code, column) => [code, textOf(row, column)])),
  }));
  return { languages, entries };
}

const cellsOf = ({ key, texts }) => [key, ...languages.map((code) => texts[code])];

/** Of their ASCII alone, since exceljs's stream garbles other characters where its chunks meet. */
function digestOf(rows) {
  const hash = createHash('sha256');
  for (const cells of rows) hash.update(cells.join('|').replace(/[^ -~]/g, ''));
  return hash.digest('hex');
}

/** Each runs in a process of its own, so that its peak of memory is its alone. */
const jobs = {
  async convert(time, from, to, format) {
    const { readTable, writeTable } = await import('fwgl/locale');
    const table = await time('read', () => readTable(from));
    await time('write', async () => writeFileSync(to, await writeTable(table, format)));
  },
  /** By its streams, which are its quickest way. */
  async exceljs(time, keyCount, path) {
    const { WorkbookReader, WorkbookWriter } = (await import('exceljs')).default.stream.xlsx;
    const { entries } = makeTable(keyCount);
    await time('write', () => {
      const book = new WorkbookWriter({ filename: `${path}.own`, useSharedStrings: true });
      const sheet = book.addWorksheet();
      sheet.addRow(header).commit();
      for (const entry of entries) sheet.addRow(cellsOf(entry)).commit();
      return book.commit();
    });
    const rows = [];
    await time('read', async () => {
      for await (const sheet of new WorkbookReader(`${path}.own`))
        for await (const row of sheet) rows.push(row.values.slice(1));
    });
    return { isRight: digestOf(rows) === digestOf([header, ...entries.map(cellsOf)]) };
  },
};

/** Prints the seconds of processor time that each step took, and the peak of memory in MB. */
export async function runJob(name, ...args) {
  const result = {};
  const time = async (step, work) => {
    const start = process.cpuUsage();
    const value = await work();
    const { user, system } = process.cpuUsage(start);
    result[step] = (user + system) / 1e6;
    return value;
  };
  Object.assign(result, await jobs[name](time, ...args));
  console.log(JSON.stringify({ ...result, peak: process.resourceUsage().maxRSS / 1024 }));
}

function inProcess(...args) {
  const script = `import(${JSON.stringify(import.meta.url)}).then(({ runJob }) => runJob(...${JSON.stringify(args)}))`;
  const stdio = ['ignore', 'pipe', 'inherit'];
  return JSON.parse(spawnSync(process.execPath, ['-e', script], { encoding: 'utf8', stdio }).stdout);
}

async function measure(keyCount, folder) {
  const { writeTable } = await import('fwgl/locale');
  const [xml, xlsx, again] = ['in.xml', 'out.xlsx', 'again.xml'].map((name) => join(folder, name));
  const bytes = await writeTable(makeTable(keyCount), 'xml');
  writeFileSync(xml, bytes);
  const [there, back] = [inProcess('convert', xml, xlsx, 'xlsx'), inProcess('convert', xlsx, again, 'xml')];
  const seconds = there.read + there.write + back.read + back.write;
  const peak = Math.max(there.peak, back.peak);
  return {
    keyCount,
    size: bytes.length / 2 ** 20,
    there,
    back,
    seconds,
    peak,
    isRight: readFileSync(again).equals(bytes),
  };
}

export async function run() {
  console.log(`\nTranslations in ${languages.length} languages, from XML to a workbook and back`);
  const folder = mkdtempSync(join(tmpdir(), 'fwgl-bench-'));
  try {
    const results = [];
    for (const keyCount of sizes) results.push(await measure(keyCount, folder));
    printTable([
      ['keys', 'XML MB', 'to xlsx, s', 'to XML, s', 'µs a key', 'peak MB'],
      ...results.map(({ keyCount, size, there, back, seconds, peak }) =>
        [keyCount, size, there.read + there.write, back.read + back.write, (seconds / keyCount) * 1e6, peak].map(
          figure,
        ),
      ),
    ]);
    const [, middle, large] = results;
    const [keys, time, memory] = ['keyCount', 'seconds', 'peak'].map((name) => figure(large[name] / middle[name]));
    console.log(
      `  The last has ${keys} times the keys of the one before, for ${time} times the time and ${memory} times the memory.`,
    );
    const peer = inProcess('exceljs', middle.keyCount, join(folder, 'peer'));
    const [writing, reading] = [peer.write / middle.there.write, peer.read / middle.back.read].map(figure);
    console.log(
      `  At ${figure(middle.keyCount)} keys exceljs takes ${writing} times as long to write a workbook, and ${reading} times as long to read it.`,
    );
    if (![...results, peer].every(({ isRight }) => isRight)) {
      console.log('  A TABLE CAME BACK CHANGED, so these times cannot be compared.');
      process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
