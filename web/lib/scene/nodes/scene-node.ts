import { Animatable } from '../../animation/animatable.js';
import { encodeOptions } from '../../animation/encoding.js';
import { requireAnimation } from '../../animation/start.js';
import { FwglError, wrongValue } from '../../errors.js';
import { wrapTree } from '../../graph/container.js';
import { collectWhenUnreachable } from '../../graph/garbage.js';
import { checkAlive, extrasOf, GraphNode, isScene, registerKind } from '../../graph/graph-node.js';
import { dataAccessor } from '../../graph/node-data.js';
import { listen, noteInteractive } from '../../graph/node-listeners.js';
import { flushReferences, runCopy } from '../../graph/plugins.js';
import { type ClassProperties, defineProperties, spread } from '../../graph/property.js';
import { referencesTo } from '../../graph/references.js';
import { type NodeKind, properties } from '../../graph/schema.generated.js';
import { engine, hot, native } from '../../native/engine.js';
import { type LiveSource, livePoint } from '../../values/live.js';
import { applyOptions, checkOptions } from '../../values/options.js';
import { numbersIn, type Point4D, type PointLike, toTriple, tripleFrom } from '../../values/point.js';
import { guardMethod, guardMethods } from './method-guards.js';
import type { NodeEvent, NodeEventName } from './node-events.js';

/**
 * Options that every node's constructor takes.
 * @public
 */
export interface NodeOptions {
  /** A name for `find` to search by. It need not be unique. */
  id?: string;
  /** The local position, in the parent's space. */
  position?: PointLike;
  /** Euler angles in degrees, about x, then y, then z. */
  rotation?: PointLike;
  /** A scale factor for each local axis, or one for all three: 1 by default. */
  scale?: number | PointLike;
  /** The local rotation as a quaternion, `[x, y, z, w]`, in place of `rotation`. */
  quaternion?: ArrayLike<number> | { x: number; y: number; z: number; w: number };
  /** The local matrix, as 16 numbers in column-major order. `position`, `rotation` and `scale` then change it. */
  matrix?: ArrayLike<number>;
}

/**
 * Options for {@link SceneNode.reach}.
 * @public
 */
export interface ReachOptions {
  // engine/schema/animation.ts gives the members.
}

/**
 * An attribute that refers to a node, such as a hinge's `to` or an animation track's `target`.
 * @public
 */
export interface NodeReference {
  /** The element's name in a scene file, such as `hinge`. */
  element: string;
  /** The attribute's name in a scene file, such as `to`. */
  attribute: string;
  /** The node that it refers to. */
  target: SceneNode;
}

const vectors = ['position', 'rotation', 'scaling'] as const;

/** The position, rotation or scale behind a live point. */
class TransformSource implements LiveSource {
  readonly #node: SceneNode;
  readonly #vector: number;

  constructor(node: SceneNode, vector: number) {
    this.#node = node;
    this.#vector = vector;
  }

