import { extname, resolve } from 'node:path';
import type { FwglError } from 'fwgl';
import type { MergeResult, TableFormat, TranslationTable, XmlLayout } from 'fwgl/locale';
import { guardInputs } from './inputs.js';
import { save } from './output.js';
import { printable, UsageError, warn } from './terminal.js';

export interface TranslationsOptions {
  merge?: boolean;
  check?: boolean;
  layout?: string;
  languages?: string;
  sheet?: string;
  encoding?: string;
}

/** The other commands should not wait for it. */
const locale = () => import('fwgl/locale');

const say = (text: string): void => console.log(printable(text));
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const sizeOf = (keys: number, languages: string[]): string => `${counted(keys, 'key')} in ${languages.join(', ')}`;

function formatOf(path: string): TableFormat | undefined {
  return (['xml', 'xlsx', 'csv', 'json'] as const).find((each) => extname(path).toLowerCase() === `.${each}`);
}

function checkUsage(to: string | undefined, { merge, check, layout }: TranslationsOptions): void {
  if (to === undefined && merge) throw new UsageError("--merge needs two files: the translator's, then the master.");
  if (to === undefined && !check)
    throw new UsageError('fwgl translations needs the name of the file to write too, or --check.');
  if (to !== undefined && !formatOf(to)) {
    const given = extname(to) || 'a name with no extension';
    throw new UsageError(`fwgl translations writes .xml, .xlsx, .csv or .json, not ${given}.`);
  }
  if (layout !== undefined && layout !== 'old' && layout !== 'new')
    throw new UsageError(`--layout is new or old, not "${layout}".`);
  if (layout !== undefined && formatOf(to ?? '') !== 'xml') throw new UsageError('--layout is for writing .xml.');
}

function read(path: string, options: object): Promise<TranslationTable> {
  const format = formatOf(path);
  return locale().then(({ readTable }) =>
    readTable(resolve(path), { name: path, format, onWarning: warn, ...options }),
  );
}

/** It is written again from its table, so it must hold nothing else. */
async function readMaster(path: string): Promise<TranslationTable> {
  const warnings: FwglError[] = [];
  const master = await read(path, { onWarning: (warning: FwglError) => warnings.push(warning) });
  const lost = warnings.find(({ code }) => code === 'NOT_SAVED');
  if (lost)
    throw new Error(`${lost.message} A merge would lose it, so none was made. Take it out of the master first.`);
  warnings.forEach(warn);
  return master;
}

function warnOfDuplicates({ entries, source }: TranslationTable): void {
  const unit = { xml: 'line', json: 'entry', xlsx: 'row', csv: 'row' }[source?.format ?? 'xml'];
  const lines = new Map<string, number | undefined>();
  for (const { key, line } of entries) {
    if (!lines.has(key)) lines.set(key, line);
    else {
      const what = `${JSON.stringify(key)} is a duplicate of the key at ${unit} ${lines.get(key)}. Both are kept.`;
      warn({ message: `${source?.name}, ${unit} ${line}: ${what}` });
    }
  }
}

async function check(table: TranslationTable, languages: string[] | undefined, outcome: string): Promise<void> {
  const name = table.source?.name;
  const own = languages?.map((code) => {
    const found = table.languages.find((each) => each.toLowerCase() === code.toLowerCase());
    if (!found) throw new Error(`${name}: It has no language "${code}", only ${table.languages.join(', ')}.`);
    return found;
  });
  const all = await (await locale()).checkTable(table);
  const problems = all.filter(({ language }) => language === null || !own || own.includes(language));
  if (problems.length === 0)
    return say(`${name}: No problems, with ${sizeOf(table.entries.length, own ?? table.languages)}.`);
  const list = problems.map(({ message }) => `${printable(`${name}, ${message}`)}\n`).join('');
  // A pipe takes a long list slowly, and the failure ends the process.
  await new Promise((done) => process.stdout.write(list, done));
  throw new Error(`${name} has ${counted(problems.length, 'problem')}.${outcome}`);
}

function report(to: string, { changes, languages, ignoredLanguages, unknownEntries }: MergeResult): void {
  const show = JSON.stringify;
  for (const { key, language, before, after } of changes)
    say(`${before ? 'changed' : 'added'} ${language} ${show(key)}: ${before && `${show(before)} -> `}${show(after)}`);
  for (const { key } of unknownEntries) warn({ message: `The key ${show(key)} is not in ${to}, so it is not merged.` });
  for (const code of ignoredLanguages)
    warn({ message: `${code} differs from ${to} too, and is left alone. To take it, add --languages ${code}.` });
  const added = changes.filter(({ before }) => !before).length;
  const counts = `${counted(added, 'text')} added and ${changes.length - added} changed, in ${languages.join(', ')}`;
  say(`${to}: ${changes.length > 0 ? counts : 'Nothing has changed'}.`);
}

export async function translations(from: string, to: string | undefined, options: TranslationsOptions): Promise<void> {
  checkUsage(to, options);
  // A table names no other file, so the input itself is all that there is to guard.
  if (to !== undefined) guardInputs(resolve(from), resolve(to));
  const { mergeTables, writeTable } = await locale();
  const { sheet, encoding } = options;
  const languages = options.languages?.split(/[\s,]+/).filter(Boolean);
  const layout = options.layout as XmlLayout | undefined;
  const master = options.merge ? await readMaster(to as string) : undefined;
  const table = await read(from, { sheet, encoding, languages: languages ?? master?.languages });
  if (to === undefined) return check(table, languages, '');
  const format = formatOf(to) as TableFormat;
  const untouched = ` ${to} was not written.`;

  if (master) {
    const merged = await mergeTables(master, table, { languages });
    if (options.check) await check(merged.table, merged.languages.length > 0 ? merged.languages : undefined, untouched);
    const own = { layout: layout ?? master.source?.layout, onWarning: warn };
    if (merged.changes.length > 0 || layout) save(resolve(to), await writeTable(merged.table, format, own));
    return report(to, merged);
  }
  if (options.check) await check(table, languages, untouched);
  else warnOfDuplicates(table);
  save(resolve(to), await writeTable(table, format, { layout, languages, onWarning: warn }));
  say(`${to}: ${sizeOf(table.entries.length, languages ?? table.languages)}.`);
}
