// The files of the loading benchmark. Each case gives FWGL's file, and three.js's where that is another.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { modernCorpus, needsModernCorpus } from '../support/corpus.js';
import { Gltf } from '../support/gltf.js';
import { fbxCharacter } from './fbx-character.js';

/** A rolling landscape of `columns` x `rows` squares. */
function terrain(columns, rows, phase = 0) {
  const lists = { positions: [], normals: [], uvs: [], indices: [] };
  for (let i = 0; i < (columns + 1) * (rows + 1); i++) {
    const [u, v] = [(i % (columns + 1)) / columns, Math.floor(i / (columns + 1)) / rows];
    const [x, z] = [u * 20 + phase, v * 20];
    const slope = [-Math.cos(x) * Math.cos(z), 1, Math.sin(x) * Math.sin(z)];
    lists.positions.push(u * 20, Math.sin(x) * Math.cos(z), z);
    lists.normals.push(...slope.map((part) => part / Math.hypot(...slope)));
    lists.uvs.push(u, v);
    if (u < 1 && v < 1) lists.indices.push(i, i + columns + 1, i + 1, i + 1, i + columns + 1, i + columns + 2);
  }
  return lists;
}

function obj(scale) {
  const { positions, normals, uvs, indices } = terrain(1000 * scale, 500);
  const lines = (keyword, list, width, spell) =>
    Array.from(
      { length: list.length / width },
      (_, i) =>
        `${keyword} ${list
          .slice(i * width, (i + 1) * width)
          .map(spell)
          .join(' ')}\n`,
    ).join('');
  const fixed = (number) => number.toFixed(6);
  return [
    lines('v', positions, 3, fixed),
    lines('vt', uvs, 2, fixed),
    lines('vn', normals, 3, fixed),
    lines('f', indices, 3, (i) => `${i + 1}/${i + 1}/${i + 1}`),
  ].join('');
}

export function terrainGlb(meshes, columns, rows) {
  const file = new Gltf();
  for (let i = 0; i < Math.min(meshes, 20); i++)
    file.add('materials', { pbrMetallicRoughness: { baseColorFactor: [i / 20, 0.5, 0.5, 1] } });
  for (let i = 0; i < meshes; i++) {
    const { positions, normals, uvs, indices } = terrain(columns, rows, i);
    const accessor = (list, type) => file.accessor(Float32Array.from(list), type);
    const attributes = {
      POSITION: accessor(positions, 'VEC3'),
      NORMAL: accessor(normals, 'VEC3'),
      TEXCOORD_0: accessor(uvs, 'VEC2'),
    };
    const narrowest = positions.length / 3 < 65535 ? Uint16Array : Uint32Array;
    file.show(
      { attributes, indices: file.accessor(narrowest.from(indices), 'SCALAR'), material: i % 20 },
      { name: `part${i}`, translation: [(i % 40) * 20, 0, Math.floor(i / 40) * 20] },
    );
  }
  return file.glb();
}

const colors = ['#c0392b', '#e67e22', '#f1c40f', '#27ae60', '#16a085', '#2980b9', '#8e44ad', '#bdc3c7'];

/** Groups of 99 cubes, each with an id, a place, a turn and a colour. */
function crowd(nodes, makeGroup, makeCube) {
  const cube = (i) =>
    makeCube(`cube${i}`, [(i % 10) * 2.5, Math.floor((i % 100) / 10) * 2.5, 0], (i * 7) % 360, i % colors.length);
  return Array.from({ length: nodes / 100 }, (_, group) =>
    makeGroup(
      `group${group}`,
      [(group % 32) * 30, 0, Math.floor(group / 32) * 5],
      Array.from({ length: 99 }, (_, i) => cube(group * 100 + i)),
    ),
  );
}

function xml(nodes) {
  const groups = crowd(
    nodes,
    (id, place, cubes) => `  <group id="${id}" position="${place.join(' ')}">\n${cubes.join('')}  </group>\n`,
    (id, place, turn, color) =>
      `    <cube id="${id}" position="${place.join(' ')}" rotation="0 ${turn} 0" color="${colors[color]}"/>\n`,
  );
  return `<scene version="1">\n${groups.join('')}</scene>\n`;
}

/** As three.js itself writes it, with one geometry, and one material for each colour. */
async function threeJson(nodes) {
  const { BoxGeometry, Group, Mesh, MeshPhongMaterial, Scene } = await import('three');
  const box = new BoxGeometry(2, 2, 2);
  const materials = colors.map((color) => new MeshPhongMaterial({ color }));
  const placed = (object, name, place) => {
    object.position.fromArray(place);
    return Object.assign(object, { name });
  };
  const scene = new Scene();
  scene.add(
    ...crowd(
      nodes,
      (id, place, cubes) => placed(new Group(), id, place).add(...cubes),
      (id, place, turn, color) => placed(new Mesh(box, materials[color]), id, place).rotateY((turn * Math.PI) / 180),
    ),
  );
  scene.updateMatrixWorld();
  return JSON.stringify(scene);
}

function mixamoCases() {
  return (needsModernCorpus.skip ? [] : ['Y_Bot', 'Samba Dancing']).map((name) => ({
    name: `FBX, Mixamo's ${name}`,
    loader: 'fbx',
    ours: () => readFileSync(join(modernCorpus, 'characters', `${name}.fbx`)),
  }));
}

/** @param scale - 1 for the benchmark itself. */
export function loadCases(scale) {
  return [
    { name: 'OBJ, 1,000,000 triangles', loader: 'obj', ours: () => obj(scale) },
    { name: 'GLB, the same mesh', loader: 'glb', ours: () => terrainGlb(1, 1000 * scale, 500) },
    { name: 'GLB, 2,000 meshes of 500', loader: 'glb', ours: () => terrainGlb(2000 * scale, 25, 10) },
    { name: 'FBX, a skinned character and its dance', loader: 'fbx', ours: () => fbxCharacter(scale) },
    ...(scale === 1 ? mixamoCases() : []),
    {
      name: 'XML, 100,000 nodes',
      loader: 'json',
      ours: () => xml(100_000 * scale),
      theirs: () => threeJson(100_000 * scale),
    },
  ];
}
