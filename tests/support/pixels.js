import { Plane, writeGlb } from 'fwgl';
import { PNG } from 'pngjs';
import { openGlb } from './gltf.js';

/** Rows of [r, g, b, a], by way of the PNG that GLB export makes of an image that glTF does not allow. */
export async function pixelsOf(texture) {
  const { json, view } = openGlb(await writeGlb(new Plane({ texture })));
  return rowsOf(PNG.sync.read(Buffer.from(view(json.images[0].bufferView))));
}

export function rowsOf({ width, height, data }) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)]),
  );
}
