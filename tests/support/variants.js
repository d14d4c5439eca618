import { blue, green, png, red } from './files.js';
import { Gltf } from './gltf.js';

export const chairImages = { 'oak.png': png([[red]]), 'walnut.png': png([[green]]), 'grain.png': png([[blue]]) };

/**
 * A seat that is plain grey by default and has a texture in each wood, a leg that changes only in Walnut, and a tag that
 * never does. The images are inside the file, or else are those of `chairImages`.
 */
export function chairGltf({ embedsImages = true } = {}) {
  const file = new Gltf();
  const texture = (uri) => ({
    index: embedsImages
      ? file.texture(chairImages[uri])
      : file.add('textures', { source: file.add('images', { uri }) }),
  });
  const material = (name, pbrMetallicRoughness, more) => file.add('materials', { name, pbrMetallicRoughness, ...more });
  const plain = material('Plain', { baseColorFactor: [0.2, 0.2, 0.2, 1], roughnessFactor: 0.1 });
  const oak = material('Oak', { baseColorTexture: texture('oak.png'), roughnessFactor: 0.2 });
  const walnut = material(
    'Walnut',
    { baseColorTexture: texture('walnut.png'), roughnessFactor: 0.3 },
    { occlusionTexture: texture('grain.png') },
  );
  const brass = material('Brass', { baseColorFactor: [1, 1, 0, 1], roughnessFactor: 0.4 });
  const show = (name, x, ...mappings) => {
    const extensions = mappings.length > 0 ? { KHR_materials_variants: { mappings } } : undefined;
    file.show(file.square({ material: plain, extensions }), { name, translation: [x, 0, 0] });
  };
  show('seat', 0, { material: oak, variants: [0] }, { material: walnut, variants: [1] });
  show('leg', 3, { material: brass, variants: [1] });
  show('tag', 6);
  file.json.extensionsUsed = ['KHR_materials_variants'];
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Oak' }, { name: 'Walnut' }] } };
  return file;
}
