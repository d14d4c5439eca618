// Fetches a file and, recursively, the files that it refers to, and then builds the scene or model.
import { loadAnimation } from '../animation/start.js';
import { resumeImagesOf } from '../assets/deferred-images.js';
import { checkImageUseSoon } from '../assets/image-jobs.js';
import { FwglError, prefixError, withErrorContext, withErrorContextAsync } from '../errors.js';
import { nameOf, resolve } from '../files.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, loadEnginePart, native, prefetchEnginePart } from '../native/engine.js';
import { type Resolver, withResolver } from '../resolvers.js';
import { defineProceduralKinds } from '../scene/shapes/procedural.js';
import { toUtf8 } from '../text.js';
import { yieldIfBusy } from '../time-slice.js';
import { type Content, readContent } from './contents.js';
import type { Load } from './load.js';
import { type Loaded, receiveLoaded, startImages } from './loaded.js';
import { openArchive } from './open-archive.js';

const maxIncludeDepth = 32;
const maxIncludes = 1024;

interface Named {
  /** For messages. */
  name: string;
  /** The URL as it was written, before it was resolved. */
  written: string;
  /** Empty for a file that was given in memory. */
  address: string;
  /** Called only if the file refers to others, since a scene that is given as text may have no base URL. */
  findUrl: () => URL;
}

/** The file that a loader was called for. */
export interface TopFile extends Named {
  content: Content;
  load: Load;
}

/** A file, and what has been built from it so far. */
interface Source extends Named {
  inMetres: boolean;
  /** A scene's text, which is read again once its models have loaded. */
  text?: Uint8Array;
  loaded: Loaded;
  /** For each model that it refers to: the key in `#sources`, and the file and line for error messages. */
  needs: { key: string; place: string }[];
  nodeCount?: number;
  model?: Handle;
}

export interface Assembled {
  root: Handle;
  warnings: FwglError[];
  /** The base URL of a file, by that file's address. With no address, it is the top file's. */
  findBase: (address?: string) => URL;
}

/** A scene file becomes a model by being saved as a document. */
function loadParts({ type }: Content, wanted: 'scene' | 'model'): Promise<unknown> {
  if (type !== 'scene') return loadEnginePart('files');
  return Promise.all(
    (wanted === 'scene' ? (['xml'] as const) : (['xml', 'files', 'saving'] as const)).map(loadEnginePart),
  );
}

/** This is outside the class because components keep the closure, which must not keep the files' bytes alive. */
function baseFinder(top: URL | (() => URL), bases: Map<string, URL>, resolver?: Resolver): Assembled['findBase'] {
  return (address) => {
    if (address) return bases.get(address) ?? withResolver(new URL(address), resolver);
    return top instanceof URL ? top : top();
  };
}

export class Assembly {
  readonly #warnings: FwglError[] = [];
  readonly #load: Load;
  readonly #sources = new Map<string, Source | undefined>();
  readonly #bases = new Map<string, URL>();
  /** Intermediate nodes, which are freed at the end. */
  readonly #made = new Set<Handle>();
  #includes = 0;
  #animates = false;
  #hasSystemComponents = false;
  #lacksShapeBuilder = false;
  #isOver = false;

  /** Everything that it makes is freed, except the root that it returns. */
  static async run(file: TopFile, wanted: 'scene' | 'model'): Promise<Assembled> {
    await file.load.waitFor(loadParts(file.content, wanted));
    defineProceduralKinds();
    const assembly = new Assembly(file.load);
    try {
      const source = await assembly.#gather(file);
      await yieldIfBusy();
      file.load.checkAborted();
      const result = wanted === 'scene' ? assembly.#sceneOf(source) : assembly.#modelOf(source);
      assembly.#start(result, source.name);
      resumeImagesOf(result);
      assembly.#made.delete(result);
      return {
        root: result,
        warnings: assembly.#warnings,
        findBase: baseFinder(file.content.base ?? file.findUrl, assembly.#bases, file.load.resolver),
      };
    } finally {
      assembly.#isOver = true;
      for (const handle of assembly.#made) if (isRunning()) native.destroyNode(handle);
      checkImageUseSoon();
    }
  }

  private constructor(load: Load) {
    this.#load = load;
  }

  async #gather(file: TopFile): Promise<Source> {
    const source = await this.#open(file, file.content, false, this.#load.inMetres);
    this.#sources.set(file.address, source);
    await this.#gatherNeeds(source, 1);
    if (this.#animates) await this.#load.waitFor(loadAnimation());
    if (this.#hasSystemComponents) await this.#load.waitFor(loadEnginePart('components'));
    if (this.#lacksShapeBuilder) await this.#load.waitFor(loadEnginePart('shapes'));
    this.#load.checkAborted();
    this.#countNodes(source, []);
    return source;
  }

  #sceneOf(source: Source): Handle {
    const { text, needs, loaded, name } = source;
    if (!text) return this.#keep(withErrorContext(name, () => native.buildScene(loaded.root)));
    const models = needs.map(({ key, place }) => withErrorContext(place, () => this.#modelOf(this.#sourceAt(key))));
    const isComplete = needs.length === 0 && !loaded.animates && !loaded.lacksShapeBuilder;
    const final = isComplete ? loaded : this.#readScene(source, text, models);
    this.#warn(name, final.warnings);
    // Animation is started here, so that an error names the right file.
    if (!loaded.isAction) this.#start(final.root, name);
    return final.root;
  }

  #start(root: Handle, name: string): void {
    if (!this.#animates) return;
    withErrorContext(name, () => native.startAnimation(root));
    this.#warn(name, engine.receive().warnings());
  }

  #modelOf(source: Source): Handle {
    if (source.model) return source.model;
    const scene = source.text && this.#sceneOf(source);
    source.model = scene
      ? this.#keep(withErrorContext(source.name, () => native.modelOfScene(scene)))
      : source.loaded.root;
    if (!scene) withErrorContext(source.name, () => native.buildModel(source.loaded.root));
    engine.sendText(`${source.written}\0${source.address}`);
    native.nameModel(source.model, Number(source.inMetres));
    return source.model;
  }

  #keep(handle: Handle): Handle {
    this.#made.add(handle);
    return handle;
  }

  #warn(name: string, warnings: FwglError[]): void {
    for (const warning of warnings) this.#warnings.push(prefixError(name, warning));
  }

  #sourceAt(key: string): Source {
    return this.#sources.get(key) as Source;
  }

  #receive(loaded: Loaded, findUrl: () => URL): Loaded {
    if (loaded.root) this.#keep(loaded.root);
    startImages(loaded, findUrl, this.#load);
    this.#animates ||= loaded.animates;
    if (loaded.animates) prefetchEnginePart('animation');
    this.#hasSystemComponents ||= loaded.hasSystemComponents;
    if (loaded.hasSystemComponents) prefetchEnginePart('components');
    this.#lacksShapeBuilder ||= loaded.lacksShapeBuilder;
    if (loaded.lacksShapeBuilder) prefetchEnginePart('shapes');
    return loaded;
  }

  #readScene(file: Named, text: Uint8Array, models: Handle[]): Loaded {
    return withErrorContext(file.name, () => {
      engine.sendBytes(new Uint8Array(Float64Array.from(models).buffer), text);
      native.readScene(models.length);
      return this.#receive(receiveLoaded(), file.findUrl);
    });
  }

