import { FwglError, wrongValue } from '../errors.js';
import { NodeContainer } from '../graph/container.js';
import { checkAlive, type GraphNode, rootOf } from '../graph/graph-node.js';
import { addPlugin } from '../graph/plugins.js';
import type { TweenValues } from '../graph/schema.generated.js';
import { addWarnings } from '../graph/warnings.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Answer } from '../native/exchange.js';
import { isOptions } from '../values/options.js';
import { type Action, encodedActions } from './action.js';
import { Controller } from './controller.js';
import type {
  ActionOptions,
  AddClipsOptions,
  Clip,
  ClipDefinition,
  ControllerDefinition,
  PlayOptions,
  TweenOptions,
} from './definitions.js';
import { encodeOptions } from './encoding.js';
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

/** A clip keeps its node alive through a hidden closure. Unlike a WeakMap entry, that works through a Vue proxy. */
const sourceKey = Symbol('source');
type SourcedClip = Clip & { [sourceKey]?: () => { node: GraphNode; handle: Handle } };

/** The node that a clip belongs to. A plain object, such as a copy, can only refer to one of `node`'s own clips. */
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

/** @param source - The node that owns the clips that the encoded element means. */
function perform(node: GraphNode, encoded: string, source = node._handle): Handle {
  requireAnimation();
  engine.sendText(encoded);
  const player = native.perform(node._handle, source);
  addWarnings(node, engine.receive().warnings());
  return player;
}

/** Dispatches events only once the new player has its JavaScript object, since listeners may start other players. */
function afterDispatch<T>(result: T): T {
  dispatchEvents();
  return result;
}

/** Reads a list from the engine. It is empty until animation has started. */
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
 * The animation methods that a {@link Scene} and a {@link SceneNode} share. {@link Scene.update} advances the animation
 * of everything in that scene.
 * @public
 */
export class Animatable<Child extends GraphNode> extends NodeContainer<Child> {
  /** The animation clips that it can play: a model's own, and those that have been added. Returns a copy. */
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

  /** Its animation state machine. It is null unless one has been set, in code or in a file. */
  get controller(): Controller | null {
    const ask = (node: Handle) => native.listPlayers(node, 1);
    return list(this, ask, (answer) => playerOf(answer.number(), Controller, this))[0] ?? null;
  }

  /**
   * The weight of each morph target (blend shape) in it and its descendants, by name, or by index where it has no name.
   * A frozen copy.
   */
  get morphs(): Readonly<Record<string, number>> {
    const weights = list(this, native.listMorphs, (answer) => [answer.text(), answer.number()]);
    return Object.freeze(Object.fromEntries(weights));
  }

  /**
   * Plays a clip, looping, in place of the one that was playing. If that clip is already playing it continues, unless a
   * `time` is given.
   * @param clip - By default, its first. A clip from another node's `animations` is retargeted, as by `addClips`.
   */
  play(clip?: string | Clip, options?: PlayOptions): Playback;
  /** Plays a V-ART action on the joints below it, alongside any others. Missing joints are warnings of the scene. */
  play(action: Action, options?: ActionOptions): Playback;
  play(what: string | Clip | Action = '', options: PlayOptions | ActionOptions = {}): Playback {
    const action = encodedActions.get(what as Action);
    const clip = typeof what === 'string' ? what : what?.name;
    if (typeof clip !== 'string') throw wrongValue("play's argument", "a clip's name or an action", what);
    const encoded = encodeOptions('play', withOptions(options, action ? {} : { clip }), action);
    const source = action || typeof what === 'string' ? this._handle : sourceOf(what as Clip, this);
    return afterDispatch(playerOf(perform(this, encoded, source), Playback, this));
  }

  /**
   * Stops its clips, actions, tweens and controller, but not those of its descendants.
   * @param fade - The seconds over which clips fade out.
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
   * Tweens properties smoothly to new values: `cube.tween({ position: [0, 2, 0], color: 'red' }, 0.5)`. A later tween
   * of the same property takes over. The promise resolves when the tween has finished, been stopped or been taken over,
   * or when the node is disposed or removed from its scene.
   * @param values - The final values, by the property names that a clip's tracks use.
   */
  tween(values: TweenValues, seconds = 1, options?: TweenOptions): Promise<void> {
    return startTween(this, values, seconds, options);
  }

  /** Adds a keyframe clip, replacing any of that name. It is saved with the node, and clones have it too. */
  addClip(clip: ClipDefinition): this {
    perform(this, encodeOptions('clip', clip));
    return this;
  }

  /**
   * Adds another model's clips, replacing any of the same names. Bones are matched by name, and clips are retargeted
   * between humanoids. They are saved and cloned with this node, so the source may then be disposed.
   */
  addClips(source: Animatable<GraphNode>, options: AddClipsOptions = {}): this {
    if (!(source instanceof Animatable)) throw wrongValue('source', 'a loaded model', source);
    perform(this, encodeOptions('clips', options), source._handle);
    return this;
  }

  /**
   * Gives it an animation state machine, replacing any other, and starts it. It is saved, and each clone has its own.
   */
  setController(definition: ControllerDefinition): Controller;
  /** Removes its controller. */
  setController(definition: null): null;
  setController(definition: ControllerDefinition | null): Controller | null {
    const player = perform(
      this,
      definition === null ? encodeOptions('noController', {}) : encodeOptions('controller', definition),
    );
    return afterDispatch(player ? playerOf(player, Controller, this) : null);
  }

  /**
   * Sets the weight of a morph target, in every mesh in its subtree that has one of this name or index. 1 is full
   * strength.
   */
  setMorph(name: string | number, weight: number): this {
    if (typeof weight !== 'number') throw wrongValue("A morph's weight", 'a number', weight);
    requireAnimation();
    sendName('The morph target', typeof name === 'number' ? String(name) : name);
    native.setMorph(this._handle, weight);
    return this;
  }
}
