import { WrapperCache } from '../../assets/wrapper-cache.js';
import { FwglError, wrongValue } from '../../errors.js';
import type { Owner } from '../../graph/property.js';
import type { Handle } from '../../native/api.js';
import { native } from '../../native/engine.js';
import { checkOptions, isOptions } from '../../values/options.js';
import { handleOfMap, putMap } from './maps.js';
import type { UniformValue } from './material-options.js';
import { Shader, shaders } from './shader.js';
import type { Texture } from './texture.js';
import { getUniform, setUniform } from './uniforms.js';

/** The engine's `limits::postEffects`. */
const maxPostEffects = 16;

// The engine stores an effect as a material.
const effects = new WrapperCache<PostEffect>(
  (handle) => native.retainMaterial(handle),
  (handle) => native.releaseMaterial(handle),
);

/**
 * The options of a {@link PostEffect}.
 * @public
 */
export interface PostEffectOptions {
  /** Values for its uniforms, by name. Those that are not set are zero. */
  uniforms?: Record<string, UniformValue>;
}

/**
 * A full-screen post-processing effect, for a scene's `postEffects`. Its GLSL defines `void post(inout Pixel p)`, which
 * changes `p.color`, and may read `p.depth` and `p.uv`. If it does not compile, the scene gets a warning that gives the
 * line, and is drawn without it.
 * @public
 */
export class PostEffect {
  /** @internal */
  readonly _handle: Handle;

  /** @param glsl - Its text, or what `Shader.load` has fetched. */
  constructor(glsl: string | Shader, options: PostEffectOptions = {}) {
    checkOptions(options, ['uniforms']);
    const { uniforms = {} } = options;
    if (!isOptions(uniforms)) throw wrongValue('uniforms', 'an object such as { amount: 0.5 }', uniforms);
    const shader = glsl instanceof Shader ? glsl : new Shader(glsl);
    this._handle = native.createMaterial(0);
    effects.add(this);
    putMap(this, 'shader', shader);
    for (const [name, value] of Object.entries(uniforms)) setUniform(this, name, value);
  }

  /** Its GLSL. */
  get shader(): Shader | null {
    return shaders.of(handleOfMap(this, 'shader'), Shader.prototype);
  }

  /** Sets one of its uniforms. The value must suit the uniform's type. */
  setUniform(name: string, value: UniformValue): this {
    setUniform(this, name, value);
    return this;
  }

  /** A uniform's number, numbers or texture, or null if it has not been set. */
  getUniform(name: string): number | number[] | Texture | null {
    return getUniform(this, name);
  }
}

export function getPostEffects(scene: Owner): readonly PostEffect[] {
  const list: PostEffect[] = [];
  for (;;) {
    const effect = effects.of(native.getPostEffect(scene._handle, list.length), PostEffect.prototype);
    if (!effect) return Object.freeze(list);
    list.push(effect);
  }
}

export function setPostEffects(scene: Owner, list: unknown): void {
  if (!Array.isArray(list) || ![...list].every((each) => each instanceof PostEffect))
    throw wrongValue('postEffects', 'an array such as [new PostEffect(glsl)]', list);
  if (list.length > maxPostEffects)
    throw new FwglError('LIMIT_EXCEEDED', `A scene has at most ${maxPostEffects} post effects.`);
  native.appendPostEffect(scene._handle, 0);
  for (const effect of list) native.appendPostEffect(scene._handle, effect._handle);
}
