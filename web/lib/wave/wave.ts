import { type ColorLike, type NodeOptions, type NumberList, type PairLike, SceneNode } from 'fwgl';
import { withErrorContext, wrongValue } from '../errors.js';
import * as mat from '../math/mat.js';
import { checkValue, define, runtime } from '../systems/index.js';
import { elements } from './elements.js';
import { loader, pointsAt } from './module.js';
import { WaterSurface, type WavePoint, type WaveSample } from './water-surface.js';

/**
 * Options for a {@link Wave}. Each sets the property of the same name.
 * @public
 */
export interface WaveOptions extends NodeOptions {
  /** The URL of its profile animation, a series of cross-sections. With null, the default, it is open water. */
  src?: string | URL | null;
  /** The URL of a second profile animation, for `blend`. */
  blendSrc?: string | URL | null;
  /** The mix of the two profiles, from 0, the default, for all `src`, to 1 for all `blendSrc`. */
  blend?: number;
  /** The looping order of the profile's frames, numbered from 1. With null, the default, the file's is used. */
  sequence?: ArrayLike<number> | null;
  /** The cross-fade time to a new sequence, in seconds: 1 by default. */
  fade?: number;
  /** The offset into the sequence, in frames, at x = 0 and time 0. */
  start?: number;
  /** The speed at which the break travels along the crest toward +X, in units per second: 6 by default. */
  speed?: number;
  /** The distance along the crest between frames of the sequence: 2.5 by default. */
  spacing?: number;
  /** The crest's length: 240 by default. It tapers off over a sixth of this at each end. */
  length?: number;
  /** The sea's extent along X and Z: 2000 by default. */
  size?: number | PairLike;
  /** Up to eight Gerstner waves, each a height, a wavelength, degrees from +Z toward +X, and a steepness (0 to 1). */
  swell?: NumberList;
  /** The size of the finest grid cells, which are six times narrower across the profile: 0.6 by default. */
  cellSize?: number;
  /** The range of each level of detail (LOD), in its own cells from the camera: 12 to 256, and 32 by default. */
  detail?: number;
  /** Turns levels of detail off, so that all cells are the same size: false by default. */
  uniform?: boolean;
  /** The colour of deep water. */
  color?: ColorLike;
  /** The colour of light that shines through thin water (subsurface scattering). */
  glow?: ColorLike;
  /** The strength of the small ripples, which affect only shading, like a normal map: 1 by default. */
  ripples?: number;
  /** The amount of spray: 1 by default. */
  spray?: number;
  /** Whether its wireframe is shown: false by default. */
  wireframe?: boolean;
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

  /** The URL of its profile animation, a series of cross-sections. With null, the default, it is open water. */
  declare src: string | null;
  /** The URL of a second profile animation, for `blend`. */
  declare blendSrc: string | null;
  /** The mix of the two profiles, from 0, the default, for all `src`, to 1 for all `blendSrc`. */
  declare blend: number;
  /** The looping order of the profile's frames, numbered from 1. With null, the default, the file's is used. */
  declare sequence: readonly number[] | null;
  /** The cross-fade time to a new sequence, in seconds: 1 by default. */
  declare fade: number;
  /** The offset into the sequence, in frames, at x = 0 and time 0. */
  declare start: number;
  /** The speed at which the break travels along the crest toward +X, in units per second: 6 by default. */
  declare speed: number;
  /** The distance along the crest between frames of the sequence: 2.5 by default. */
  declare spacing: number;
  /** The crest's length: 240 by default. It tapers off over a sixth of this at each end. */
  declare length: number;
  /** The sea's extent along X and Z: 2000 by default. */
  get size(): readonly number[] {
    return surfaceOf(this).size;
  }

  set size(value: number | PairLike) {
    surfaceOf(this)._set('size', value);
  }

  /** Up to eight Gerstner waves, each a height, a wavelength, degrees from +Z toward +X, and a steepness (0 to 1). */
  get swell(): readonly number[] {
    return surfaceOf(this).swell;
  }

  set swell(value: NumberList) {
    surfaceOf(this)._set('swell', value);
  }

  /** The size of the finest grid cells, which are six times narrower across the profile: 0.6 by default. */
  declare cellSize: number;
  /** The range of each level of detail (LOD), in its own cells from the camera: 12 to 256, and 32 by default. */
  declare detail: number;
  /** Turns levels of detail off, so that all cells are the same size. */
  declare uniform: boolean;

  /** The colour of deep water. */
  get color(): readonly number[] {
    return surfaceOf(this).color;
  }

  set color(value: ColorLike) {
    surfaceOf(this)._set('color', value);
  }

  /** The colour of light that shines through thin water (subsurface scattering). */
  get glow(): readonly number[] {
    return surfaceOf(this).glow;
  }

  set glow(value: ColorLike) {
    surfaceOf(this)._set('glow', value);
  }

  /** The strength of the small ripples, which affect only shading, like a normal map: 1 by default. */
  declare ripples: number;
  /** The amount of spray: 1 by default. */
  declare spray: number;
  /** Whether its wireframe is shown. */
  declare wireframe: boolean;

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

for (const name of names.filter((each) => !Object.hasOwn(Wave.prototype, each))) {
  Object.defineProperty(Wave.prototype, name, {
    get(this: Wave): unknown {
      return surfaceOf(this)._values[name];
    },
    set(this: Wave, value: unknown): void {
      surfaceOf(this)._set(name, value);
    },
  });
}
