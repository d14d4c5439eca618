import { FwglError, wrongValue } from '../errors.js';
import { NodeContainer } from '../graph/container.js';
import { checkAlive, type GraphNode, rootOf } from '../graph/graph-node.js';
import { addPlugin } from '../graph/plugins.js';
import { addWarnings } from '../graph/warnings.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Answer } from '../native/exchange.js';
import { isOptions } from '../values/options.js';
import { type Action, actionDeclarations } from './action.js';
import { Controller } from './controller.js';
import { encodeDeclaration } from './declaration.js';
import type {
  ActionOptions,
  AnimatedValue,
  Clip,
  ClipDefinition,
  ControllerDefinition,
  PlayOptions,
  TweenOptions,
} from './definitions.js';
import { dispatchEvents, Playback, playerOf, sendName } from './player.js';
import { followMove, resolveAllIn, resolveFinishedTweens } from './promises.js';
import { hasAnimation, requireAnimation } from './start.js';
import { cancelWaitingTweens, startTween } from './tween.js';

addPlugin({
  nodeMoved(node, oldParent) {
    if (hasAnimation()) followMove(node, oldParent ? rootOf(oldParent) : node);
  },
  beforeDispose: resolveAllIn,
  afterAnimation(scene) {
    resolveFinishedTweens(scene);
    dispatchEvents();
  },
});

/** A clip keeps its node alive. That is a hidden function, not a WeakMap's entry, so that it works through a Vue proxy. */
const sourceKey = Symbol('source');
type SourcedClip = Clip & { [sourceKey]?: () => { node: GraphNode; handle: Handle } };

/** The node whose clip it is. A plain object can only mean one of the node's own. */
function sourceOf(clip: SourcedClip, node: Animatable<GraphNode>): Handle {
  const source = clip[sourceKey]?.();
  if (source) return source.handle;
  const own = node.animations.find(({ name }) => name === clip.name);
  if (!own || clip.duration === undefined || clip.duration === own.duration) return node._handle;
  throw new FwglError(
    'INVALID_ARGUMENT',
    `This is a copy of a clip "${clip.name}" that is not the node's own. Give play the object that \`animations\` gave.`,
  );
}

/** @param source - The node whose clip the words name. */
function perform(node: GraphNode, words: string, source = node._handle): Handle {
  requireAnimation();
  engine.sendText(words);
  const player = source === node._handle ? native.perform(source) : native.playClipOf(node._handle, source);
  addWarnings(node, engine.receive().warnings());
  return player;
}

/** Listeners are told only once the new player has its object, since they may start others. */
function afterDispatch<T>(result: T): T {
  dispatchEvents();
  return result;
}

/** Empty while nothing is animated. */
function list<T>(node: GraphNode, ask: (node: Handle) => void, read: (answer: Answer) => T): T[] {
  checkAlive(node);
  if (!hasAnimation()) return [];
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
export class Animatable<Child extends GraphNode> extends NodeContainer<Child> {
  /** The clips that it can play: a model's own, and those that have been added. A copy. */
  get animations(): Clip[] {
    const handle = this._handle;
    const source = { value: () => ({ node: this, handle }) };
    return list(this, native.listClips, (answer) =>
      Object.defineProperty({ name: answer.text(), duration: answer.number() }, sourceKey, source),
    );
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
   * @param clip - By default, its first. One of another node's `animations` is bound to this node's bones by their names.
   */
  play(clip?: string | Clip, options?: PlayOptions): Playback;
  /** Starts a V-ART action on the joints in it, beside any others. Missing joints are warnings of the scene. */
  play(action: Action, options?: ActionOptions): Playback;
  play(what: string | Clip | Action = '', options: PlayOptions | ActionOptions = {}): Playback {
    const action = actionDeclarations.get(what as Action);
    const clip = typeof what === 'string' ? what : what?.name;
    if (typeof clip !== 'string') throw wrongValue("play's argument", "a clip's name or an action", what);
    const words = encodeDeclaration('play', withOptions(options, action ? {} : { clip }), action);
    const source = action || typeof what === 'string' ? this._handle : sourceOf(what as Clip, this);
    return afterDispatch(playerOf(perform(this, words, source), Playback, this));
  }

  /**
   * Stops its clips, actions, tweens and controller, but not those of the nodes in it.
   * @param fade - The seconds that clips take to let go.
   */
  stop(fade = 0): void {
    if (!(typeof fade === 'number' && fade >= 0 && fade <= 1e30))
      throw wrongValue('fade', 'a number of seconds from 0 to 1e30', fade);
    checkAlive(this);
    cancelWaitingTweens(this);
    if (hasAnimation()) native.stopPlayers(this._handle, fade);
    resolveFinishedTweens(this);
    dispatchEvents();
  }

  /**
   * Takes properties smoothly to new values: `cube.tween({ position: [0, 2, 0], color: 'red' }, 0.5)`. A later tween of a
   * property takes it over. It resolves when it has arrived, or been stopped or taken over, or when the node is disposed or
   * taken out of its scene.
   * @param values - By the names that a clip's tracks use.
   */
  tween(values: Record<string, AnimatedValue>, seconds = 1, options?: TweenOptions): Promise<void> {
    return startTween(this, values, seconds, options);
  }

  /** Gives it a clip to play, in place of any of that name. It is saved, and copies have it too. */
  addClip(clip: ClipDefinition): this {
    perform(this, encodeDeclaration('clip', clip));
    return this;
  }

  /** Gives it a controller, in place of any other, and starts it. It is saved, and each copy has its own. */
  setController(definition: ControllerDefinition): Controller;
  /** Takes its controller away. */
  setController(definition: null): null;
  setController(definition: ControllerDefinition | null): Controller | null {
    const player = perform(
      this,
      definition === null ? encodeDeclaration('noController', {}) : encodeDeclaration('controller', definition),
    );
    return afterDispatch(player ? playerOf(player, Controller, this) : null);
  }

  /** Sets the weight of a morph target, in every mesh in it that has one of this name or number. 1 is all of it. */
  setMorph(name: string | number, weight: number): this {
    if (typeof weight !== 'number') throw wrongValue("A morph's weight", 'a number', weight);
    requireAnimation();
    sendName('The morph target', typeof name === 'number' ? String(name) : name);
    native.setMorph(this._handle, weight);
    return this;
  }
}
