// Shows a texture's texels, one to a pixel. It runs in Node and in a page.
import { Camera, Cube, Material, renderPixels, Scene } from 'fwgl';

/** For a picture of the texture's own size. */
export function texelScene(texture, material = {}) {
  const scene = new Scene();
  scene.background = 'transparent';
  scene.antialias = false;
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 2 }));
  Object.assign(texture, { filter: 'nearest', mipmaps: false });
  const unlit = new Material({ model: 'unlit', alphaMode: 'blend', ...material });
  scene.addObject(new Cube({ texture, material: unlit, scale: [texture.width / texture.height, 1, 1] }));
  return scene;
}

/** RGBA from the software renderer. The colour of a pixel that is nearly transparent is not exact. */
export async function texelsOf(texture, material) {
  const { width, height } = await texture.ready();
  const scene = texelScene(texture, material);
  const { data } = await renderPixels(scene, { width, height });
  scene.dispose();
  return data;
}

/** The largest difference between two pictures' bytes, with colours weighted by their alpha. */
export function largestDifference(a, b) {
  const weighted = (pixels, i) => (i % 4 === 3 ? pixels[i] : (pixels[i] * pixels[i | 3]) / 255);
  let largest = a.length === b.length && a.length > 0 ? 0 : Number.POSITIVE_INFINITY;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(weighted(a, i) - weighted(b, i)));
  return largest;
}
