// The two binary formats. Both start from the engine's records of the scene.

import { hasAnimation } from '../animation/start.js';
import { decodeInWasm } from '../assets/decode-image.js';
import { resumeImage } from '../assets/deferred-images.js';
import { imageSettled } from '../assets/image-jobs.js';
import { wrongValue } from '../errors.js';
import { checkFileSize, joinBytes } from '../files.js';
import { GraphNode } from '../graph/graph-node.js';
import { restoreTree } from '../graph/idle-trees.js';
import { imagesSettled } from '../graph/images.js';
import { type FetchedFiles, plugins, runCopy } from '../graph/plugins.js';
import type { ImageInput } from '../jobs/images/pixels.js';
import { runJob } from '../jobs/job-module.js';
import { formatsModule } from '../jobs/modules.js';
import { engine, loadEnginePart, native } from '../native/engine.js';
import type { Written } from '../native/exchange.js';
import type { SceneNode } from '../scene/nodes/scene-node.js';
import type { Scene } from '../scene/scene.js';
import { reporterFor, type SaveOptions } from './report.js';

function checkTop(top: unknown): void {
  if (!(top instanceof GraphNode)) throw wrongValue('What is to be saved', 'a Scene or a node', top);
}

/** For an image that the GLB writer must convert, and has no decoder for. */
async function decode(image: ImageInput): Promise<unknown> {
  return (await decodeInWasm(image)).data;
}

/** The file holds every material variant, and so needs the images of those that have never been shown. */
async function fetchVariants(top: GraphNode): Promise<void> {
  native.listUnfetchedImages(top._handle);
  const answer = engine.receive();
  const images = answer.rest(() => answer.number());
  images.forEach(resumeImage);
  await Promise.all(images.map((image) => imageSettled(image)));
}

/** The pieces are valid only inside `use`. */
function withRecords<T>(top: GraphNode, forGlb: boolean, use: (written: Written) => T, files: FetchedFiles[] = []): T {
  return runCopy(top, () => {
    try {
      for (const each of files) each.send();
      native.writeArchive(top._handle, Number(forGlb));
      return use(engine.receiveWritten());
    } finally {
      native.finishArchive();
    }
  });
}

/**
 * Saves the scene, or one node, as the bytes of a `.fwgl` archive, with all of the files that it uses. It is the
 * quickest format to load, with {@link loadScene} or {@link loadModel}. It waits for textures that are still loading.
 * @public
 */
export async function writeArchive(
  top: Scene | SceneNode,
  options: SaveOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  checkTop(top);
  const report = reporterFor(top, options);
  await loadEnginePart('saving');
  const files = await Promise.all(plugins.flatMap((plugin) => plugin.fetchFiles?.(top) ?? []));
  await fetchVariants(top);
  await imagesSettled(top);
  const [bytes, warnings] = withRecords(
    top,
    false,
    (written) => [joinBytes(written.pieces), written.warnings] as const,
    files,
  );
  // A larger archive could not be loaded again.
  checkFileSize('The archive', bytes.length);
  report([...warnings, ...files.flatMap((each) => each.warnings)]);
  return bytes;
}

/**
 * Exports the scene, or one node, as the bytes of a binary glTF (GLB) file, with its images, skins and clips, and
 * its water and cloth as they stand. It waits for textures that are still loading.
 * @public
 */
export async function writeGlb(top: Scene | SceneNode, options: SaveOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  checkTop(top);
  const report = reporterFor(top, options);
  await Promise.all([formatsModule(), loadEnginePart('saving')]);
  const baked = await Promise.all(plugins.flatMap((plugin) => plugin.bakeMeshes?.(top) ?? []));
  await fetchVariants(top);
  await Promise.all([top, ...baked.map(({ mesh }) => mesh)].map(imagesSettled));
  let records: { bytes: Uint8Array; warnings: Written['warnings'] };
  try {
    for (const { owner, mesh } of baked) {
      restoreTree(mesh);
      if (!owner.disposed) native.attach(owner._handle, mesh._handle);
    }
    if (hasAnimation()) native.exportClips(top._handle);
    records = withRecords(top, true, ({ pieces, warnings }) => ({ bytes: joinBytes(pieces), warnings }));
  } finally {
    if (hasAnimation()) native.exportClips(0);
    for (const { mesh } of baked) native.destroyNode(mesh._handle);
  }
  const { bytes, warnings } = await runJob(
    formatsModule,
    'writeGlb',
    { bytes: records.bytes },
    { transfers: true, host: { decode } },
  );
  report([...records.warnings, ...warnings]);
  return bytes;
}
