import { type Action, wordsOfActions } from '../animation/action.js';
import { Controller } from '../animation/controller.js';
import type {
  ActionOptions,
  AnimatedValue,
  Clip,
  ClipDefinition,
  ControllerDefinition,
  PlayOptions,
  TweenOptions,
} from '../animation/definitions.js';
import { announce, Playback, playerOf, sendName } from '../animation/player.js';
import { hasBegun, isAtHand, loadAnimation, needAnimation } from '../animation/start.js';
import { wordsOf } from '../animation/words.js';
import { wrongValue } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Answer } from '../native/exchange.js';
import { Branch, checkAlive } from './branch.js';
import { isOptions } from './options.js';
import { carryWarnings } from './scene-state.js';

/** Nodes whose tweens wait for the download. `stop` takes a node out. */
const waiting = new WeakMap<Branch, object>();

function perform(node: Branch, words: string): Handle {
  needAnimation();
  engine.sendText(words);
  const player = native.perform(node._handle);
  carryWarnings(node, engine.receive().warnings());
  return player;
}

/** Listeners are told only once the new player has its object, since they may start others. */
function announced<T>(result: T): T {
  announce();
  return result;
}

/** Empty while nothing is animated. */
function list<T>(node: Branch, ask: (node: Handle) => void, read: (answer: Answer) => T): T[] {
  checkAlive(node);
  if (!hasBegun()) return [];
  ask(node._handle);
  const answer = engine.receive();
  return answer.rest(() => read(answer));
}

function withOptions(options: unknown, more: object): unknown {
  return isOptions(options) ? { ...options, ...more } : options;
}

/**
 * What a {@link Scene} and a {@link SceneNode} have in common: they can be animated. Time passes in {@link Scene.update},
 * for whatever is in that scene.
 * @public
 */
export class Animatable extends Branch {
  /** The clips that it can play: a model's own, and those that have been added. A copy. */
  get animations(): Clip[] {
    return list(this, native.listClips, (answer) => ({ name: answer.text(), duration: answer.number() }));
  }

  /** Its clips and actions that have been started and not stopped, as a new array. */
  get playbacks(): Playback[] {
    const ask = (node: Handle) => native.listPlayers(node, 0);
    return list(this, ask, (answer) => playerOf(answer.number(), Playback, this));
  }

  /** Null unless it has been given one, in code or in a file. */
  get controller(): Controller | null {
    const ask = (node: Handle) => native.listPlayers(node, 1);
    return list(this, ask, (answer) => playerOf(answer.number(), Controller, this))[0] ?? null;
  }

  /** The weight of each morph target in it, by name, or by number where it has none. A frozen copy. */
  get morphs(): Readonly<Record<string, number>> {
    const weights = list(this, native.listMorphs, (answer) => [answer.text(), answer.number()]);
    return Object.freeze(Object.fromEntries(weights));
  }

  /**
   * Starts a clip, looping, in place of the one that was playing. If it is playing already it goes on, unless a time is given.
   * @param clip - By default, its first.
   */
  play(clip?: string | Clip, options?: PlayOptions): Playback;
  /** Starts a V-ART action on the joints in it, beside any others. Missing joints are warnings of the scene. */
  play(action: Action, options?: ActionOptions): Playback;
  play(what: string | Clip | Action = '', options: PlayOptions | ActionOptions = {}): Playback {
    const action = wordsOfActions.get(what as Action);
    const clip = typeof what === 'string' ? what : what?.name;
    if (typeof clip !== 'string') throw wrongValue("play's argument", "a clip's name or an action", what);
    const words = wordsOf('play', withOptions(options, action ? {} : { clip }), action);
    return announced(playerOf(perform(this, words), Playback, this));
  }

  /**
   * Stops its clips, actions, tweens and controller, but not those of the nodes in it.
   * @param fade - The seconds that clips take to let go.
   */
  stop(fade = 0): void {
    if (!(typeof fade === 'number' && fade >= 0 && fade < 1e30)) throw wrongValue('fade', 'a number of seconds', fade);
    checkAlive(this);
    waiting.delete(this);
    if (hasBegun()) native.stopPlayers(this._handle, fade);
    announce();
  }

  /**
   * Takes properties smoothly to new values: `cube.tween({ position: [0, 2, 0], color: 'red' }, 0.5)`. A later tween of a
   * property takes it over. It resolves when it has arrived, or been stopped or taken over.
   * @param values - By the names that a clip's tracks use.
   */
  async tween(values: Record<string, AnimatedValue>, seconds = 1, options: TweenOptions = {}): Promise<void> {
    checkAlive(this);
    const words = wordsOf('tween', withOptions(options, { seconds }), wordsOf('to', values));
    if (!isAtHand()) {
      const turn = waiting.get(this) ?? {};
      waiting.set(this, turn);
      await loadAnimation();
      if (waiting.get(this) !== turn || this.disposed) return;
    }
    return announced(playerOf(perform(this, words), Playback, this).finished);
  }

  /** Gives it a clip to play, in place of any of that name. It is saved, and copies have it too. */
  addClip(clip: ClipDefinition): this {
    perform(this, wordsOf('clip', clip));
    return this;
  }

  /** Gives it a controller, in place of any other, and starts it. It is saved, and each copy has its own. */
  setController(definition: ControllerDefinition): Controller;
  /** Takes its controller away. */
  setController(definition: null): null;
  setController(definition: ControllerDefinition | null): Controller | null {
    const player = perform(this, definition === null ? wordsOf('noController', {}) : wordsOf('controller', definition));
    return announced(player ? playerOf(player, Controller, this) : null);
  }

  /** Sets the weight of a morph target, in every mesh in it that has one of this name or number. 1 is all of it. */
  setMorph(name: string | number, weight: number): this {
    if (typeof weight !== 'number') throw wrongValue("A morph's weight", 'a number', weight);
    needAnimation();
    sendName('The morph target', typeof name === 'number' ? String(name) : name);
    native.setMorph(this._handle, weight);
    return this;
  }
}
