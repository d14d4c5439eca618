import { Gltf } from './gltf.js';

/** A textured square as three files, by name. JSON spells the image's name with an escape, as many exporters do. */
export function gltfInPieces(png) {
  const gltf = new Gltf();
  const index = gltf.add('textures', { source: gltf.add('images', { uri: 'azulejo é.png' }) });
  const material = gltf.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index } } });
  gltf.show(gltf.square({ material }), { name: 'square' });
  const text = gltf.text('tile%20data.bin').replace('é', '\\u00e9');
  return { 'tile.gltf': text, 'tile data.bin': gltf.binary(), 'azulejo é.png': png };
}
