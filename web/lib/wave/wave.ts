import { type ColorLike, type NodeOptions, type NumberList, type PairLike, SceneNode } from 'fwgl';
import { withErrorContext, wrongValue } from '../errors.js';
import { checkValue, runtime } from '../systems/index.js';
import { elements } from './elements.js';
import { LocalSpace } from './local-space.js';
import { needModule, pointsAt } from './module.js';
import { WaterSurface } from './water-surface.js';

/**
 * For {@link Wave}, whose properties these set.
 * @public
 */
export interface WaveOptions extends NodeOptions {
  /** The file of its profile animation. With null, the default, it is open water. */
  src?: string | URL | null;
  /** A second profile animation, for `blend`. */
  blendSrc?: string | URL | null;
  /** From 0, the default, which is all `src`, to 1, which is all `blendSrc`. */
  blend?: number;
  /**
   * The frames, from 1, that each place on the crest goes through, over and over. With null, the default, the file
   * says.
   */
  sequence?: ArrayLike<number> | null;
  /** Seconds that a new sequence takes to replace the last: 1 by default. */
  fade?: number;
  /** How many places into the sequence x = 0 is at time 0. */
  start?: number;
  /** Units a second at which it peels toward +X: 6 by default. */
  speed?: number;
  /** Units of crest from one frame of the sequence to the next: 2.5 by default. */
  spacing?: number;
  /** The crest's length: 240 by default. It dies away over a sixth of this at each end. */
  length?: number;
  /** The sea's extent along X and Z: 2000 by default. */
  size?: number | PairLike;
  /**
   * Up to eight waves of open water. Each is a height, a wavelength, degrees from +Z toward +X, and a steepness from 0
   * to 1.
   */
  swell?: NumberList;
  /** Of the finest cells, which are six times narrower across the profile: 0.6 by default. */
  cellSize?: number;
  /** How many of its own cells from the camera each level of detail ends: 12 to 256, and 32 by default. */
  detail?: number;
  /** Whether cells are the same everywhere, however far from the camera: false by default. */
  uniform?: boolean;
  /** The colour of deep water. */
  color?: ColorLike;
  /** The colour of light that has come through thin water. */
  glow?: ColorLike;
  /** The strength of the small ripples, which are only shaded: 1 by default. */
  ripples?: number;
  /** How much spray is thrown: 1 by default. */
  spray?: number;
  /** Whether the edges of its triangles show: false by default. */
  wireframe?: boolean;
}

/**
 * A point of the water's surface, in the world.
 * @public
 */
export interface WavePoint {
  /** Where it is now. */
  position: [number, number, number];
  /** Out of the water, with length 1. */
  normal: [number, number, number];
  /** Of the water there, in units a second. */
  velocity: [number, number, number];
  /** The profile's channel, from 0 to 1. */
  foam: number;
  /** The profile's channel, from 0 to 1. */
  spray: number;
}

/**
 * The water above or below a place of the world.
 * @public
 */
export interface WaveSample extends Omit<WavePoint, 'position'> {
  /** The surface's y. */
  height: number;
  /** In a tube, the y of the lip's underside. In the open it is null. */
  ceiling: number | null;
}

const names = Object.keys(elements.wave.attributes);

