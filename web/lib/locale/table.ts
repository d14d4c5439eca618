// A table of translations, which is plain data.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { checkFunction, checkOptionNames, isRecord } from '../values/checks.js';

/**
 * One key, and its text in each language.
 * @public
 */
export interface TranslationEntry {
  /** What a program looks the text up by. */
  key: string;
  /** Its text by language code. An empty text counts as missing. */
  texts: Record<string, string>;
  /** For the translator: a `<note>` in XML, and the `note` column of a sheet. */
  note?: string;
  /** The XML comments before it or in it. Only XML keeps them. */
  comments?: string[];
  /** Its line or row in the file that it was read from. */
  line?: number;
}

/**
 * A string table: all of a game's texts, in all its languages.
 * @public
 */
export interface TranslationTable {
  /** The language codes, as they were written. The first is the default language. */
  languages: string[];
  /** The entries, in the order of the file. */
  entries: TranslationEntry[];
  /** The XML comments at the top of the file. */
  comments?: string[];
  /** The file that it was read from. */
  source?: { name: string; format: TableFormat; layout?: XmlLayout };
}

/**
 * The file format of a table.
 * @public
 */
export type TableFormat = 'xml' | 'xlsx' | 'csv' | 'json';

/**
 * In the old layout of XML, each key is also the text of the first language.
 * @public
 */
export type XmlLayout = 'new' | 'old';

export type Warn = (warning: FwglError) => void;

export function warnOnConsole(warning: FwglError): void {
  console.warn(`FWGL: ${warning.message}`);
}

export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60).replace(/[\ud800-\udbff]$/, '')}...` : text}"`;
}

export function textOf({ texts }: TranslationEntry, language: string): string {
  return Object.hasOwn(texts, language) ? texts[language] : '';
}

/** What an entry's `line` counts. */
export function unitOf({ source }: TranslationTable): string {
  if (source?.format === 'xml') return 'line';
  return source?.format === 'xlsx' || source?.format === 'csv' ? 'row' : 'entry';
}

/** A code must serve as the name of an XML element. engine/locale/string_table.cpp has the same rule. */
export function isCode(code: unknown): code is string {
  return typeof code === 'string' && /^[a-z][\w-]{0,34}$/i.test(code) && !/^(key|note)$/i.test(code);
}

export function checkOptions(options: object, names: string[]): void {
  checkOptionNames(options, names);
  if ('onWarning' in options && options.onWarning !== undefined) checkFunction('onWarning', options.onWarning);
}

export function checkCodes(name: string, codes: unknown): asserts codes is string[] {
  if (!Array.isArray(codes) || codes.length === 0) throw wrongValue(name, "a list such as ['en', 'pt-BR']", codes);
  const seen = new Set<string>();
  for (const code of codes) {
    if (!isCode(code)) throw wrongValue(`Each of ${name}`, 'a code such as de or pt-BR', code);
    if (seen.has(code.toLowerCase())) throw new FwglError('INVALID_ARGUMENT', `${name} has "${code}" twice.`);
    seen.add(code.toLowerCase());
  }
}

/** No format but JSON could hold a NUL or a lone surrogate. */
const unwritable = /[\0\p{Cs}]/u;

function checkText(name: string, text: unknown): void {
  if (typeof text !== 'string') throw wrongValue(name, 'a string', text);
  if (!unwritable.test(text)) return;
  const code = (text.match(unwritable) as string[])[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  throw new FwglError('INVALID_ARGUMENT', `${name} holds U+${code}, which is not a character of text. Take it out.`);
}

function checkComments(comments: unknown): void {
  if (comments === undefined) return;
  if (!Array.isArray(comments) || comments.some((each) => typeof each !== 'string' || each.includes('-->')))
    throw wrongValue('comments', 'a list of strings that have no -->', comments);
  for (const comment of comments) checkText('A comment', comment);
}

function checkEntry(entry: TranslationEntry, languages: Set<string>): void {
  if (!isRecord(entry)) throw wrongValue('It', 'an object with a key and texts', entry);
  checkText('Its key', entry.key);
  if (entry.key.trim() === '') throw new FwglError('INVALID_ARGUMENT', 'Its key is empty.');
  if (!isRecord(entry.texts)) throw wrongValue('texts', "an object such as { en: 'Play' }", entry.texts);
  for (const language of Object.keys(entry.texts)) {
    if (!languages.has(language))
      throw new FwglError('INVALID_ARGUMENT', `It has a text for ${quoted(language)}, which is not in languages.`);
    checkText(language, entry.texts[language]);
  }
  if (entry.note !== undefined) checkText('Its note', entry.note);
  if (entry.line !== undefined && !Number.isInteger(entry.line)) throw wrongValue('line', 'a whole number', entry.line);
  checkComments(entry.comments);
}

/** Refuses what is not a table. */
export function checkShape(table: TranslationTable): void {
  if (!isRecord(table) || !Array.isArray(table.entries))
    throw wrongValue('The table', 'an object with languages and entries, as readTable gives', table);
  checkCodes('languages', table.languages);
  checkComments(table.comments);
  const languages = new Set(table.languages);
  for (const [index, entry] of table.entries.entries()) {
    try {
      checkEntry(entry, languages);
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      const place = entry?.line ? `${unitOf(table)} ${entry.line}` : `entry ${index + 1}`;
      throw new FwglError(error.code, `${place}: ${error.message}`);
    }
  }
}
