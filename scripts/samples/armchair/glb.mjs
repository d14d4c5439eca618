// Writes scenes/models/armchair.glb, whose frame comes in three woods as material variants.
import { Document, NodeIO, VertexLayout } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { parts } from './parts.mjs';
import { tessellate } from './surfaces.mjs';

/** Linear colours. @type {Record<string, number[]>} */
const woods = { Oak: [0.62, 0.36, 0.15], Walnut: [0.17, 0.065, 0.025], Ebony: [0.022, 0.018, 0.016] };

/** A colour, a roughness and a metalness. @type {Record<string, [number[], number, number]>} */
const finishes = {
  Velvet: [[0.02, 0.15, 0.13], 0.9, 0],
  Leather: [[0.45, 0.16, 0.05], 0.48, 0],
  Brass: [[0.9, 0.64, 0.28], 0.25, 1],
  ...Object.fromEntries(Object.entries(woods).map(([name, color]) => [name, [color, 0.42, 0]])),
};

/** A grey tile of wavy growth rings, which run along V. */
function grain() {
  const side = 128;
  const image = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++) {
    const [u, v] = [i % side, Math.floor(i / side)].map((each) => (2 * Math.PI * each) / side);
    const across = u + 0.09 * Math.sin(v + 2 * Math.sin(u)) + 0.025 * Math.sin(3 * v + 3 * u);
    const rings = 0.5 * Math.sin(9 * across) + 0.3 * Math.sin(23 * across + 1) + 0.2 * Math.sin(41 * across + 2);
    image.data.fill(Math.round(228 + 26 * rings), i * 4, i * 4 + 3);
    image.data[i * 4 + 3] = 255;
  }
  return PNG.sync.write(image, { colorType: 0 });
}

/** Adds the extensions, which glTF Transform's core does not have. @param {any} json */
function addExtensions(json) {
  const indexOf = (/** @type {string} */ name) => Object.keys(finishes).indexOf(name);
  const names = Object.keys(woods);
  json.extensionsUsed = ['KHR_materials_sheen', 'KHR_materials_variants'];
  json.extensions = { KHR_materials_variants: { variants: names.map((name) => ({ name })) } };
  json.materials[indexOf('Velvet')].extensions = {
    KHR_materials_sheen: { sheenColorFactor: [0.12, 0.13, 0.13], sheenRoughnessFactor: 0.5 },
  };
  json.meshes[Object.keys(parts).indexOf('Frame')].primitives[0].extensions = {
    KHR_materials_variants: { mappings: names.map((name, i) => ({ material: indexOf(name), variants: [i] })) },
  };
}

/** @param {Uint8Array} glb @param {(json: object) => void} edit */
function withJson(glb, edit) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString('utf8', 20, end));
  edit(json);
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const edited = Buffer.concat([bytes.subarray(0, 20), chunk, bytes.subarray(end)]);
  edited.writeUInt32LE(edited.length, 8);
  edited.writeUInt32LE(chunk.length, 12);
  return edited;
}

export async function armchair() {
  const file = new Document();
  file.createBuffer();
  const texture = file.createTexture('Grain').setMimeType('image/png').setImage(grain());
  const materials = Object.entries(finishes).map(([name, [[red, green, blue], roughness, metallic]]) =>
    file
      .createMaterial(name)
      .setBaseColorFactor([red, green, blue, 1])
      .setBaseColorTexture(name in woods ? texture : null)
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic),
  );
  /** @type {(type: 'SCALAR' | 'VEC2' | 'VEC3', array: import('@gltf-transform/core').TypedArray) => any} */
  const accessor = (type, array) => file.createAccessor().setType(type).setArray(array);
  const scene = file.createScene('Armchair');
  for (const [name, [finish, patches]] of Object.entries(parts)) {
    const { positions, normals, uvs, indices } = tessellate(patches, 0.25);
    const primitive = file
      .createPrimitive()
      .setMaterial(materials[Object.keys(finishes).indexOf(finish)])
      .setIndices(accessor('SCALAR', indices))
      .setAttribute('POSITION', accessor('VEC3', positions))
      .setAttribute('NORMAL', accessor('VEC3', normals));
    if (finish in woods) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', uvs));
    scene.addChild(file.createNode(name).setMesh(file.createMesh(name).addPrimitive(primitive)));
  }
  file.getRoot().setDefaultScene(scene);
  return withJson(await new NodeIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(file), addExtensions);
}
