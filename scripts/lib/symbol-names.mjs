// The main module and its parts find each other's functions by name, and C++'s mangled names are long.
import { mapSections, Reader, sectionIds, sized, vector } from './wasm-binary.mjs';

/** Moves past what follows an import's names: its kind, and then its type. @param {Reader} reader */
function skipImportType(reader) {
  const kind = ['function', 'table', 'memory', 'global', 'tag'][reader.leb128()];
  if (kind !== 'function' && kind !== 'memory') reader.leb128();
  const hasMaximum = (kind === 'table' || kind === 'memory') && reader.leb128() & 1;
  reader.leb128();
  if (hasMaximum) reader.leb128();
}

/** Moves past an export's kind and index. @param {Reader} reader */
function skipExportTarget(reader) {
  reader.leb128();
  reader.leb128();
}

/**
 * @param {Buffer} wasm
 * @param {Map<string, string>} newNames
 */
function renameSymbols(wasm, newNames) {
  return mapSections(wasm, (id, content) => {
    const isImport = id === sectionIds.import;
    if (!isImport && id !== sectionIds.export) return content;
    const reader = new Reader(content);
    const entries = reader.vector(() => {
      const module = isImport ? [sized(reader.sized())] : [];
      const name = reader.sized().toString();
      const start = reader.at;
      (isImport ? skipImportType : skipExportTarget)(reader);
      return Buffer.concat([...module, sized(newNames.get(name) ?? name), content.subarray(start, reader.at)]);
    });
    return vector(entries);
  });
}

/**
 * Gives the main module's C++ exports short names, in it and in its parts. No script uses those.
 * @param {Buffer<ArrayBuffer>} main
 * @param {Buffer[]} parts
 */
export function withShortNames(main, parts) {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(main)).map(({ name }) => name);
  const mangled = exported.filter((name) => name.startsWith('_Z'));
  const newNames = new Map(mangled.map((name, index) => [name, `$${index.toString(36)}`]));
  return [main, ...parts].map((wasm) => renameSymbols(wasm, newNames));
}
