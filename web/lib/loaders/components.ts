// Fetches the game systems that a file needs. These are the library's only imports of a higher layer.

import { hasAnimation } from '../animation/start.js';
import { loadPart } from '../errors.js';
import { engine, native } from '../native/engine.js';
import type { Model } from '../scene/model.js';
import type { Scene } from '../scene/scene.js';
import type { Assembled, TopFile } from './assembly.js';

/** The elements of engine/formats/xml/components.hpp, by the entry point that defines them. */
const entries: Record<string, () => Promise<{ init(): Promise<void> }>> = {
  'physics body character hinge cloth': () => import('#part/physics'),
  'navmesh agent obstacle': () => import('#part/navigation'),
  'world behaviour input actions machine vision sound': () => import('#part/game'),
  'emitter trail': () => import('#part/effects'),
  wave: () => import('#part/wave'),
  'translations translate': () => import('#part/locale'),
};

async function startSystems(elements: Set<string>): Promise<void> {
  const needed = Object.entries(entries).filter(([own]) => own.split(' ').some((each) => elements.has(each)));
  await Promise.all(needed.map(async ([, load]) => (await loadPart(load())).init()));
}

/** Makes a loaded tree's components and ends its load. If that fails, the tree is disposed. */
export async function withComponents<T extends Scene | Model>(
  top: T,
  { name, load }: TopFile,
  findBase: Assembled['findBase'],
): Promise<T> {
  try {
    const count = hasAnimation() && native.listComponents(top._handle);
    const answer = engine.receive();
    if (count) {
      const { readComponents } = await load.waitFor(loadPart(import('#part/systems')));
      await load.waitFor(readComponents(top, answer, name, findBase, startSystems));
    }
    load.finish();
    return top;
  } catch (error) {
    top.dispose();
    throw error;
  }
}
