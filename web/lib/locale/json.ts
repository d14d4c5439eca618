// A table as JSON. Entries are a list, since an object would silently drop a duplicate key.
import { FwglError } from 'fwgl';
import { messageOf } from '../errors.js';
import { isRecord } from '../values/checks.js';
import { checkShape, quoted, type TranslationTable, textOf } from './table.js';

export function readJson(text: string): TranslationTable {
  let found: unknown;
  try {
    found = JSON.parse(text);
  } catch (cause) {
    throw new FwglError('UNSUPPORTED_FORMAT', `This is not well-formed JSON (${messageOf(cause)}).`, { cause });
  }
  if (isRecord(found) && typeof found.version === 'number' && found.version !== 1) {
    const message = `The file is of version ${found.version}, and this fwgl reads version 1. Update fwgl.`;
    throw new FwglError('UNSUPPORTED_VERSION', message);
  }
  if (!isRecord(found) || !Array.isArray(found.entries)) {
    const shape = '{ "languages": ["en"], "entries": [{ "key": "play", "texts": { "en": "Play" } }] }';
    throw new FwglError('UNSUPPORTED_FORMAT', `This JSON is not a table of translations, which is ${shape}.`);
  }
  const table = { languages: found.languages, entries: found.entries } as TranslationTable;
  checkShape(table);
  table.entries.forEach((entry, index) => {
    const unknown = Object.keys(entry).find((name) => !['key', 'texts', 'note', 'line', 'comments'].includes(name));
    if (unknown !== undefined) {
      const message = `entry ${index + 1}: ${quoted(unknown)} is not known here. An entry has a key, texts and a note.`;
      throw new FwglError('INVALID_ARGUMENT', message);
    }
    for (const code of table.languages) if (entry.texts[code] === '') delete entry.texts[code];
    entry.line = index + 1;
  });
  return table;
}

/** Writes one entry per line, which reads well in a diff. */
export function writeJson({ languages, entries }: TranslationTable): string {
  const lines = entries.map((entry) => {
    const texts = Object.fromEntries(languages.map((code) => [code, textOf(entry, code) || undefined]));
    return `\n    ${JSON.stringify({ key: entry.key, note: entry.note || undefined, texts })}`;
  });
  return `{\n  "version": 1,\n  "languages": ${JSON.stringify(languages)},\n  "entries": [${lines.join()}\n  ]\n}\n`;
}
