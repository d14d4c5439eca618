import { test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { manyBonesGltf } from '../support/many-bones.js';

const weights = [1, 2, 3, 4, 5, 6, 7, 8].map((each) => each / 36);
const browser = useBrowser({ routes: { '/bones.glb': ['model/gltf-binary', manyBonesGltf(weights)] } });

test('the lightest of eight bones moves what is drawn, and a morph target still does', async (t) => {
  const look = looker(await browser.start(t));
  // The square's bottom left corner goes from (-1, -1) to (0.5, -0.5).
  const xml = `<model src="bones.glb">
    <override part="bone0" position="54 0 0"/><override part="skin"><morph name="0" weight="0.5"/></override></model>`;
  const points = [
    [0.55, -0.45],
    [0.45, -0.45],
    [0.55, -0.55],
    [0.95, 0.95],
  ];
  assertColors(await look(xml, points), [1, 0, 0, 1]);
});
