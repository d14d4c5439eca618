// The engine's parts, which are side modules. cmake/parts.json lists them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

export const engineParts = Object.keys(JSON.parse(readFileSync(join(root, 'cmake/parts.json'), 'utf8')));

/** Each address is spelt out, since bundlers look for exactly this form of URL, and copy the file. */
export function writePartAddresses() {
  const lines = engineParts.map((part) => `  '${part}': () => new URL('./fwgl-${part}.wasm', import.meta.url),\n`);
  const text = `// Generated from cmake/parts.json. Do not edit.\nexport const addresses = {\n${lines.join('')}};\n`;
  writeFileSync(join(root, 'web/lib/native/parts.generated.ts'), text);
}
