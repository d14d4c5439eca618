// Whole frames of ordinary scenes: a beginner's FWGL program against an expert's three.js program.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';
import { corpus } from '../support/corpus.js';
import { humanoid, walkerModel } from './crowd-models.js';
import { frameScenes } from './frame-scenes.js';
import { byMeanDifference } from './likeness.js';
import { match } from './match.js';

export const frameContestants = [
  { name: 'FWGL', file: 'fwgl-frames', entry: 'build' },
  { name: 'three.js, tuned', file: 'three-frames', entry: 'build', tuned: true, isRival: true },
];
export const frameLikeness = byMeanDifference(2);

const helmet = join(corpus, '../corpus-modern/gltf/DamagedHelmet/glTF-Binary/DamagedHelmet.glb');

/** It has about as many triangles as the helmet. */
async function brickBall() {
  const { init, Material, Sphere, Texture, writeGlb } = await import('fwgl');
  await init();
  const load = (name) => new Texture(pathToFileURL(join(root, 'scenes/textures', name))).ready();
  const material = new Material({ model: 'pbr', normalMap: await load('bricks-normal.png') });
  return Buffer.from(
    await writeGlb(new Sphere({ segments: 128, rings: 64, texture: await load('bricks.png'), material })),
  );
}

/** Serves the corpus's models, or the project's own in place of those that are missing. */
export async function serveModels(arena, { useCorpus = true } = {}) {
  const walker = useCorpus ? walkerModel : humanoid;
  const [name, bytes] =
    useCorpus && existsSync(helmet)
      ? ['The Damaged Helmet', readFileSync(helmet)]
      : ['A brick ball', await brickBall()];
  return {
    walker: { ...walker, url: arena.serveModel('walker', readFileSync(walker.path)) },
    model: { name, url: arena.serveModel('model', bytes) },
  };
}

export async function raceFrames(arena, options) {
  const models = await serveModels(arena);
  for (const name of options.scenes) {
    const scene = frameScenes[name](1, models);
    const entrants = frameContestants;
    await match(arena, options, { name, title: scene.title, entrants, task: { scene }, likeness: frameLikeness });
  }
}
