import { Camera, Joint, Light, type SceneNode } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';
import * as quat from '../../../lib/math/quat.js';
import type { Mat4, Vector } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import { powerOfTenBelow, roundTo } from '../../../shared/rounding.js';

/** Anything smaller is rounding error in the engine's single-precision rotations. */
const epsilon = 1e-6;

/** Only what has changed is rounded, so that a drag along x leaves y and z as their author typed them. */
function shifted(start: Vector, offset: Vector, precision: number): number[] {
  const least = vec.length(offset) * epsilon;
  return start.map((value, i) => (Math.abs(offset[i]) > least ? roundTo(value + offset[i], precision) : value));
}

/** A node's transform at the start of a drag. Each change is applied to that, so a long drag accumulates no error. */
export class StartTransform {
  readonly node: SceneNode;
  readonly parentMatrix: Mat4;
  /** Its pivot, in world space. */
  readonly origin: Vector;
  /** Its local axes in parent space, without its scale or a joint's angles. */
  readonly axes: Vector[];
  /** A joint's parts are modelled in place, so it rotates about its pivot rather than its origin. */
  readonly #pivot: Vector;
  readonly #pivotInParent: Vector;
  readonly #worldToParent: Mat4 | null;
  readonly #position: Vector;
  readonly #rotation: Vector;
  readonly #quaternion: Vector;
  readonly #scaling: Vector;
  readonly #target: Vector | undefined;
  readonly #upVec: Vector | undefined;

  constructor(node: SceneNode) {
    this.node = node;
    this.parentMatrix = node.parentNode?.worldMatrix ?? mat.identity;
    this.#worldToParent = mat.invert(this.parentMatrix);
    this.#pivot = node instanceof Joint ? node.dofs[0].pivot : [0, 0, 0];
    this.#pivotInParent = mat.transformPoint(node.matrix, this.#pivot);
    this.origin = mat.transformPoint(this.parentMatrix, this.#pivotInParent);
    this.#position = node.position.toArray();
    this.#rotation = node.rotation.toArray();
    this.#quaternion = node.quaternion;
    this.#scaling = node.scaling.toArray();
    this.#target = node instanceof Camera || node instanceof Light ? node.target?.toArray() : undefined;
    this.#upVec = node instanceof Camera ? node.upVec.toArray() : undefined;
    this.axes = vec.axes.map((axis) => quat.rotate(this.#quaternion, axis));
  }

  /** A parent with a scale of 0 has no inverse, so no local position can be found. */
  get isMovable(): boolean {
    return this.#worldToParent !== null;
  }

  toParentDirection(inWorld: Vector): Vector {
    return mat.transformDirection(this.#worldToParent ?? mat.identity, inWorld);
  }

  /** Both arguments are in world units. A camera or a light goes on looking at its target. */
  translate(offset: Vector, precision: number): void {
    const shrunk = Math.min(...vec.axes.map((axis) => vec.length(this.toParentDirection(axis))));
    const inParent = this.toParentDirection(offset);
    this.node.position = shifted(this.#position, inParent, powerOfTenBelow(precision * shrunk * (1 + epsilon)));
  }

  /** About a unit axis in parent space. */
  rotate(axis: Vector, degrees: number): void {
    const rotation = quat.fromAxisAngle(axis, degrees);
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
    // About a gimbal axis, only that Euler angle changes: 120 about y stays "0 120 0".
    const aboutZ = quat.fromAxisAngle(vec.axes[2], this.#rotation[2]);
    const gimbal = [this.axes[0], quat.rotate(aboutZ, vec.axes[1]), vec.axes[2]];
    const which = gimbal.findIndex((each) => vec.length(vec.cross(each, axis)) < 10 * epsilon);
    if (which >= 0) {
      const change = degrees * Math.sign(vec.dot(gimbal[which], axis));
      return this.#rotation.map((angle, i) => (i === which ? roundTo(angle + change, 1e-4) : angle));
    }
    this.node.quaternion = quat.multiply(quat.fromAxisAngle(axis, degrees), this.#quaternion);
    return this.node.rotation.toArray().map((angle) => roundTo(angle, 0.01));
  }

  /** Setting a rotation would clear the target. */
  #rotateTarget(target: Vector, rotation: Vector): void {
    const toTarget = vec.subtract(target, this.#position);
    const precision = powerOfTenBelow((vec.length(toTarget) || 1) / 1000);
    (this.node as Camera | Light).target = shifted(
      target,
      vec.subtract(quat.rotate(rotation, toTarget), toTarget),
      precision,
    );
    if (!this.#upVec) return;
    const [right, up] = this.axes.map((axis) => quat.rotate(rotation, axis));
    const stillServes = Math.abs(vec.dot(vec.normalize(this.#upVec), right)) < 1e-4 && vec.dot(this.#upVec, up) > 1e-4;
    (this.node as Camera).upVec = stillServes ? this.#upVec : up.map((value) => roundTo(value, 0.001));
  }

  #holdPivot(): void {
    const arm = vec.distance(this.#pivotInParent, this.#position);
    if (arm === 0) return;
    this.node.position = this.#position;
    const strayed = vec.subtract(this.#pivotInParent, mat.transformPoint(this.node.matrix, this.#pivot));
    const precision = powerOfTenBelow(arm / 10_000);
    this.node.position = vec
      .add(this.#position, strayed)
      .map((value, i) => (Math.abs(strayed[i]) < precision / 2 ? this.#position[i] : roundTo(value, precision)));
  }
}
