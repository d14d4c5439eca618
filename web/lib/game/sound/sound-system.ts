import type { SceneNode } from 'fwgl';
import type { Numbers } from '../../math/types.js';
import { type Component, runtime, type Simulation, type System } from '../../systems/index.js';
import { GameLoop } from '../world/game-loop.js';
import { SoundFile } from './files.js';
import { hasAudio, isAudible } from './mixer.js';
import { Voice, type VoiceSettings } from './voice.js';

const maxVoices = 64;

/** Music is global to the page, so that it can outlive its scene. */
let music: { voice: Voice; pausesWith: SoundSystem | null } | null = null;

/** What is playing in one scene. */
export class SoundSystem implements System {
  readonly phase = 'sound';
  /** Sources that play at the next step. */
  readonly autoplays = new Set<{ play(): void }>();
  readonly #simulation: Simulation;
  readonly #files = new Map<string, SoundFile>();
  /** Oldest first. */
  readonly #voices = new Set<Voice>();
  #isPaused = false;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    simulation.system(GameLoop).onPause = () => this.#syncPause();
  }

  /** Caches a file for the life of the scene, which gets one warning if it fails to load. */
  file(url: URL, about?: Component): SoundFile {
    const known = this.#files.get(runtime.cacheKeyOf(url));
    if (known && !about && !known.isCancelled) return known;
    const file = known && !known.hasFailed ? known : SoundFile.at(url);
    this.#files.set(runtime.cacheKeyOf(url), file);
    this.#simulation.waitFor(file.loaded, about, file.addWaiter());
    return file;
  }

  play(file: SoundFile, settings: VoiceSettings, where: SceneNode | Numbers | null, fade = 0): Voice | null {
    if (!hasAudio() || file.hasFailed || !(settings.loop || isAudible())) return null;
    this.#syncPause();
    const oneShots = settings.loop ? [] : [...this.#voices].filter((each) => !each.settings.loop);
    if (oneShots.length >= maxVoices) oneShots[0].stop();
    const voice = new Voice(file, settings, fade, settings.loop);
    if (where && 'length' in where) voice.position = where;
    else voice.node = where;
    this.#voices.add(voice);
    voice.onEnd.push(() => this.#voices.delete(voice), file.addWaiter());
    voice.spatialize(this.#listenerMatrix());
    if (settings.loop && this.#isPaused) voice.setPaused(true);
    voice.start();
    return voice;
  }

  playMusic(
    url: URL | null,
    { fade, volume, loop, pauses }: { fade: number; volume: number; loop: boolean; pauses: boolean },
  ): void {
    if (!hasAudio()) return;
    if (music && (music.voice.hasEnded || music.voice.file.href !== url?.href)) {
      music.voice.stop(fade);
      music = null;
    }
    if (!url) return;
    let voice = music?.voice;
    if (!voice) {
      voice = new Voice(this.file(url), { volume, pitch: 1, loop, group: 'music', near: 1, range: null }, fade, true);
      voice.onEnd.push(voice.file.addWaiter());
      voice.start();
    }
    music = { voice, pausesWith: pauses ? this : null };
    voice.settings.volume = volume;
    voice.applySettings();
    voice.setPaused(pauses && this.#simulation.paused);
  }

  step(): void {
    if (this.autoplays.size === 0) return;
    for (const source of this.autoplays) source.play();
    this.autoplays.clear();
  }

  frame(): void {
    this.#syncPause();
    if (this.#voices.size === 0) return;
    const listenerMatrix = this.#listenerMatrix();
    for (const voice of this.#voices) voice.spatialize(listenerMatrix);
  }

  end(): void {
    for (const voice of this.#voices) voice.stop();
    this.#files.clear();
    if (music?.pausesWith !== this) return;
    music.pausesWith = null;
    music.voice.setPaused(false);
  }

  #listenerMatrix(): number[] | null {
    return this.#simulation.scene.activeCamera?.worldMatrix ?? null;
  }

  #syncPause(): void {
    const { paused } = this.#simulation;
    if (paused === this.#isPaused) return;
    this.#isPaused = paused;
    for (const voice of this.#voices) voice.setPaused(paused);
    if (music?.pausesWith === this) music.voice.setPaused(paused);
  }
}
