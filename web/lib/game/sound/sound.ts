import { FwglError, type PointLike, Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import {
  type Attribute,
  Component,
  checkSound,
  checkValue,
  define,
  nameOfNode,
  runtime,
  Simulation,
  sceneOf,
} from '../../systems/index.js';
import { readOptions, unknownName, whenStarted } from '../checks.js';
import { elements, type SoundOptionName } from '../schema.generated.js';
import type { SoundFile } from './files.js';
import { hasAudio } from './mixer.js';
import { SoundSystem } from './sound-system.js';
import type { Voice, VoiceSettings } from './voice.js';

/**
 * Options for a {@link Sound}. Each sets the property of the same name.
 * @public
 */
export interface SoundOptions extends Partial<Pick<Sound, SoundOptionName>> {
  // engine/schema/game.ts gives the members.
}

/**
 * Options for one playback of a {@link Sound}.
 * @public
 */
export interface SoundPlayOptions {
  /** A multiplier of the sound's property of this name. */
  volume?: number;
  /** A multiplier of the sound's property of this name. */
  pitch?: number;
  /** The fade-in time in seconds. */
  fade?: number;
}

/**
 * Options for a one-shot sound.
 * @public
 */
export interface OneShotOptions extends Partial<Pick<Sound, 'volume' | 'pitch' | 'group' | 'near' | 'range'>> {
  /** A world position to play it from, instead of the node's. */
  at?: PointLike | null;
}

/**
 * Options for {@link Sound.playMusic}.
 * @public
 */
export interface MusicOptions {
  /** The cross-fade time in seconds: 1 by default. */
  fade?: number;
  /** 1 by default. */
  volume?: number;
  /** True by default. */
  loop?: boolean;
  /** Whether it pauses when this scene's world does. By default it plays on. */
  pauses?: boolean;
}

const { volume, pitch, group, near, range } = elements.sound.attributes;
const fade: Attribute = { type: 'number', default: 0, min: 0 };
const oneShot = { volume, pitch, group, near, range, at: { type: 'triple', default: null } } as const;
const music = {
  fade: { ...fade, default: 1 },
  volume,
  loop: { type: 'flag', default: true },
  pauses: { type: 'flag', default: false },
} as const;

function simulationAt(where: SceneNode | Scene): Simulation {
  if (!(whenStarted(where) instanceof Scene || where instanceof SceneNode))
    throw wrongValue('Where a sound plays', 'a node or a Scene', where);
  if (where.disposed)
    throw new FwglError('DISPOSED', 'This node or scene has been disposed. Play its sound before that.');
  const scene = sceneOf(where);
  if (scene) return Simulation.of(scene);
  throw new FwglError(
    'INVALID_ARGUMENT',
    `A sound cannot play from ${nameOfNode(where)}, which is in no scene. Play it before the node is removed.`,
  );
}

/**
 * A positional audio source, heard from the active camera: `<sound>`. Its static methods play one-shots and music.
 * @public
 */
export class Sound extends Component {
  #file: SoundFile | null = null;
  readonly #voices = new Map<Voice, Required<SoundPlayOptions>>();

  /** A node or a scene may have several. */
  constructor(node: SceneNode | Scene, options: SoundOptions) {
    super(whenStarted(node), options);
  }

  /** Finds the first sound with this name on a node or a scene or their descendants. It throws if there is none. */
  static named(top: SceneNode | Scene, name: string): Sound {
    const all = Sound.allIn(top);
    const found = all.find((each) => each.name === name);
    if (found) return found;
    throw unknownName('sound', name, new Set(all.map((each) => each.name).filter(Boolean)));
  }

  /** Plays a one-shot: from a node, which it follows and may outlive, or without a position in a scene. */
  static play(where: SceneNode | Scene, src: string | URL, options: OneShotOptions = {}): void {
    const simulation = simulationAt(where);
    const { at, ...settings } = readOptions<Omit<VoiceSettings, 'loop'> & { at: number[] | null }>(oneShot, options);
    if (!(src instanceof URL) && (typeof src !== 'string' || src === ''))
      throw wrongValue("A sound's file", 'a URL or a path', src);
    if (!hasAudio()) return;
    const system = simulation.system(SoundSystem);
    system.play(
      system.file(runtime.locate(src)),
      { ...settings, loop: false },
      at ?? (where instanceof Scene ? null : where),
    );
  }

  /** Fetches and decodes files, and caches them while the scene lives. Failures go to `scene.warnings`. */
  static async preload(scene: Scene, files: string | URL | readonly (string | URL)[]): Promise<void> {
    const simulation = simulationAt(scene);
    for (const url of [files].flat().map((each) => runtime.locate(each))) simulation.system(SoundSystem).file(url);
    await simulation.ready();
  }

  /**
   * Cross-fades to this music from whatever is playing, in any scene. The same file continues; null fades out.
   * @param scene - Gets the warning if the file fails to load. The music outlives it.
   */
  static playMusic(scene: Scene, src: string | URL | null, options: MusicOptions = {}): void {
    const simulation = simulationAt(scene);
    const settings = readOptions<Required<MusicOptions>>(music, options);
    simulation.system(SoundSystem).playMusic(src === null ? null : runtime.locate(src), settings);
  }

  /** Whether it is playing, paused, or waiting for its file or a user gesture. In Node it is always false. */
  get playing(): boolean {
    return this.#voices.size > 0;
  }

  /** Plays it. Repeated calls overlap, except for a loop, which continues. Outside a scene it does nothing. */
  play(options: SoundPlayOptions = {}): void {
    const given = readOptions<Required<SoundPlayOptions>>({ volume, pitch, fade }, options);
    const system = this._current()?.system(SoundSystem);
    system?.autoplays.delete(this);
    if (!system || !this.#file || (this.loop && this.playing)) return;
    const where = this.positional && this.node instanceof SceneNode ? this.node : null;
    const voice = system.play(this.#file, this.#settings(given), where, given.fade);
    if (!voice) return;
    this.#voices.set(voice, given);
    voice.onEnd.push(() => this.#voices.delete(voice));
  }

  /** Stops all of its playbacks, fading out over this many seconds. */
  stop(seconds = 0): void {
    checkValue("stop's argument", fade, seconds);
    if (!this.disposed) this._current()?.system(SoundSystem).autoplays.delete(this);
    for (const voice of this.#voices.keys()) voice.stop(seconds);
  }

  /** @internal */
  override _checkFile(bytes: Uint8Array): void {
    checkSound(bytes);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const system = simulation.system(SoundSystem);
    // The editor adds one before its file is chosen.
    this.#file = this.src ? system.file(this._locate(this.src), this) : null;
    if (this.autoplay) system.autoplays.add(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(SoundSystem).autoplays.delete(this);
    for (const voice of this.#voices.keys()) voice.stop();
    this.#file = null;
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (!['name', 'volume', 'pitch', 'near', 'range'].includes(name)) return false;
    for (const [voice, given] of this.#voices) {
      Object.assign(voice.settings, this.#settings(given));
      voice.applySettings();
    }
    return true;
  }

  #settings(given: Required<SoundPlayOptions>): VoiceSettings {
    const { loop, group, near, range } = this;
    return { volume: this.volume * given.volume, pitch: this.pitch * given.pitch, loop, group, near, range };
  }
}

define(Sound, 'sound', elements.sound);