  get(axis: number): number {
    const value = hot._getComponent(this.#node._handle, this.#vector, axis);
    if (Number.isNaN(value)) throw engine.takeError();
    return value;
  }

  set(axis: number, value: number): void {
    if (!hot._setComponent(this.#node._handle, this.#vector, axis, value)) throw engine.takeError();
  }

  setAll(values: number[]): void {
    this.#node[vectors[this.#vector]] = values;
  }
}

function matrixOf(node: GraphNode, inWorld: boolean): number[] {
  native.getMatrix(node._handle, Number(inWorld));
  const m = engine.scratch;
  // Array.from is ten times slower on a typed array.
  return [m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]];
}

function convertPoint(node: GraphNode, point: unknown, toLocal: boolean): [number, number, number] {
  engine.scratch.set(toTriple('The point', point));
  native.convertPoint(node._handle, Number(toLocal));
  const [x, y, z] = engine.scratch;
  return [x, y, z];
}

/** Finishes a constructor. If that fails, no node is left behind. */
export function finishConstruction(node: { dispose(): void }, work: () => void): void {
  try {
    work();
  } catch (error) {
    node.dispose();
    throw error;
  }
}

/**
 * A node of the scene graph, with a transform and children. Used by itself, it is a group. Its local matrix is
 * T Rz Ry Rx S (scale, then rotate about x, y and z, then translate), whatever the order of calls.
 * @public
 */
export class SceneNode extends Animatable<SceneNode> {
  /** @internal */
  static readonly _kind: number = registerKind('group', this);
  /** @internal */
  static readonly _options: readonly string[] = [];

  /** @param options - Its options, or just its id. */
  constructor(options?: NodeOptions | string) {
    super(native.createNode(new.target._kind));
    if (options !== undefined) {
      const names = new.target._options;
      finishConstruction(this, () =>
        applyOptions(this, typeof options === 'string' ? { id: options } : options, names),
      );
    }
    collectWhenUnreachable(this);
  }

  /**
   * A name for {@link NodeContainer.find} to search by. It is empty by default, and need not be unique. References to
   * the node follow it when it is renamed.
   */
  get id(): string {
    native.getId(this._handle);
    return engine.receive().text();
  }

  set id(id: string) {
    if (typeof id !== 'string') throw wrongValue('id', 'a string', id);
    flushReferences();
    engine.sendText(id);
    native.setId(this._handle);
  }

  /** Its parent. It is null for a direct child of a scene, and for a node that has not been added. */
  get parentNode(): SceneNode | null {
    checkAlive(this);
    return this._parent && !isScene(this._parent) ? (this._parent as SceneNode) : null;
  }

  /** The local position, in the parent's space. Returns a live view. */
  get position(): Point4D {
    const extras = extrasOf(this);
    extras.position ??= livePoint(new TransformSource(this, 0));
    return extras.position;
  }

  set position(point: PointLike) {
    this.setPosition(point);
  }

  /** Euler angles in degrees, about x, then y, then z. They read back as they were set. Returns a live view. */
  get rotation(): Point4D {
    const extras = extrasOf(this);
    extras.rotation ??= livePoint(new TransformSource(this, 1));
    return extras.rotation;
  }

  set rotation(degrees: PointLike) {
    this.setRotation(degrees);
  }

  /** The local scale. A negative factor mirrors. Returns a live view. */
  get scaling(): Point4D {
    const extras = extrasOf(this);
    extras.scaling ??= livePoint(new TransformSource(this, 2));
    return extras.scaling;
  }

  set scaling(factors: number | PointLike) {
    this.setScale(factors);
  }

  /** The local rotation as a quaternion, `[x, y, z, w]`. Returns a copy. */
  get quaternion(): [number, number, number, number] {
    native.getQuaternion(this._handle);
    const [x, y, z, w] = engine.scratch;
    return [x, y, z, w];
  }

  set quaternion(rotation: ArrayLike<number> | { x: number; y: number; z: number; w: number }) {
    const numbers = numbersIn(rotation, 'xyzw');
    if (numbers.length !== 4) throw wrongValue('quaternion', 'four numbers, [x, y, z, w]', rotation);
    native.setQuaternion(this._handle, numbers[0], numbers[1], numbers[2], numbers[3]);
  }

  /** The local matrix, from local space to the parent's: 16 numbers in column-major order. Returns a copy. */
  get matrix(): number[] {
    return matrixOf(this, false);
  }

  set matrix(matrix: ArrayLike<number>) {
    this.setMatrix(matrix);
  }

  /** The world matrix, from local space to world space: 16 numbers in column-major order. Returns a copy. */
  get worldMatrix(): number[] {
    return matrixOf(this, true);
  }

  /** Its position in world space. Returns a copy. */
  get worldPosition(): [number, number, number] {
    return this.toWorld([0, 0, 0]);
  }

  set worldPosition(point: PointLike) {
    this.position = this._parent ? convertPoint(this._parent, point, true) : point;
  }

  /** Its rotation in world space, as a quaternion. Returns a copy. */
  get worldQuaternion(): [number, number, number, number] {
    native.getWorldOrientation(this._handle);
    const [x, y, z, w] = engine.scratch;
    return [x, y, z, w];
  }

  /** The way that it faces, as a unit vector in world space: its +Z, or a camera's or a light's -Z. Returns a copy. */
  get forward(): [number, number, number] {
    native.getWorldOrientation(this._handle);
    const [, , , , x, y, z] = engine.scratch;
    return [x, y, z];
  }

  /** Converts a point from its local space, in which its children's positions are, to world space. */
  toWorld(point: PointLike): [number, number, number] {
    return convertPoint(this, point, false);
  }

  /** Converts a point from world space to its local space. It throws if the node is scaled to 0. */
  toLocal(point: PointLike): [number, number, number] {
    return convertPoint(this, point, true);
  }

  /** Removes it from its parent, if it has one. It can be added again later. */
  remove(): this;
  remove(child?: unknown): this {
    if (child instanceof GraphNode)
      throw new FwglError('INVALID_ARGUMENT', 'remove() removes the node itself. For a child, call child.remove().');
    checkAlive(this);
    (this._parent as SceneNode | null)?.removeObject(this);
    return this;
  }

  /**
   * Calls `listener` when the mouse, a finger or the keyboard acts on it or a descendant. A press that turns into a
   * drag is no click. Other objects hide it from the pointer, unless they are not `pickable`.
   * @returns A function that removes the listener.
   */
  on(event: NodeEventName, listener: (event: NodeEvent) => void): () => void {
    return listen(this, event, listener, ['keydown']);
  }

  // The next six are what games call most, so each has its own direct call for three plain numbers.

  /** Sets its position, in the parent's space. */
  setPosition(x: number, y: number, z: number): this;
  /** The same, with a point. */
  setPosition(point: PointLike): this;
  setPosition(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.setPosition(...tripleFrom('A position', x, y, z));
    if (!hot._setNodePosition(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Sets its rotation as Euler angles in degrees, about x, then y, then z. */
  setRotation(x: number, y: number, z: number): this;
  /** The same, with the three angles together. */
  setRotation(degrees: PointLike): this;
  setRotation(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.setRotation(...tripleFrom('A rotation', x, y, z));
    if (!hot._setNodeRotation(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Sets its scale along each local axis. */
  setScale(x: number, y: number, z: number): this;
  /** The same, with one factor for all three, or the three together. */
  setScale(factors: number | PointLike): this;
  setScale(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.setScale(...factorsFrom(x, y, z));
    if (!hot._setNodeScale(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Moves it along its parent's axes. */
  translate(x: number, y: number, z: number): this;
  /** The same, with the three distances together. */
  translate(offset: PointLike): this;
  translate(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.translate(...tripleFrom('A translation', x, y, z));
    if (!hot._translateNode(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Rotates it about its local axes, in degrees. */
  rotate(x: number, y: number, z: number): this;
  /** The same, with the three angles together. */
  rotate(degrees: PointLike): this;
  rotate(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.rotate(...tripleFrom('A rotation', x, y, z));
    if (!hot._rotateNode(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Multiplies its scale. */
  scale(x: number, y: number, z: number): this;
  /** The same, with one factor for all three, or the three together. */
  scale(factors: number | PointLike): this;
  scale(x: number | PointLike, y?: number, z?: number): this {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
      return this.scale(...factorsFrom(x, y, z));
    if (!hot._scaleNode(this._handle, x, y, z)) throw engine.takeError();
    return this;
  }

  /** Rotates it so that its +Z faces a point in world space. A camera or a light takes the point as its target. */
  lookAt(x: number, y: number, z: number): this;
  /** The same, with a point. */
  lookAt(point: PointLike): this;
  lookAt(x: number | PointLike, y?: number, z?: number): this {
    native.lookAt(this._handle, ...tripleFrom("lookAt's point", x, y, z));
    return this;
  }

  /** Sets its local matrix from 16 numbers in column-major order. Any shear is kept. */
  setMatrix(matrix: ArrayLike<number>): this {
    const numbers = numbersIn(matrix, '');
    if (numbers.length !== 16) throw wrongValue('A matrix', '16 numbers', matrix);
    engine.scratch.set(numbers);
    native.setMatrix(this._handle);
    return this;
  }

  /**
   * Inverse kinematics (IK): bends the joints above it, within their limits, to bring it to a point in world space or
   * to another node.
   * @returns The remaining distance, which is about 0 if the goal was reached.
   */
  reach(goal: PointLike | SceneNode, options: ReachOptions = {}): number {
    checkOptions(options, ['from', 'tip']);
    const point = goal instanceof GraphNode ? goal.worldMatrix.slice(12, 15) : toTriple("reach's goal", goal);
    requireAnimation();
    engine.sendText(encodeOptions('reach', { ...options, point }));
    return native.reach(this._handle);
  }

  /**
   * The references to it or its descendants from outside (hinges, animation tracks, camera textures and so on), which
   * disposing it would break. Returns a new array.
   */
  findReferences(): NodeReference[] {
    return referencesTo(this) as NodeReference[];
  }

  /**
   * A deep copy of it and its descendants, with no parent. Meshes, materials, textures and clips are shared. The copy
   * is in its rest pose, not the one that `play` has reached, and has its own bones and controller. References between
   * the copied nodes point at the copies.
   */
  clone(): this {
    return runCopy(this, () => wrapTree(native.cloneNode(this._handle)));
  }
}

type NodeClass = (abstract new (...args: never[]) => SceneNode) & Pick<typeof SceneNode, 'prototype' | '_options'>;

/** Gives a class its properties from the schema. Its constructor sets its base's options, then `own`, then these. */
export function defineOptions(type: NodeClass, described: ClassProperties, own: string[] = []): void {
  Object.assign(type, { _options: [...new Set([...type._options, ...own, ...defineProperties(type, described)])] });
}

/** Makes a class stand for the nodes of a kind, with the properties and options of `defineOptions`. */
export function defineNode(type: NodeClass, kind: NodeKind, described?: ClassProperties, own?: string[]): void {
  Object.assign(type, { _kind: registerKind(kind, type) });
  if (described) defineOptions(type, described, own);
}

defineOptions(SceneNode, properties.SceneNode, ['id', 'matrix', 'position', 'rotation', 'quaternion', 'scale']);
Object.defineProperty(SceneNode.prototype, 'data', dataAccessor);
for (const name of ['cursor', 'alt']) {
  const { set } = Object.getOwnPropertyDescriptor(SceneNode.prototype, name) as PropertyDescriptor;
  Object.defineProperty(SceneNode.prototype, name, {
    set(value) {
      set?.call(this, value);
      noteInteractive(this);
    },
  });
}

// In three.js `node.scale` is a vector. Here `node.scale.x = 2` would quietly do nothing.
for (const name of ['x', 'y', 'z', 'set', 'setScalar']) {
  const refuse = () => {
    throw new FwglError('INVALID_ARGUMENT', 'scale is a method: call scale(2) or setScale(x, y, z), or set scaling.x.');
  };
  Object.defineProperty(SceneNode.prototype.scale, name, { get: refuse, set: refuse });
}

guardMethods(SceneNode);
// Assigning to `scale` sets the scale, as the constructor's option does.
guardMethod(SceneNode.prototype, 'scale', (node: SceneNode, factors: number | PointLike) => {
  // `node.scale *= 2` gives NaN and `node.scale += 1` a string, since they read the method.
  if (Number.isNaN(factors) || typeof factors === 'string')
    throw wrongValue('scale', 'a number or three. To read it use scaling, and to multiply it call scale(2)', factors);
  node.setScale(factors);
});

function factorsFrom(x: unknown, y: unknown, z: unknown): [number, number, number] {
  return y === undefined && z === undefined ? toTriple('A scale', spread(x, 3)) : toTriple('A scale', [x, y, z]);
}
