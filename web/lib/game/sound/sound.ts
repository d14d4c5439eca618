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
import { elements } from '../elements.js';
import type { SoundFile } from './files.js';
import { hasAudio } from './mixer.js';
import { SoundSystem } from './sound-system.js';
import type { Voice, VoiceSettings } from './voice.js';

/**
 * The options of a {@link Sound}, which are its properties.
 * @public
 */
export interface SoundOptions
  extends Partial<
    Pick<Sound, 'name' | 'volume' | 'pitch' | 'loop' | 'autoplay' | 'group' | 'positional' | 'near' | 'range'>
  > {
  /** The file. */
  src: string | URL;
}

/**
 * How a source is played this time.
 * @public
 */
export interface SoundPlayOptions {
  /** It multiplies the source's own. */
  volume?: number;
  /** It multiplies the source's own. */
  pitch?: number;
  /** Seconds to fade in over. */
  fade?: number;
}

/**
 * How a one-shot is played.
 * @public
 */
export interface OneShotOptions extends Partial<Pick<Sound, 'volume' | 'pitch' | 'group' | 'near' | 'range'>> {
  /** A point of the world to play it from, in place of the node's. */
  at?: PointLike | null;
}

/**
 * How music is played.
 * @public
 */
export interface MusicOptions {
  /** Seconds of the cross-fade: 1 by default. */
  fade?: number;
  /** 1 by default. */
  volume?: number;
  /** True by default. */
  loop?: boolean;
  /** Whether it holds while this scene's world is paused. By default it plays on. */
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
 * A source of sound on a node, heard from the active camera: `<sound>`. Its static methods play one-shots and music.
 * @public
 */
export class Sound extends Component {
  /** The file. */
  declare src: string;
  /** For {@link Sound.named}. */
  declare name: string;
  /** 1 by default. It can change while it plays. */
  declare volume: number;
  /** 2 is an octave up, and twice as fast. It can change while it plays. */
  declare pitch: number;
  /** Whether it repeats until it is stopped. */
  declare loop: boolean;
  /** Whether it plays from the first step that finds it in a scene. */
  declare autoplay: boolean;
  /** Its volume group: `effects` by default. */
  declare group: string;
  /** With false, it is heard evenly wherever its node is. */
  declare positional: boolean;
  /** It has its full volume within this distance, 10 by default, and half at twice as far. */
  declare near: number;
  /** If it is set, the sound also fades evenly to silence between `near` and this distance. */
  declare range: number | null;
  #file: SoundFile | null = null;
  readonly #voices = new Map<Voice, Required<SoundPlayOptions>>();

  /** A node, or a scene, may have several. */
  constructor(node: SceneNode | Scene, options: SoundOptions) {
    super(whenStarted(node), options);
  }

  /** The first source with this name on a node or a scene, or on anything in it. It is an error if there is none. */
  static named(top: SceneNode | Scene, name: string): Sound {
    const all = Sound.allIn(top);
    const found = all.find((each) => each.name === name);
    if (found) return found;
    throw unknownName('sound', name, new Set(all.map((each) => each.name).filter(Boolean)));
  }

  /** Plays a file once: from a node, which it follows and may outlive, or evenly in a scene. */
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

  /** Fetches and decodes files, and keeps them while the scene lives. Those that fail are in `scene.warnings`. */
  static async preload(scene: Scene, files: string | URL | readonly (string | URL)[]): Promise<void> {
    const simulation = simulationAt(scene);
    for (const url of [files].flat().map((each) => runtime.locate(each))) simulation.system(SoundSystem).file(url);
    await simulation.ready();
  }

  /**
   * Cross-fades from the music that is playing, in any scene. The same file just goes on, and null fades out.
   * @param scene - It is warned if the file fails. The music outlives it.
   */
  static playMusic(scene: Scene, src: string | URL | null, options: MusicOptions = {}): void {
    const simulation = simulationAt(scene);
    const settings = readOptions<Required<MusicOptions>>(music, options);
    simulation.system(SoundSystem).playMusic(src === null ? null : runtime.locate(src), settings);
  }

  /** Whether it is playing, held by a pause, or waiting for its file or a gesture. In Node it never is. */
  get playing(): boolean {
    return this.#voices.size > 0;
  }

  /** Plays overlap, but a loop that is playing just goes on. Outside a scene, it does nothing. */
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

  /** Ends all of its plays, fading out over so many seconds. */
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
