import { failureOf, imageSettled } from '../../assets/image-jobs.js';
import { loadShader, setShaderText } from '../../assets/images.js';
import { WrapperCache } from '../../assets/wrapper-cache.js';
import { type FwglError, wrongValue } from '../../errors.js';
import { locate } from '../../files.js';
import type { Handle } from '../../native/api.js';
import { engine, native } from '../../native/engine.js';
import { isAddress } from '../../native/wasm.js';

/** @internal */
export const shaders = new WrapperCache<Shader>(
  (handle) => native.retainTexture(handle),
  (handle) => native.releaseTexture(handle),
);

/** The engine stores a shader as a texture, so that it is fetched, shared and saved in the same way. */
function create(source: string): Handle {
  engine.sendText(source);
  return native.createTexture();
}

/**
 * A custom GLSL shader for a {@link Material}. It defines `void vertex(inout Vertex v)`,
 * `void surface(inout Surface s)` or both, and their uniforms. The engine still does lighting, shadows, fog and
 * instancing. If it does not compile, the scene gets a warning that gives the line, and its objects are drawn without
 * it.
 * @public
 */
export class Shader {
  /** @internal */
  readonly _handle: Handle;

  constructor(glsl: string) {
    if (typeof glsl !== 'string') throw wrongValue("A shader's text", 'a string of GLSL', glsl);
    this._handle = create('');
    try {
      setShaderText(this._handle, glsl);
    } catch (error) {
      native.releaseTexture(this._handle);
      throw error;
    }
    shaders.add(this);
  }

  /** Loads a shader from a file, whose URL a saved scene can then refer to. */
  static async load(url: string | URL): Promise<Shader> {
    if (!isAddress(url)) throw wrongValue("A shader's address", 'a URL or a path', url);
    const file = locate(url);
    const handle = create(String(url));
    const shader = shaders.of(handle, Shader.prototype) as Shader;
    native.releaseTexture(handle);
    loadShader(handle, file);
    await imageSettled(native.getTextureImage(handle));
    if (shader.error) throw shader.error;
    return shader;
  }

  /** The URL as it was written, or empty. */
  get source(): string {
    native.getTextureSource(this._handle);
    return engine.receive().text();
  }

  /** Why its file could not be used, or null. */
  get error(): FwglError | null {
    return failureOf(native.getTextureImage(this._handle)) ?? null;
  }
}
