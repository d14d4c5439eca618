import { WrapperCache } from '../assets/wrapper-cache.js';
import { reportLater, wrongValue } from '../errors.js';
import { type GraphNode, isInScene } from '../graph/graph-node.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native, onEngineLost } from '../native/engine.js';
import { hasAnimation } from './start.js';

/** In the order of engine/animation/player.hpp. */
const fields = ['time', 'speed', 'weight', 'loop', 'paused', 'duration', 'playing', 'stop', 'rootMotion'] as const;
type Field = (typeof fields)[number];
type Listener = (detail: string) => void;

const players = new WrapperCache<Player>(
  (handle) => native.retainPlayer(handle),
  (handle) => hasAnimation() && native.releasePlayer(handle),
);

onEngineLost(() => {
  for (const player of players.all) player._finish?.();
});

/** A node keeps its players alive while they play and have listeners, and they are collected with it. */
const listenedTo = new WeakMap<object, Set<Player>>();

export function playerOf<T extends Player>(handle: Handle, type: { prototype: T }, owner: GraphNode): T {
  return Object.assign(players.of(handle, type.prototype) as T, { _owner: owner, _wasInScene: isInScene(owner) });
}

export function findPlayer(handle: Handle): Player | undefined {
  return players.find(handle);
}

export function sendName(what: string, name: unknown): void {
  if (typeof name !== 'string') throw wrongValue(what, 'a name', name);
  engine.sendText(name);
}

function get(player: Player, field: Field): number {
  return native.getPlayerField(player._handle, fields.indexOf(field));
}

function set(player: Player, field: Field, value: unknown, type = 'number'): void {
  if (typeof value !== type) throw wrongValue(field === 'stop' ? 'fade' : field, `a ${type}`, value);
  native.setPlayerField(player._handle, fields.indexOf(field), Number(value));
  updateRetention(player);
  dispatchEvents();
}

function updateRetention(player: Player): void {
  const kept = listenedTo.get(player._owner) ?? new Set();
  listenedTo.set(player._owner, kept);
  if (player._listeners && get(player, 'playing')) kept.add(player);
  else kept.delete(player);
}

/** Calls the listeners for queued events. The engine is between calls here, so they may call anything. */
export function dispatchEvents(): void {
  if (!hasAnimation() || !native.takeEvents()) return;
  const answer = engine.receive();
  for (const [handle, name, detail, time] of answer.rest(
    () => [answer.number(), answer.text(), answer.text(), answer.number()] as const,
  )) {
    const player = isRunning() && players.find(handle);
    if (!player) continue;
    updateRetention(player);
    for (const listener of [...(player._listeners?.get(name || time) ?? [])]) {
      try {
        listener(detail);
      } catch (error) {
        reportLater(error);
      }
    }
  }
}

/**
 * What a {@link Playback} and a {@link Controller} share.
 * @public
 */
export abstract class Player {
  /** @internal */
  declare readonly _handle: Handle;
  /** @internal */
  declare readonly _owner: GraphNode;
  /**
   * Whether its node was in a scene when this object was last returned to the program.
   * @internal
   */
  declare readonly _wasInScene: boolean;
  /**
   * Resolves `finished`, if that is being waited for.
   * @internal
   */
  declare _finish: (() => void) | undefined;
  /** @internal */
  declare _listeners: Map<string | number, Set<Listener>> | undefined;

  /** The playback rate, where 1 is normal speed. */
  get speed(): number {
    return get(this, 'speed');
  }

  set speed(value: number) {
    set(this, 'speed', value);
  }

  /** Its blend weight over the layers below, from 0 to 1. */
  get weight(): number {
    return get(this, 'weight');
  }

  set weight(value: number) {
    set(this, 'weight', value);
  }

  /** It holds its pose while this is true. */
  get paused(): boolean {
    return get(this, 'paused') === 1;
  }

  set paused(value: boolean) {
    set(this, 'paused', value, 'boolean');
  }

  /** False once it has ended or been stopped. */
  get playing(): boolean {
    return get(this, 'playing') === 1;
  }

  /** Whether it moves its node by root motion. For a controller, whether any of its states does. */
  get rootMotion(): boolean {
    return get(this, 'rootMotion') === 1;
  }

  /**
   * Stops it permanently. What a clip has animated returns to its rest value; an action's joints stay where they are.
   * Calling it twice is harmless.
   * @param fade - The seconds over which a clip fades out.
   */
  stop(fade = 0): void {
    set(this, 'stop', fade);
  }

  /**
   * Calls `listener` after each update that passes an event: one of a clip's own, `'end'`, `'loop'` or `'stop'`; a time
   * in seconds; or for a controller `'enter'`, which passes the state's name.
   * @returns A function that removes the listener.
   */
  on(event: string | number, listener: (state: string) => void): () => void {
    if (typeof listener !== 'function') throw wrongValue('The listener', 'a function', listener);
    const isTime = typeof event === 'number';
    sendName('The event', isTime ? '' : event || null);
    native.listenToPlayer(this._handle, isTime ? event : 0);
    this._listeners ??= new Map();
    const listeners = this._listeners.get(event) ?? new Set();
    this._listeners.set(event, listeners.add(listener));
    updateRetention(this);
    return () => void listeners.delete(listener);
  }
}

export function nameOf(player: Player, layer: unknown = ''): string {
  sendName('The layer', layer);
  native.getPlayerName(player._handle);
  return engine.receive().text();
}

/**
 * A clip or an action that is playing. It comes from {@link Animatable.play}.
 * @public
 */
export abstract class Playback extends Player {
  /** @internal */
  declare _finished: Promise<void> | undefined;

  /** The name of its clip or action. */
  get name(): string {
    return nameOf(this);
  }

  /** Its length in seconds, at speed 1. */
  get duration(): number {
    return get(this, 'duration');
  }

  /** The playhead, in seconds from its start. Setting it seeks immediately, even when it is paused or has ended. */
  get time(): number {
    return get(this, 'time');
  }

  set time(seconds: number) {
    set(this, 'time', seconds);
  }

  /** Whether it starts again at its end. */
  get loop(): boolean {
    return get(this, 'loop') === 1;
  }

  set loop(value: boolean) {
    set(this, 'loop', value, 'boolean');
  }

  /** Resolves when it has ended or been stopped, or its node has been disposed or taken out of its scene. */
  get finished(): Promise<void> {
    if (!this.playing || (this._wasInScene && !isInScene(this._owner))) return Promise.resolve();
    this._finished ??= new Promise((resolve) => {
      const finish = () => {
        for (const remove of removers) remove();
        this._finished = this._finish = undefined;
        resolve();
      };
      const removers = [this.on('end', finish), this.on('stop', finish)];
      this._finish = finish;
    });
    return this._finished;
  }
}
