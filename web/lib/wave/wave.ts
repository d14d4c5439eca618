import { type NodeOptions, SceneNode } from 'fwgl';
import { withErrorContext, wrongValue } from '../errors.js';
import * as mat from '../math/mat.js';
import { checkValue, define, runtime } from '../systems/index.js';
import { loader, pointsAt } from './module.js';
import { elements } from './schema.generated.js';
import { WaterSurface, type WavePoint, type WaveSample } from './water-surface.js';

/**
 * Options for a {@link Wave}. Each sets the property of the same name.
 * @public
 */
export interface WaveOptions extends NodeOptions {
  // engine/schema/wave.ts gives the members.
}

const names = Object.keys(elements.wave.attributes);

class WaveComponent extends WaterSurface {
  constructor(node: SceneNode, options?: object) {
    super(node, options);
    // Loading or cloning makes a plain SceneNode, which becomes a Wave here.
    if (!(node instanceof Wave)) Object.setPrototypeOf(node, Wave.prototype);
  }
}

define(WaveComponent, 'wave', elements.wave);

function surfaceOf(wave: Wave): WaterSurface {
  return WaterSurface.of(wave) ?? new WaveComponent(wave);
}

function liveSurfaceOf(wave: Wave): WaterSurface {
  const surface = surfaceOf(wave);
  surface._current();
  return surface;
}

function checkNumber(name: string, value: unknown): number {
  return checkValue(name, { type: 'number' }, value) as number;
}

/**
 * An ocean surface with a breaking wave. The crest lies along its local X, and faces +Z.
 * @public
 */
export class Wave extends SceneNode {
  /** @internal */
  static override readonly _options: readonly string[] = [...SceneNode._options, ...names];

  /** @param options - Its options, or just its id. */
  constructor(options?: WaveOptions | string) {
    loader.get();
    super(options);
    surfaceOf(this);
  }

  /** Its running time in seconds, which advances while it is in a scene. Setting it seeks to that moment. */
  get time(): number {
    return liveSurfaceOf(this).time;
  }

  set time(seconds: number) {
    liveSurfaceOf(this).time = checkNumber('time', seconds);
  }

  /** How many frames its profile animation has. It is 0 until that has loaded. */
  get frameCount(): number {
    const { module, id } = liveSurfaceOf(this);
    return module.api.frameCount(id);
  }

  /** Resolves when its files have loaded, in a scene or not, and rejects if one could not be used. */
  async ready(): Promise<this> {
    await liveSurfaceOf(this).ready();
    return this;
  }

  /**
   * Replaces its profile animation, and resets `sequence` to the file's. An invalid file changes nothing. A Blob, such
   * as a dropped File, is kept in `src` as a data URL, so it is saved and cloned too.
   */
  async load(source: string | URL | Blob): Promise<this> {
    const surface = liveSurfaceOf(this);
    if (source instanceof Blob) {
      const bytes = new Uint8Array(await source.arrayBuffer());
      withErrorContext((source as File).name ?? 'The profile', () => {
        const text = new TextDecoder().decode(runtime.toUtf8(bytes));
        surface.setProfile(bytes, `data:,${encodeURIComponent(text)}`);
      });
    } else {
      if (!(source instanceof URL || typeof source === 'string'))
        throw wrongValue("load's source", 'a URL, a path or a File', source);
      const url = surface._locate(String(source));
      const bytes = await runtime.readBytes(url);
      withErrorContext(runtime.nameOf(url), () => surface.setProfile(bytes, String(source)));
    }
    return this;
  }

  /**
   * Samples the surface at a world x and z, or returns null beyond the sea's edges. In a tube it samples the face,
   * under the lip.
   * @param y - The height to sample from. If it is above the lip's underside, the lip's top is sampled.
   */
  sample(x: number, z: number, y?: number): WaveSample | null {
    const height = y === undefined ? y : checkNumber("sample's y", y);
    return liveSurfaceOf(this).surfaceAt(checkNumber("sample's x", x), height, checkNumber("sample's z", z));
  }

  /**
   * Tracks one particle of water, even into the lip and under it.
   * @param x - With `z`, its rest position on a calm sea, in the wave's local space.
   */
  pointAt(x: number, z: number): WavePoint {
    return liveSurfaceOf(this).pointAt(checkNumber("pointAt's x", x), checkNumber("pointAt's z", z));
  }

  /**
   * The current cross-section, as world-space points from back to front. Open water has none.
   * @param x - The position along the crest, in the wave's local space.
   */
  profileAt(x: number, count = 128): [number, number, number][] {
    checkValue("profileAt's count", { type: 'whole', min: 2, max: 65536 }, count);
    const surface = liveSurfaceOf(this);
    const matrix = this.worldMatrix;
    const address = surface.current().api.traceProfile(surface.id, checkNumber("profileAt's x", x), count);
    return pointsAt(surface.module, address).map((point) => mat.transformPoint(matrix, point));
  }
}

for (const name of names) {
  Object.defineProperty(Wave.prototype, name, {
    get(this: Wave): unknown {
      return surfaceOf(this)._values[name];
    },
    set(this: Wave, value: unknown): void {
      surfaceOf(this)._set(name, value);
    },
  });
}
