// Fetches the game systems that a file needs. These are the library's only imports of a higher layer.

import { loadPart } from '../errors.js';
import { loadContactShadow } from '../graph/contact-shadow.js';
import { loadDrawingParts } from '../graph/drawing-parts.js';
import { imagesSettled } from '../graph/images.js';
import { loadPhysicalMaterials } from '../graph/physical-materials.js';
import { loadPostProcessing } from '../graph/post-processing.js';
import { systemElements } from '../graph/schema.generated.js';
import { engine, hasEnginePart, native } from '../native/engine.js';
import { loadLabels } from '../renderer/text/typesetter.js';
import type { Model } from '../scene/model.js';
import type { Scene } from '../scene/scene.js';
import type { Assembled, TopFile } from './assembly.js';

type System = keyof typeof systemElements;

const entries: Record<System, () => Promise<{ init(): Promise<void> }>> = {
  physics: () => import('#part/physics'),
  navigation: () => import('#part/navigation'),
  game: () => import('#part/game'),
  effects: () => import('#part/effects'),
  wave: () => import('#part/wave'),
  locale: () => import('#part/locale'),
};

async function startSystems(elements: Set<string>): Promise<void> {
  const needed = (Object.keys(entries) as System[]).filter((name) =>
    systemElements[name].some((each) => elements.has(each)),
  );
  await Promise.all(needed.map(async (name) => (await loadPart(entries[name]())).init()));
}

/** Makes a loaded tree's components and ends its load. If that fails, the tree is disposed. */
export async function withComponents<T extends Scene | Model>(
  top: T,
  { name, load }: TopFile,
  findBase: Assembled['findBase'],
): Promise<T> {
  try {
    const count = hasEnginePart('components') && native.listComponents(top._handle);
    const answer = engine.receive();
    if (count) {
      const { readComponents } = await load.waitFor(loadPart(import('#part/systems')));
      await load.waitFor(readComponents(top, answer, name, findBase, startSystems));
    }
    await load.waitFor(
      Promise.all([
        loadPhysicalMaterials(),
        loadPostProcessing(top),
        loadContactShadow(top),
        loadLabels(),
        loadDrawingParts(top),
      ]),
    );
    load.expectNoMore();
    if (load.waitsForTextures) await load.waitFor(imagesSettled(top));
    load.finish();
    return top;
  } catch (error) {
    top.dispose();
    throw error;
  }
}
