import { type Canvas, checkCanvas, isCanvas } from '../canvases.js';
import { wrongValue } from '../errors.js';
import { locate, nameOf } from '../files.js';
import { prefetchEnginePart } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import { isAddress } from '../native/wasm.js';
import { type Resolver, withResolver } from '../resolvers.js';
import type { Scene } from '../scene/scene.js';
import { isOptions } from '../values/options.js';
import type { Content } from './contents.js';
import { isArchive } from './file-types.js';
import { Load, type LoadOptions } from './load.js';
import { assembleScene } from './models.js';

/**
 * Reads XML scene files, in FWGL's own dialect or V-ART's. A scene is returned once its models have loaded. Its
 * textures continue to load, and {@link Scene.ready} waits for them. A failed load leaves nothing in the engine.
 * @public
 */
export class XMLReader {
  /**
   * Loads a scene file, or a `.fwgl` archive.
   * @param url - In Node, it may be a path.
   * @param canvas - If given, the scene is drawn on it.
   */
  parse(url: string | URL, canvas?: Canvas | null, options?: LoadOptions): Promise<Scene>;
  /** The same, with no canvas. */
  parse(url: string | URL, options: LoadOptions): Promise<Scene>;
  async parse(url: string | URL, canvas?: Canvas | LoadOptions | null, options?: LoadOptions): Promise<Scene> {
    if (!isCanvas(canvas) && isOptions(canvas)) return this.parse(url, null, canvas);
    prefetchEnginePart('xml');
    if (canvas != null) checkCanvas(canvas);
    if (typeof url === 'string' && url.trimStart().startsWith('<'))
      throw wrongValue("parse's url", 'an address (for XML itself, call parseText)', url);
    const scene = await Load.run(options, async (load) => {
      const file = load.locate(url);
      const { bytes, url: base } = await load.read(file);
      const content: Content = { type: isArchive(bytes) ? 'archive' : 'scene', pieces: [bytes], warnings: [], base };
      return assembleScene({ name: nameOf(file), written: '', address: file.href, findUrl: () => file, content, load });
    });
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
   * @param baseUrl - The base of its relative URLs: by default the page, or in Node the working folder.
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
    return Load.run(options, (load) => {
      const findUrl = baseFrom(baseUrl, load.resolver);
      const content: Content = { type: 'scene', pieces: [encodeText(xml)], warnings: [] };
      return assembleScene({ name: 'Scene text', written: '', address: '', findUrl, content, load });
    });
  }
}

/** A separate function, because the scene keeps the closure, which must not keep the XML text alive. */
function baseFrom(baseUrl: string | URL | null | undefined, resolver: Resolver | undefined): () => URL {
  return () => withResolver(locate(baseUrl || './'), resolver);
}
