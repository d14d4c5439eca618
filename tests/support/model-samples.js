// Small files with the features that tests/engine/samples.hpp lacks. The fuzzer starts from them too.
import { chairGltf } from './variants.js';

function extendedGltf() {
  const file = chairGltf();
  const { json } = file;
  const map = { index: 0, texCoord: 1, extensions: { KHR_texture_transform: { offset: [0.5, 0], scale: [2, 3] } } };
  const described = { KHR_xmp_json_ld: { packet: 0 } };
  json.extensions.KHR_xmp_json_ld = { packets: [{ 'dc:title': 'Chair' }] };
  json.extensions.KHR_lights_punctual = { lights: [{ type: 'spot', spot: { innerConeAngle: 0.2 } }] };
  json.asset.extensions = json.meshes[0].extensions = json.images[0].extensions = described;
  json.materials[0].normalTexture = map;
  json.materials[0].extensions = {
    ...described,
    KHR_materials_ior: { ior: 1.4 },
    KHR_materials_specular: { specularColorFactor: [2, 1, 0], specularTexture: map },
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor: 1, attenuationDistance: 2 },
    KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceThicknessMinimum: 50 },
    KHR_materials_anisotropy: { anisotropyStrength: 1, anisotropyRotation: 1 },
  };
  json.materials[3].extensions = { KHR_materials_pbrSpecularGlossiness: { specularGlossinessTexture: map } };
  const extensions = { KHR_node_visibility: { visible: false }, KHR_lights_punctual: { light: 0 } };
  file.root({ translation: [612345.1, 5412345.3, 0], extensions });

  const transform = '/materials/0/normalTexture/extensions/KHR_texture_transform';
  const pointers = [
    ['/materials/0/pbrMetallicRoughness/baseColorFactor', [1, 0, 0, 1, 0, 1, 0, 1], 'VEC4'],
    ['/materials/0/extensions/KHR_materials_iridescence/iridescenceThicknessMaximum', [100, 900]],
    [`${transform}/rotation`, [0, 0, 1, 1, 1, 0], 'SCALAR', 'CUBICSPLINE'],
    [`${transform}/scale`, [1, 1, 2, 3], 'VEC2', 'STEP'],
    ['/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle', [0.5, 1]],
    ['/nodes/3/extensions/KHR_node_visibility/visible', Uint8Array.of(0, 1), 'SCALAR', 'STEP'],
  ];
  const input = file.accessor([0, 1], 'SCALAR');
  file.add('animations', {
    samplers: pointers.map(([, values, type = 'SCALAR', interpolation]) => ({
      input,
      output: file.accessor(values, type),
      interpolation,
    })),
    channels: pointers.map(([pointer], sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
  });
  return file.text(`data:;base64,${Buffer.from(file.binary()).toString('base64')}`);
}

const properties = (type, names) => names.replace(/\S+ ?/g, (name) => `property ${type} ${name.trim()}\n`);

const splats = `ply\nformat ascii 1.0\nelement chunk 1\n${properties('float', 'min_x max_x max_y max_z min_r max_r')}\
element vertex 2\n${properties('uint', 'packed_position packed_color')}end_header\n0 1 2 3 0 1\n0 255\n4294967295 4278190080\n`;

const scan = `ply\nformat ascii 1.0\ncomment TextureFile a.png\ncomment TextureFile b.png
element vertex 3\n${properties('double', 'x y z')}element face 3\nproperty list uchar int vertex_indices
property int texnumber\nend_header\n612345.1 0 0\n612345.4 0 0\n612345.1 1 0\n3 0 1 2 0\n3 2 1 0 1\n2 0 1 0\n`;

const library = `newmtl red\nNi 1.5\nillum 7\nTf 1 0.5 0\nPr 0.2\nPm 0\nPs 0.5\nPc 1\naniso 0.5\nanisor 0.25
bump -bm 2 -mm 0 2 -imfchan g a.png\nmap_ORM b.png\nmap_Ks c.png\ndisp d.png\n`;

const buffersOf = (...texts) => texts.map((text) => Buffer.from(text));

/** By the fuzzer's name for their reader. */
export const modelSamples = { gltf: buffersOf(extendedGltf()), ply: buffersOf(splats, scan), mtl: buffersOf(library) };
