import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';
import { corpus } from '../support/corpus.js';

const fox = {
  name: 'foxes',
  path: join(corpus, 'gltf/Fox/glTF-Binary/Fox.glb'),
  clip: 'Run',
  extent: 155,
  triangles: 576,
};
/** It has one clip, with no name. */
const cesiumMan = { name: 'CesiumMen', path: join(corpus, 'gltf/CesiumMan/glTF-Binary/CesiumMan.glb'), extent: 1.5 };
export const humanoid = {
  name: 'humanoids',
  path: join(root, 'scenes/models/humanoid.glb'),
  clip: 'walk',
  extent: 1.8,
  triangles: 3600,
};

export const crowdModel = existsSync(fox.path) ? fox : humanoid;
export const walkerModel = existsSync(cesiumMan.path) ? cesiumMan : humanoid;