function surfaceOf(wave: Wave): WaterSurface {
  return WaterSurface.of(wave) ?? new WaterSurface(wave);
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
 * A sea, with a wave that breaks on it. The crest lies along its own X, and faces +Z.
 * @public
 */
export class Wave extends SceneNode {
  /** @internal */
  static override readonly _options: readonly string[] = [...SceneNode._options, ...names];

  /** The file of its profile animation. With null, the default, it is open water. */
  declare src: string | null;
  /** A second profile animation, for `blend`. */
  declare blendSrc: string | null;
  /** From 0, the default, which is all `src`, to 1, which is all `blendSrc`. */
  declare blend: number;
  /** The frames, from 1, that each place on the crest goes through, over and over. With null, the default, the file says. */
  declare sequence: readonly number[] | null;
  /** Seconds that a new sequence takes to replace the last: 1 by default. */
  declare fade: number;
  /** How many places into the sequence x = 0 is at time 0. */
  declare start: number;
  /** Units a second at which it peels toward +X: 6 by default. */
  declare speed: number;
  /** Units of crest from one frame of the sequence to the next: 2.5 by default. */
  declare spacing: number;
  /** Of the crest, which dies away over a sixth of this at each end: 240 by default. */
  declare length: number;
  /** Of the sea, along X and Z: 2000 by default. */
  get size(): readonly number[] {
    return surfaceOf(this).size;
  }

  set size(value: number | PairLike) {
    surfaceOf(this)._set('size', value);
  }

  /** Up to eight waves of open water. Each is a height, a wavelength, degrees from +Z toward +X, and a steepness from 0 to 1. */
  get swell(): readonly number[] {
    return surfaceOf(this).swell;
  }

  set swell(value: NumberList) {
    surfaceOf(this)._set('swell', value);
  }

  /** Of the finest cells, which are six times narrower across the profile: 0.6 by default. */
  declare cellSize: number;
  /** How many of its own cells from the camera each level of detail ends: 12 to 256, and 32 by default. */
  declare detail: number;
  /** Whether cells are the same everywhere, however far from the camera. */
  declare uniform: boolean;

  /** Of deep water. */
  get color(): readonly number[] {
    return surfaceOf(this).color;
  }

  set color(value: ColorLike) {
    surfaceOf(this)._set('color', value);
  }

  /** Of light that has come through thin water. */
  get glow(): readonly number[] {
    return surfaceOf(this).glow;
  }

  set glow(value: ColorLike) {
    surfaceOf(this)._set('glow', value);
  }

  /** The strength of the small ripples, which are only shaded: 1 by default. */
  declare ripples: number;
  /** How much spray is thrown: 1 by default. */
  declare spray: number;
  /** Whether the edges of its triangles show. */
  declare wireframe: boolean;

  /** @param options - Its options, or just its id. */
  constructor(options?: WaveOptions | string) {
    needModule();
    super(options);
    surfaceOf(this);
  }

  /** Seconds that it has run, which pass while it is in a scene. Setting it goes to that moment. */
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
   * Replaces its profile animation, and goes back to the file's own sequence. A file that is refused changes nothing. A
   * Blob, such as a dropped File, is kept in `src` as a data URL, so it is saved and cloned too.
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
   * The surface that a board rides on at a place of the world, or null beyond the sea's edges. In a tube that is the face,
   * under the lip.
   * @param y - The height of what is asking. If that is above the lip's underside, the answer is the lip's top.
   */
  sample(x: number, z: number, y?: number): WaveSample | null {
    const height = y === undefined ? y : checkNumber("sample's y", y);
    return liveSurfaceOf(this).surfaceAt(checkNumber("sample's x", x), height, checkNumber("sample's z", z));
  }

  /**
   * Follows one piece of water, into the lip and under it too.
   * @param x - With `z`, where it would lie on a calm sea, in the wave's own coordinates.
   */
  pointAt(x: number, z: number): WavePoint {
    return liveSurfaceOf(this).pointAt(checkNumber("pointAt's x", x), checkNumber("pointAt's z", z));
  }

  /**
   * The cross-section as it is now, as points of the world from the back to the front. Open water has none.
   * @param x - A place on the crest, in the wave's own coordinates.
   */
  profileAt(x: number, count = 128): [number, number, number][] {
    checkValue("profileAt's count", { type: 'whole', min: 2, max: 65536 }, count);
    const surface = liveSurfaceOf(this);
    const space = new LocalSpace(this);
    const address = surface.current().api.traceProfile(surface.id, checkNumber("profileAt's x", x), count);
    return pointsAt(surface.module, address).map((point) => space.pointToWorld(point[0], point[1], point[2]));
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
