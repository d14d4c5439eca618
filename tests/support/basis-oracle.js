// The Basis transcoder that three.js ships, which has its makers' own KTX2 reader.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const folder = join(root, 'node_modules/three/examples/jsm/libs/basis');
const script = readFileSync(join(folder, 'basis_transcoder.js'), 'utf8');
const start = new Function('require', '__dirname', '__filename', `${script}; return BASIS`);
const wasmBinary = readFileSync(join(folder, 'basis_transcoder.wasm'));
const basis = await start(createRequire(import.meta.url), folder, '')({ wasmBinary });
basis.initializeBasis();

/** The RGBA of the largest level. */
export function transcodedByThree(bytes) {
  const rgba32 = 13;
  const file = new basis.KTX2File(new Uint8Array(bytes));
  try {
    const pixels = new Uint8Array(file.getWidth() * file.getHeight() * 4);
    if (!file.isValid() || !file.startTranscoding() || !file.transcodeImage(pixels, 0, 0, 0, rgba32, 0, -1, -1))
      throw new Error("three.js's transcoder refuses the file");
    return pixels;
  } finally {
    file.close();
    file.delete();
  }
}
