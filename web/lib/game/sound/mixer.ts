// The page's one AudioContext and its volume groups (buses). Browsers warn of one made before a user gesture.
import { checkValue } from '../../systems/index.js';

/**
 * The audio mixer: a volume for each group (bus) of sounds. The page has one, {@link mixer}.
 * @public
 */
export interface Mixer {
  /** Mutes everything, without changing the volumes. */
  muted: boolean;
  /** Whether the browser's autoplay policy has allowed sound yet. */
  readonly started: boolean;
  /** The master Web Audio node, to connect an analyser or a recorder to. It is null until started. */
  readonly output: AudioNode | null;
  /** A group's volume: 1 by default. The `master` group scales all the others. */
  volume(group?: string): number;
  /** Sets a group's volume: 0 is silent, and 1 leaves sounds unchanged. */
  setVolume(group: string, volume: number): void;
}

/** Seconds. A faster change of gain makes an audible click. */
export const rampTime = 0.015;
/** Milliseconds that a context is given to start running. */
const resumeTimeout = 1000;

const volumes = new Map<string, number>();
const groups = new Map<string, GainNode>();
/** Loops and music that will start once there is a context. */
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
  // In the capture phase, so that the handler of the very first click can play a sound.
  for (const type of ['mousedown', 'pointerup', 'touchend', 'keydown']) addEventListener(type, onGesture, true);
  document.addEventListener('visibilitychange', onVisibilityChange);
}

/** Null until the browser allows one. It is created lazily, so a page without sound has none. */
export function audioContext(): AudioContext | null {
  isWanted = true;
  if (context || !hasAudio() || !(hadGesture || navigator.userActivation?.hasBeenActive)) return context;
  context = new AudioContext();
  onVisibilityChange();
  for (const start of [...awaitingStart]) start();
  return context;
}

/** Whether the context can play at once. Sounds started on a suspended one would all burst out when it resumed. */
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
