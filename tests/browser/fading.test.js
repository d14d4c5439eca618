import { test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { alphaModes, expectedQuarters, squareGlb } from '../support/faded.js';
import { png } from '../support/files.js';

const browser = useBrowser({
  routes: {
    ...Object.fromEntries(
      alphaModes.map((mode) => [`/${mode}.glb`, ['model/gltf-binary', squareGlb(mode, { alpha: 0.6 })]]),
    ),
    '/white.png': ['image/png', png([[[255, 255, 255]]])],
  },
});

test("WebGL2 fades a glTF of each alpha mode, and whatever is textured by its colour's alpha", async (t) => {
  const page = await browser.start(t);
  for (const mode of alphaModes) {
    const pictures = await page.evaluate(async (mode) => {
      const scene = flatScene(await loadModel(`/${mode}.glb`));
      await scene.ready();
      const square = scene.find('square');
      window.canvas ??= makeCanvas();
      return [() => {}, () => (square.material.opacity *= 0.4), () => (square.color.a = 0.5)].map((change) => {
        change();
        scene.draw(canvas);
        return quarters(canvas).flat();
      });
    }, mode);
    for (const [i, fade] of [1, 0.4, 0.2].entries()) assertClose(pictures[i], expectedQuarters(mode, 0.6, fade), 1.5);
  }
  const look = looker(page);
  for (const xml of [
    '<cube texture="white.png" color="1 0 0 .25"/>',
    '<sprite texture="white.png" color="1 0 0 .25"/>',
    '<cube color="1 0 0 .25"><material frontFace="white.png"/></cube>',
    '<cube color="1 1 1 .5"><material model="pbr" alphaMode="opaque" opacity=".5" tint="1 1 1 0"/></cube>',
  ])
    assertColors(await look(xml), [0.25]);
});
