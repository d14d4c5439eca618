import { type Canvas, checkCanvas, isCanvas } from '../display/context.js';
import { FwglError, inPlace, within, wrongValue } from '../errors.js';
import { checkStarted, engine, native } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import { isAddress } from '../native/wasm.js';
import { adopt } from '../scene/branch.js';
import { isOptions } from '../scene/options.js';
import { type Scene, stateOf } from '../scene/scene.js';
import { Load, type LoadOptions, locate, nameOf, resolve } from './files.js';
import { discard, type Loaded, receiveLoaded, startTextures } from './loaded.js';
import { buildModel, type PackedModel, readModel } from './models.js';
import { toUtf8 } from './text.js';

type Request = Loaded['models'][number];

/** Fetches the scene's models side by side, each file once, and returns their warnings. */
async function fillModels(scene: Loaded, name: string, base: URL, load: Load): Promise<FwglError[]> {
  const placeOf = (request: Request) => `${name}, line ${request.line}`;
  const byFile = new Map<string, Request[]>();
  for (const request of scene.models) {
    const { href } = inPlace(placeOf(request), () => resolve(request.source, base, scene.isVart));
    if (!byFile.get(href)?.push(request)) byFile.set(href, [request]);
  }
  const files = await Promise.all(
    Array.from(byFile, async ([href, requests]): Promise<[PackedModel, Request[]]> => {
      try {
        return [await readModel(new URL(href), load), requests];
      } catch (error) {
        throw error instanceof FwglError ? within(placeOf(requests[0]), error) : error;
      }
    }),
  );
  load.checkAborted();
  for (const [packed, requests] of files) {
    const model = buildModel(packed, requests[0].source, scene.isVart);
    try {
      for (const request of requests) inPlace(placeOf(request), () => native.fillFromModel(request.node, model.root));
    } finally {
      discard(model);
    }
  }
  return files.flatMap(([packed]) => packed.warnings);
}

async function readScene(bytes: Uint8Array, name: string, findBase: () => URL, load: Load): Promise<Scene> {
  load.checkAborted();
  const loaded = inPlace(name, () => {
    engine.sendBytes(bytes);
    native.readScene();
    return receiveLoaded();
  });
  const warnings = loaded.warnings.map((warning) => within(name, warning));
  try {
    if (loaded.textures.length > 0) startTextures(loaded, findBase(), false);
    if (loaded.models.length > 0) warnings.push(...(await fillModels(loaded, name, findBase(), load)));
  } catch (error) {
    discard(loaded);
    throw error;
  }
  const scene = adopt<Scene>(loaded.root);
  for (const warning of warnings) stateOf(scene).warn(warning);
  return scene;
}

/**
 * Reads scene files, in FWGL's own dialect or V-ART's. A scene is given once its models have arrived; its textures
 * go on loading, and {@link Scene.ready} waits for them. On failure, nothing of the scene is left in the engine.
 * @public
 */
export class XMLReader {
  /**
   * Loads a scene file.
   * @param url - In Node, a path serves too.
   * @param canvas - If given, the scene is drawn on it.
   */
  parse(url: string | URL, canvas?: Canvas | null, options?: LoadOptions): Promise<Scene>;
  /** The same, with no canvas. */
  parse(url: string | URL, options: LoadOptions): Promise<Scene>;
  async parse(url: string | URL, canvas?: Canvas | LoadOptions | null, options?: LoadOptions): Promise<Scene> {
    if (!isCanvas(canvas) && isOptions(canvas)) return this.parse(url, null, canvas);
    checkStarted();
    if (canvas != null) checkCanvas(canvas);
    if (typeof url === 'string' && url.trimStart().startsWith('<'))
      throw wrongValue("parse's url", 'an address (for XML itself, call parseText)', url);
    const load = new Load(options);
    const file = locate(url);
    const bytes = await load.read(file);
    const scene = await readScene(
      inPlace(nameOf(file), () => toUtf8(bytes)),
      nameOf(file),
      () => file,
      load,
    );
    try {
      if (isCanvas(canvas)) scene.draw(canvas);
    } catch (error) {
      scene.dispose();
      throw error;
    }
    return scene;
  }

  /**
   * Reads a scene from its text.
   * @param baseUrl - What the addresses in it start from: by default the page, or in Node the working folder.
   */
  parseText(xml: string, baseUrl?: string | URL | null, options?: LoadOptions): Promise<Scene>;
  /** The same, with the default base. */
  parseText(xml: string, options: LoadOptions): Promise<Scene>;
  async parseText(xml: string, baseUrl?: string | URL | LoadOptions | null, options?: LoadOptions): Promise<Scene> {
    if (baseUrl != null && !isAddress(baseUrl)) {
      if (!isOptions(baseUrl)) throw wrongValue("parseText's baseUrl", 'a URL or a path', baseUrl);
      return this.parseText(xml, null, baseUrl);
    }
    if (typeof xml !== 'string') throw wrongValue("parseText's xml", 'a string', xml);
    return readScene(encodeText(xml), 'Scene text', () => locate(baseUrl || './'), new Load(options));
  }
}
