// Saves a scene in each format and reads it back, and tells how its models move.
import { GraphicObject, loadScene, writeArchive, writeGlb, XMLReader, XMLWriter } from 'fwgl';
import { nodesOf } from './same-scene.js';
import { assertValidGlb } from './validate.js';

/** Each gives the scene that is read back. `base` is where the file is taken to be. */
export const roundTrips = {
  XML: (scene, base, options) =>
    new XMLReader().parseText(new XMLWriter().write(scene, { baseUrl: base, ...options }), base),
  archive: async (top, base, options) => loadScene(await writeArchive(top, options), { url: `${base}/saved.fwgl` }),
  async GLB(top, _, options) {
    const bytes = await writeGlb(top, options);
    await assertValidGlb(bytes);
    return loadScene(bytes);
  },
};

/** The box of each object without its children's, as it is posed. */
export function boxesOf(top) {
  return nodesOf(top)
    .filter((node) => node instanceof GraphicObject && node.objects.length === 0)
    .flatMap((node) => Object.values(node.bounds() ?? {}).flat());
}

/** The boxes at rest, and then with each clip in the scene alone, at the given time. */
export function posesOf(scene, time) {
  const poses = [boxesOf(scene)];
  for (const node of nodesOf(scene)) {
    for (const { name } of node.animations) {
      node.play(name, { time, loop: false, paused: true });
      poses.push(boxesOf(scene));
      node.stop();
    }
  }
  return poses;
}