  /** A file may still be opening when another has failed. It must then make nothing, since nothing would free that. */
  readonly #checkNotOver = (): void => {
    this.#load.checkAborted();
    if (this.#isOver) throw new FwglError('ABORTED', 'The load is over.');
  };

  async #open(named: Named, content: Content, forVart: boolean, inMetres: boolean): Promise<Source> {
    this.#checkNotOver();
    const { type, pieces, warnings, base } = content;
    const file = { ...named, inMetres, findUrl: base ? () => base : named.findUrl };
    if (base) this.#bases.set(file.address, base);
    this.#warn(file.name, warnings);
    if (type === 'scene') {
      const text = withErrorContext(file.name, () => toUtf8(pieces[0]));
      return { ...file, text, loaded: this.#readScene(file, text, []), needs: [] };
    }
    const opening = () =>
      openArchive(content, forVart, this.#checkNotOver, (step) => this.#receive(step, file.findUrl));
    return { ...file, loaded: await withErrorContextAsync(file.name, opening), needs: [] };
  }

  /** Fetches in parallel. A file that is already loading is not awaited, or a cycle of includes would hang. */
  async #gatherNeeds(source: Source, depth: number): Promise<void> {
    const { models, isVart } = source.loaded;
    const jobs = models.map(async ({ line, source: written, inMetres = source.inMetres }) => {
      const place = `${source.name}, line ${line}`;
      const url = withErrorContext(place, () => resolve(written, source.findUrl(), isVart));
      const key = `${isVart ? 'V-ART ' : ''}${inMetres === this.#load.inMetres ? '' : 'rescaled '}${url}`;
      source.needs.push({ key, place });
      if (this.#sources.has(key)) return;
      this.#sources.set(key, undefined);
      const file = { name: nameOf(url), written, address: url.href, findUrl: () => url };
      await withErrorContextAsync(place, () => this.#gatherFile(file, key, isVart, inMetres, depth));
    });
    await Promise.all(jobs);
  }

  async #gatherFile(file: Named, key: string, forVart: boolean, inMetres: boolean, depth: number): Promise<void> {
    const content = await readContent(file.findUrl(), this.#load, inMetres);
    await this.#load.waitFor(loadParts(content, 'model'));
    if (content.type === 'scene' && (depth > maxIncludeDepth || ++this.#includes > maxIncludes)) {
      const limit = `Scenes may include others ${maxIncludeDepth} deep, and ${maxIncludes} files in all.`;
      throw new FwglError('LIMIT_EXCEEDED', limit);
    }
    const source = await this.#open(file, content, forVart, inMetres);
    this.#sources.set(key, source);
    await this.#gatherNeeds(source, depth + 1);
  }

  /**
   * Checks the node limit before anything is built, since nested includes can expand a few small files exponentially.
   */
  #countNodes(source: Source, path: Source[]): number {
    if (path.includes(source)) throw new FwglError('CYCLE', `${source.name} includes itself.`);
    source.nodeCount ??= source.needs.reduce(
      (sum, { key, place }) =>
        sum + withErrorContext(place, () => this.#countNodes(this.#sourceAt(key), [...path, source])),
      source.loaded.nodeCount,
    );
    const count = source.nodeCount;
    withErrorContext(source.name, () => native.checkNodeCount(count));
    return count;
  }
}
