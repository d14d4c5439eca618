import { assertClose } from './expect.js';

/**
 * Gives `look(xml, points)`, which draws the square from -1 to 1 by WebGL2 and on the CPU, checks that they agree, and gives
 * the colour at each [x, y] of it. `xml` is what goes inside <scene>.
 */
export function looker(page) {
  return async (xml, points = [[0, 0]], attributes = '') => {
    const [onGpu, onCpu] = await page.evaluate(
      async ([xml, points, attributes]) => {
        const camera = '<camera projection="orthographic" viewHeight="2"/>';
        const scene = await new XMLReader().parseText(
          `<scene background="black" ${attributes}>${xml}${camera}</scene>`,
          '/',
        );
        const { data } = await renderPixels(scene, { width: 101, height: 101 });
        if (scene.warnings.length > 0) throw scene.warnings[0];
        window.canvas ??= makeCanvas(101);
        scene.draw(window.canvas);
        const pictures = [window.canvas, await createImageBitmap(new ImageData(data, 101))];
        return pictures.map((picture) => points.map(([x, y]) => colorAt(picture, (x + 1) / 2, (1 - y) / 2)));
      },
      [xml, points, attributes],
    );
    assertClose(onCpu.flat(), onGpu.flat(), 1);
    return onGpu;
  };
}

/** `expected` has a colour, or a grey, from 0 to 1 for each pixel. */
export function assertColors(pixels, expected, tolerance = 1.5) {
  const channels = expected.flatMap((color) => (typeof color === 'number' ? [color, color, color] : color));
  assertClose(
    pixels.flat(),
    channels.map((value) => Math.min(value, 1) * 255),
    tolerance,
  );
}
