// Writes the textures, skies, models, sounds and waves of the samples and the games: `node scripts/samples.mjs`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from './lib/shell.mjs';
import { armchair } from './samples/armchair/glb.mjs';
import { fighterSounds } from './samples/fighter-sounds.mjs';
import { humanoid } from './samples/humanoid/glb.mjs';
import { lamp } from './samples/lamp.mjs';
import { robotArm } from './samples/robot-arm.mjs';
import { encodeHdr, skies } from './samples/skies.mjs';
import { sounds } from './samples/sounds.mjs';
import { stealthSounds } from './samples/stealth/sounds.mjs';
import { paint, pictures } from './samples/stealth/textures.mjs';
import { wav } from './samples/synth.mjs';
import { textures } from './samples/textures.mjs';
import { coastSky, waveProfiles } from './samples/waves.mjs';

/** @typedef {string | Uint8Array} Content */

/** @type {(path: string, content: Content) => void} */
const write = (path, content) => writeFileSync(join(root, path), content);

/** @type {<T>(pattern: string, sources: Record<string, T>, encode: (source: T) => Content) => void} */
function writeEach(pattern, sources, encode) {
  for (const [name, source] of Object.entries(sources)) write(pattern.replace('*', name), encode(source));
}

writeEach('scenes/textures/*.png', textures, ({ width, height, colorAt }) => {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const color = colorAt(i % width, Math.floor(i / width)).map((value) => Math.min(Math.round(value), 255));
    image.data.set([...color, 255], i * 4);
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 0, deflateStrategy: 0 });
});
writeEach('scenes/skies/*.hdr', skies, encodeHdr);
write('scenes/models/armchair.glb', await armchair());
write('scenes/models/lamp.obj', lamp());
write('scenes/models/humanoid.glb', await humanoid());
write('scenes/models/robot-arm.obj', robotArm());
writeEach('scenes/sounds/*.wav', sounds(), wav);
writeEach('scenes/waves/*.txt', waveProfiles(), String);
write('scenes/waves/coast.hdr', encodeHdr(coastSky));
writeEach('web/games/stealth/textures/*.png', pictures, paint);
writeEach('web/games/stealth/sounds/*.wav', stealthSounds, wav);
writeEach('web/games/fighter/sounds/*.wav', fighterSounds(), wav);
