// Checks and corrects the JSON of a GLB that Assimp has written.
import { FwglError } from '../errors.js';
import { joinBytes } from '../files.js';
import type { Attempt } from './collada.js';
import { isFar } from './collada-origins.js';

interface Json {
  accessors?: { min?: number[]; max?: number[] }[];
  animations?: { name: string }[];
  materials?: { name?: string }[];
  meshes?: { primitives: { attributes: { POSITION: number } }[] }[];
  nodes?: { mesh?: number; skin?: number }[];
}

const jsonStart = 20;

/** JSON's chunk keeps its four-byte alignment. */
function withJson(glb: Uint8Array, jsonEnd: number, json: Json): Uint8Array {
  const text = new TextEncoder().encode(`${JSON.stringify(json)}   `);
  const chunk = text.subarray(0, text.length - (text.length % 4));
  const joined = joinBytes([glb.subarray(0, jsonStart), chunk, glb.subarray(jsonEnd)]);
  const header = new DataView(joined.buffer, joined.byteOffset);
  header.setUint32(8, joined.length, true);
  header.setUint32(12, chunk.length, true);
  return joined;
}

function hasFarMesh({ meshes = [], accessors = [] }: Json, unit: number): boolean {
  return meshes
    .flatMap(({ primitives }) => primitives.map(({ attributes }) => accessors[attributes.POSITION] ?? {}))
    .some(({ min, max }) => min && max && isFar(min, max, unit));
}

/** @param attempt - What Assimp made it from. */
export function correctGlb(glb: Uint8Array, attempt: Attempt, warnings: FwglError[]): Uint8Array {
  const { clipNames, unit } = attempt;
  const jsonEnd = jsonStart + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  let json: Json;
  try {
    json = JSON.parse(new TextDecoder().decode(glb.subarray(jsonStart, jsonEnd)));
  } catch {
    // The glTF reader takes the NaN that Assimp may write.
    return glb;
  }
  const warn = (message: string) => warnings.push(new FwglError('UNSUPPORTED_FORMAT', message));
  const { animations = [], materials = [], meshes = [], nodes = [] } = json;
  // For a file with no meshes, Assimp makes up a mesh of its nodes.
  const isEmpty =
    meshes.length === 0 || (meshes.length === 1 && materials.some(({ name }) => name === 'SkeletonMaterial'));
  if (isEmpty) {
    for (const node of nodes) node.mesh = node.skin = undefined;
    warn(`It has nothing to draw${animations.length > 0 ? ', only animation' : ''}.`);
  } else if (hasFarMesh(json, unit)) {
    warn('It is so far from its origin that its vertices have lost precision. Export it nearer to the origin.');
  }
  if (animations.length > 0 && animations.length < clipNames.size)
    warn('Assimp has merged some of its clips that each move only one node.');
  // Assimp puts the first clip's name before each one's own.
  for (const clip of animations) clip.name = clipNames.get(clip.name.replace(/.*_/, '')) ?? clip.name;
  return isEmpty || clipNames.size > 0 ? withJson(glb, jsonEnd, json) : glb;
}
