import { wrongValue } from '../errors.js';
import { checkFileSize, nameOf } from '../files.js';
import { wrapTree } from '../graph/container.js';
import { addWarnings, warningLogOf } from '../graph/warnings.js';
import { checkStarted } from '../native/engine.js';
import { isAddress } from '../native/wasm.js';
import type { Model } from '../scene/model.js';
import { Scene } from '../scene/scene.js';
import { Assembly, type TopFile } from './assembly.js';
import { withComponents } from './components.js';
import { parseContent, readContent } from './contents.js';
import { Load, type LoadOptions } from './load.js';

/**
 * A file's URL, or the file itself, such as one that has been dropped on the page. In Node, it may be a path.
 * @public
 */
export type FileSource = string | URL | Blob | BufferSource;

/**
 * Options for {@link loadModel} and {@link loadScene}.
 * @public
 */
export interface ModelOptions extends LoadOptions {
  /**
   * Which scene to load from a glTF file that has several: its name, or its index from 0. By default the file chooses.
   */
  scene?: string | number;
  /**
   * For a file that is given as a Blob or as bytes: its URL. The files that it names are relative to this, and the
   * extension tells the format if the content does not. By default it is a `File`'s name.
   */
  url?: string | URL;
}

async function bytesOf(source: Blob | BufferSource, name: string): Promise<Uint8Array> {
  checkFileSize(name, source instanceof Blob ? source.size : source.byteLength);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);
}

async function open(source: FileSource, options: ModelOptions | undefined, load: Load): Promise<TopFile> {
  checkStarted();
  const { scene, url: given } = options ?? {};
  if (scene !== undefined && typeof scene !== 'string' && typeof scene !== 'number')
    throw wrongValue('scene', "a scene's name or number", scene);
  const isInMemory = source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  if (!isInMemory && !isAddress(source)) throw wrongValue('The address', 'a URL, a path, a Blob or bytes', source);
  const written = String(isInMemory ? (given ?? (source as File).name ?? '') : source);
  const url = load.locate(isInMemory ? (given ?? `./${written}`) : source);
  if (scene !== undefined) url.hash = encodeURIComponent(scene);
  const findUrl = () => url;
  if (!isInMemory)
    return {
      name: nameOf(url),
      written,
      address: url.href,
      findUrl,
      load,
      content: await readContent(url, load, load.inMetres),
    };
  const name = written || 'The file';
  const file = {
    bytes: await bytesOf(source, name),
    base: url,
    inMetres: load.inMetres,
    isOwn: source instanceof Blob,
  };
  const content = await load.waitFor(parseContent(file, name, load));
  return { name, written, address: '', findUrl, load, content };
}

async function assembleModel(file: TopFile): Promise<Model> {
  const { root, warnings, findBase } = await Assembly.run(file, 'model');
  const model = wrapTree<Model>(root);
  addWarnings(model, warnings);
  return withComponents(model, file, findBase);
}

export async function assembleScene(file: TopFile): Promise<Scene> {
  const { root, warnings, findBase } = await Assembly.run(file, 'scene');
  const scene = wrapTree<Scene>(root);
  scene._findBase = findBase;
  const log = warningLogOf(scene);
  for (const warning of warnings) log.add(warning);
  return withComponents(scene, file, findBase);
}

/**
 * Loads a model as a node to add to a scene: glTF, GLB, OBJ, STL, PLY, FBX, COLLADA and more, or a scene file. Its
 * textures continue to load afterwards, unless you pass `waitForTextures`. A recoverable problem, such as a missing texture, becomes a warning of the
 * scene that it is added to.
 * @public
 */
export async function loadModel(url: FileSource, options?: ModelOptions): Promise<Model> {
  return Load.run(options, async (load) => assembleModel(await open(url, options, load)));
}

/**
 * Opens any file as a scene: scene XML, a `.fwgl` archive, or a model, which is put in a scene of its own.
 * @public
 */
export async function loadScene(url: FileSource, options?: ModelOptions): Promise<Scene> {
  return Load.run(options, async (load) => {
    const file = await open(url, options, load);
    if (file.content.type === 'scene' || file.content.type === 'archive') return assembleScene(file);
    const model = await assembleModel(file);
    const scene = new Scene();
    scene.addObject(model);
    return scene;
  });
}
