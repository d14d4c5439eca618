// The page's one AudioContext, and the volume groups in it. A context that is made before a gesture makes the browser warn.
import { checkValue } from '../../systems/index.js';

/**
 * The volumes of all of the page's sound. There is one: {@link mixer}.
 * @public
 */
export interface Mixer {
  /** Silences everything, and keeps the volumes. */
  muted: boolean;
  /** Whether the browser has allowed sound yet. */
  readonly started: boolean;
  /** The last node before the speakers, for an analyser or a recorder. It is null until started. */
  readonly output: AudioNode | null;
  /** A group's volume: 1 by default. `master` is over all the others. */
  volume(group?: string): number;
  /** 0 is silent, and 1 leaves sounds as they are. */
  setVolume(group: string, volume: number): void;
}

/** Seconds. A change of volume that is any quicker clicks. */
export const rampTime = 0.015;
/** Milliseconds that a context is given to start running. */
const resumeTimeout = 1000;

const volumes = new Map<string, number>();
const groups = new Map<string, GainNode>();
/** Loops and music, until there is a context. */
export const awaitingStart = new Set<() => void>();
let context: AudioContext | null = null;
let isMuted = false;
let isWanted = false;
let hadGesture = false;
let lastWoken = 0;

export const hasAudio = (): boolean => 'AudioContext' in globalThis && 'document' in globalThis;

const gainOf = (group: string): number => (group === 'master' && isMuted ? 0 : (volumes.get(group) ?? 1));

function applyVolume(group: string): void {
  if (context) groups.get(group)?.gain.setTargetAtTime(gainOf(group), context.currentTime, rampTime);
}

function onVisibilityChange(): void {
  lastWoken = performance.now();
  // Either fails only if the device has gone.
  (document.hidden ? context?.suspend() : context?.resume())?.catch(() => {});
}

function onGesture(event: Event): void {
  // Escape and the start of a touch are not gestures to a browser.
  if (!event.isTrusted || navigator.userActivation?.hasBeenActive === false) return;
  hadGesture = true;
  if (isWanted && audioContext()?.state !== 'running') onVisibilityChange();
}

export function awaitGesture(): void {
  if (!hasAudio()) return;
  // They are caught on their way down, so that the very handler of the first click can play a sound.
  for (const type of ['mousedown', 'pointerup', 'touchend', 'keydown']) addEventListener(type, onGesture, true);
  document.addEventListener('visibilitychange', onVisibilityChange);
}

/** It is null until the browser allows one. A page that never asks has none. */
export function audioContext(): AudioContext | null {
  isWanted = true;
  if (context || !hasAudio() || !(hadGesture || navigator.userActivation?.hasBeenActive)) return context;
  context = new AudioContext();
  onVisibilityChange();
  for (const start of [...awaitingStart]) start();
  return context;
}

/** Whether a sound that starts now is heard now. Otherwise it would lie in wait, and come out with all the others. */
export function isAudible(): boolean {
  const state = audioContext()?.state;
  return (
    state !== undefined && !document.hidden && (state === 'running' || performance.now() - lastWoken < resumeTimeout)
  );
}

export function groupNode(audio: AudioContext, group: string): GainNode {
  let node = groups.get(group);
  if (!node) {
    node = new GainNode(audio, { gain: gainOf(group) });
    node.connect(group === 'master' ? audio.destination : groupNode(audio, 'master'));
    groups.set(group, node);
  }
  return node;
}

const checkGroup = (group: unknown) => checkValue('A group', { type: 'text' }, group) as string;

/**
 * The page's volume groups.
 * @public
 */
export const mixer: Mixer = {
  get muted() {
    return isMuted;
  },
  set muted(muted) {
    isMuted = checkValue('muted', { type: 'flag' }, muted) as boolean;
    applyVolume('master');
  },
  get started() {
    return audioContext() !== null;
  },
  get output() {
    const audio = audioContext();
    return audio && groupNode(audio, 'master');
  },
  volume: (group = 'master') => volumes.get(checkGroup(group)) ?? 1,
  setVolume(group, volume) {
    volumes.set(checkGroup(group), checkValue('A volume', { type: 'number', min: 0 }, volume) as number);
    applyVolume(group);
  },
};
