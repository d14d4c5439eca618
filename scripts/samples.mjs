// Writes the textures, skies, models, sounds and waves of the samples and the games: `node scripts/samples.mjs`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from './lib/shell.mjs';
import { fighterSounds } from './samples/fighter-sounds.mjs';
import { humanoid } from './samples/humanoid/glb.mjs';
import { lamp } from './samples/lamp.mjs';
import { robotArm } from './samples/robot-arm.mjs';
import { encodeHdr, skies } from './samples/skies.mjs';
import { sounds } from './samples/sounds.mjs';
import { stealthSounds } from './samples/stealth/sounds.mjs';
import { stealthTextures } from './samples/stealth/textures.mjs';
import { textures } from './samples/textures.mjs';
import { coastSky, waveProfiles } from './samples/waves.mjs';

for (const [name, { width, height, colorAt }] of Object.entries(textures)) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    image.data.set(
      [...colorAt(i % width, Math.floor(i / width)).map((value) => Math.min(Math.round(value), 255)), 255],
      i * 4,
    );
  }
  writeFileSync(
    join(root, `scenes/textures/${name}.png`),
    PNG.sync.write(image, { colorType: 2, filterType: 0, deflateStrategy: 0 }),
  );
}
for (const [name, sky] of Object.entries(skies)) writeFileSync(join(root, `scenes/skies/${name}.hdr`), encodeHdr(sky));
writeFileSync(join(root, 'scenes/models/lamp.obj'), lamp());
writeFileSync(join(root, 'scenes/models/humanoid.glb'), await humanoid());
writeFileSync(join(root, 'scenes/models/robot-arm.obj'), robotArm());
for (const [name, wav] of Object.entries(sounds())) writeFileSync(join(root, `scenes/sounds/${name}.wav`), wav);
for (const [name, text] of Object.entries(waveProfiles())) writeFileSync(join(root, `scenes/waves/${name}.txt`), text);
writeFileSync(join(root, 'scenes/waves/coast.hdr'), encodeHdr(coastSky));
for (const [path, bytes] of Object.entries({ ...stealthSounds(), ...stealthTextures() }))
  writeFileSync(join(root, 'web/games/stealth', path), bytes);
fighterSounds();
