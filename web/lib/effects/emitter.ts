import { FwglError, type NumberList, type SceneNode } from 'fwgl';
import { checkValue, define, nameOfNode } from '../systems/index.js';
import { Effect } from './effect.js';
import type { EffectInstance } from './instance.js';
import type { EmitterOptions } from './options.js';
import { elements } from './schema.generated.js';
import { checkAttributes } from './settings.js';

/**
 * A GPU particle emitter on a node: `<emitter>` in a scene file. All its particles are one draw call, and in each frame
 * the CPU pays only for those that spawn.
 * @public
 */
export class Emitter extends Effect {
  /** A node may have several. */
  constructor(node: SceneNode, options: EmitterOptions = {}) {
    super(node, options);
  }

  /** The number of live particles. Reading it visits all of them. */
  get count(): number {
    const instance = this.disposed ? null : this._instance();
    return instance?.module.api.countParticles(instance.handle) ?? 0;
  }

  /** Spawns this many particles at once, whether it is playing or not. */
  emit(count: number): this {
    checkValue('count', elements.emitter.lists.bursts.attributes.count, count);
    const instance = this.#inScene();
    instance.syncTransform();
    instance.module.api.emit(instance.handle, count);
    return this;
  }

  /**
   * Spawns a particle at each position. Both lists are in world space, or local space for a `'local'` emitter.
   * @param velocities - One for each position. Without them, `direction`, `spread` and `speed` apply.
   */
  emitAt(positions: NumberList, velocities?: NumberList | null): this {
    this.#inScene().emitAt(positions, velocities);
    return this;
  }

  /** A copy of each live particle's x, y and z, oldest first, in world space (local for a `'local'` emitter). */
  positions(): Float32Array {
    const instance = this._instance();
    if (!instance) return new Float32Array(0);
    const { module, handle } = instance;
    module.api.listPositions(handle);
    // The data follows its 8-byte length.
    const floats = module.bytesAt(module.api.openOutbox() + 8, module.scratch[0] - 8).slice();
    module.api.closeOutbox();
    return new Float32Array(floats.buffer);
  }

  #inScene(): EffectInstance {
    const instance = this._instance();
    if (instance) return instance;
    const cause =
      this.bone && this._referenced('bone').length === 0
        ? `has no bone "${this.bone}"`
        : 'is in no scene. Add it to one';
    throw new FwglError('INVALID_ARGUMENT', `The emitter cannot emit, since ${nameOfNode(this.node)} ${cause}.`);
  }
}

define(Emitter, 'emitter', elements.emitter, checkAttributes);
