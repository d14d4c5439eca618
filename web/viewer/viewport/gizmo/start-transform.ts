import { Camera, Joint, Light, type SceneNode } from 'fwgl';
import {
  carryBack,
  carryPoint,
  cross,
  dot,
  identity,
  inTurn,
  lengthOf,
  minus,
  plus,
  powerOfTenBelow,
  quaternionAbout,
  roundTo,
  turned,
  unit,
  type Vector,
  worldAxes,
} from '../../model/vectors.js';

/** Less than this is the noise of the engine's single-precision rotations. */
const epsilon = 1e-6;

/** Only what has changed is rounded, so that a drag along x leaves y and z as their author typed them. */
function shifted(start: Vector, offset: Vector, precision: number): number[] {
  const least = lengthOf(offset) * epsilon;
  return start.map((value, i) => (Math.abs(offset[i]) > least ? roundTo(value + offset[i], precision) : value));
}

/** Where a node was when this was made. Each change starts from there, so that a long drag gathers no error. */
export class StartTransform {
  readonly node: SceneNode;
  readonly parentMatrix: Vector;
  /** The point of the world that it turns about. */
  readonly origin: Vector;
  /** Its own axes in its parent's coordinates, without its scale or a joint's bending. */
  readonly axes: Vector[];
  /** A joint's parts are modelled in place, so it turns about its pivot rather than its origin. */
  readonly #pivot: Vector;
  readonly #pivotInParent: Vector;
  readonly #position: Vector;
  readonly #rotation: Vector;
  readonly #quaternion: Vector;
  readonly #scaling: Vector;
  readonly #target: Vector | undefined;
  readonly #upVec: Vector | undefined;

  constructor(node: SceneNode) {
    this.node = node;
    this.parentMatrix = node.parentNode?.worldMatrix ?? identity;
    this.#pivot = node instanceof Joint ? node.dofs[0].pivot : [0, 0, 0];
    this.#pivotInParent = carryPoint(node.matrix, this.#pivot);
    this.origin = carryPoint(this.parentMatrix, this.#pivotInParent);
    this.#position = node.position.toArray();
    this.#rotation = node.rotation.toArray();
    this.#quaternion = node.quaternion;
    this.#scaling = node.scaling.toArray();
    this.#target = node instanceof Camera || node instanceof Light ? node.target?.toArray() : undefined;
    this.#upVec = node instanceof Camera ? node.upVec.toArray() : undefined;
    this.axes = worldAxes.map((axis) => turned(this.#quaternion, axis));
  }

  /** Inside a parent that is scaled to nothing, a place in the world says nothing of a position. */
  get isMovable(): boolean {
    return carryBack(this.parentMatrix, [1, 1, 1]).every(Number.isFinite);
  }

  /** Both are distances in the world. A camera or a light goes on looking at its target. */
  translate(offset: Vector, precision: number): void {
    const shrunk = Math.min(...worldAxes.map((axis) => lengthOf(carryBack(this.parentMatrix, axis))));
    const inParent = carryBack(this.parentMatrix, offset);
    this.node.position = shifted(this.#position, inParent, powerOfTenBelow(precision * shrunk * (1 + epsilon)));
  }

  /** About an axis of length 1 in the parent's coordinates. */
  rotate(axis: Vector, degrees: number): void {
    const rotation = quaternionAbout(axis, degrees);
    if (this.#target) this.#rotateTarget(this.#target, rotation);
    else this.node.rotation = this.#eulerAnglesAfter(axis, degrees);
    this.#holdPivot();
  }

  scale(factors: Vector, digits: number): void {
    this.node.scaling = this.#scaling.map((value, i) =>
      factors[i] === 1 ? value : Number((value * factors[i]).toPrecision(digits)),
    );
    this.#holdPivot();
  }

  #eulerAnglesAfter(axis: Vector, degrees: number): Vector {
    if (degrees === 0) return this.#rotation;
    // About the axis of one of its three angles, only that one changes: 120 about y stays "0 120 0".
    const aboutZ = quaternionAbout(worldAxes[2], this.#rotation[2]);
    const gimbal = [this.axes[0], turned(aboutZ, worldAxes[1]), worldAxes[2]];
    const which = gimbal.findIndex((each) => lengthOf(cross(each, axis)) < 10 * epsilon);
    if (which >= 0) {
      const change = degrees * Math.sign(dot(gimbal[which], axis));
      return this.#rotation.map((angle, i) => (i === which ? roundTo(angle + change, 1e-4) : angle));
    }
    this.node.quaternion = inTurn(this.#quaternion, quaternionAbout(axis, degrees));
    return this.node.rotation.toArray().map((angle) => roundTo(angle, 0.01));
  }

  /** Setting a rotation would clear the target. */
  #rotateTarget(target: Vector, rotation: Vector): void {
    const toTarget = minus(target, this.#position);
    const precision = powerOfTenBelow((lengthOf(toTarget) || 1) / 1000);
    (this.node as Camera | Light).target = shifted(target, minus(turned(rotation, toTarget), toTarget), precision);
    if (!this.#upVec) return;
    const [right, up] = this.axes.map((axis) => turned(rotation, axis));
    const stillServes = Math.abs(dot(unit(this.#upVec), right)) < 1e-4 && dot(this.#upVec, up) > 1e-4;
    (this.node as Camera).upVec = stillServes ? this.#upVec : up.map((value) => roundTo(value, 0.001));
  }

  #holdPivot(): void {
    const arm = lengthOf(minus(this.#pivotInParent, this.#position));
    if (arm === 0) return;
    this.node.position = this.#position;
    const strayed = minus(this.#pivotInParent, carryPoint(this.node.matrix, this.#pivot));
    const precision = powerOfTenBelow(arm / 10_000);
    this.node.position = plus(this.#position, strayed).map((value, i) =>
      Math.abs(strayed[i]) < precision / 2 ? this.#position[i] : roundTo(value, precision),
    );
  }
}
