// Runs in the page.
import { Material, Mesh, renderPixels } from 'fwgl';
import { makeCanvas, pixelsIn } from './in-page.js';

export const side = 64;
let canvas;

/** The scene's RGBA pixels by WebGL2, and on the CPU. */
export async function bothPictures(scene) {
  const { data } = await renderPixels(scene, { width: side, height: side });
  canvas ??= makeCanvas(side);
  scene.draw(canvas);
  if (scene.warnings.length > 0) throw scene.warnings[0];
  return [pixelsIn(canvas), [...data]];
}

export const unlit = (options) => new Material({ model: 'unlit', ...options });

/** One mesh of squares over the whole of a `flatScene`. Each has an RGBA `color`, and lies at `z + slope * x`. */
export function sheets(list, options) {
  const corners = [-1, 1].flatMap((y) => [-1, 1].map((x) => [x, y]));
  return new Mesh({
    positions: list.flatMap(({ z = 0, slope = 0 }) => corners.flatMap(([x, y]) => [x, y, z + slope * x])),
    colors: list.flatMap(({ color }) => corners.flatMap(() => color)),
    indices: list.flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner)),
    material: unlit(),
    ...options,
  });
}
