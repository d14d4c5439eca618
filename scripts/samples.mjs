// Writes the sample scenes' textures, skies and models: `node scripts/samples.mjs`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from './lib/shell.mjs';
import { humanoid } from './samples/humanoid/glb.mjs';
import { lamp } from './samples/lamp.mjs';
import { robotArm } from './samples/robot-arm.mjs';
import { encodeHdr, skies } from './samples/skies.mjs';
import { textures } from './samples/textures.mjs';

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
