// Squares that are faded in every way, with the colours that glTF's rules and the "over" operator give them on black.
import { blue, green, png, red, yellow } from './files.js';
import { Gltf } from './gltf.js';

/** Top left, top right, bottom left and bottom right. */
export const texels = [
  [...red, 0],
  [...green, 102],
  [...blue, 204],
  [...yellow, 255],
];
export const alphaPng = png([texels.slice(0, 2), texels.slice(2)]);

/** An unlit square. Its colour factor's alpha is `alpha`, and `more` may add to the file and the primitive. */
export function squareGlb(alphaMode, { alpha = 1, textured = true, more = () => {} } = {}) {
  const file = new Gltf();
  const sampler = file.add('samplers', { magFilter: 9728, minFilter: 9728 });
  const baseColorTexture = textured ? { index: file.texture(alphaPng, { sampler }) } : undefined;
  const material = file.add('materials', {
    alphaMode,
    pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, alpha], baseColorTexture },
    extensions: { KHR_materials_unlit: {} },
  });
  const primitive = file.square({ material });
  more(file, primitive);
  file.show(primitive, { name: 'square' });
  return file.glb();
}

/** How much of a pixel the surface covers, by section 3.9.4 of the glTF specification. */
const coverage = { OPAQUE: () => 1, MASK: (alpha) => Number(alpha >= 0.5), BLEND: (alpha) => alpha };
export const alphaModes = Object.keys(coverage);

export function expectedQuarters(alphaMode, alpha, fade) {
  return texels.flatMap(([r, g, b, a]) =>
    [r, g, b].map((each) => each * coverage[alphaMode]((a / 255) * alpha) * fade),
  );
}
