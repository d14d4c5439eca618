import type { Camera, SceneNode } from 'fwgl';
import { damp, toRadians } from 'fwgl/math';
import type { Fighter } from '../rules/fighter.js';

/** Room beside each fighter, and the height that must fit, in metres. */
const [margin, height] = [1.3, 4];

/** Keeps both fighters in view from the side, so that left and right on the screen are always back and forward. */
export class FightCamera {
  readonly #camera: Camera;
  readonly #canvas: HTMLCanvasElement;
  readonly #shakes = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  #view = { x: 0, z: 0, angle: 0, distance: 12 };
  #shake = 0;

  constructor(camera: Camera, canvas: HTMLCanvasElement) {
    this.#camera = camera;
    this.#canvas = canvas;
  }

  /** @param metres - How far the first jolt goes. */
  shake(metres: number): void {
    if (this.#shakes) this.#shake = Math.max(this.#shake, metres);
  }

  /** @param seconds - Of real time, so that the picture shakes while the fight stands still. */
  frame([left, right]: SceneNode[], { facingX, facingZ }: Fighter, seconds: number): void {
    const [a, b, view] = [left.position, right.position, this.#view];
    const aspect = this.#canvas.clientWidth / Math.max(this.#canvas.clientHeight, 1);
    const halfWidth = Math.hypot(b.x - a.x, b.z - a.z) / 2 + margin;
    const distance = Math.max(halfWidth / aspect, height / 2) / Math.tan(toRadians(this.#camera.fovY / 2));
    const turn = Math.atan2(-facingZ, facingX) - view.angle;
    view.x = damp(view.x, (a.x + b.x) / 2, 6, seconds);
    view.z = damp(view.z, (a.z + b.z) / 2, 6, seconds);
    view.angle += damp(0, Math.atan2(Math.sin(turn), Math.cos(turn)), 6, seconds);
    view.distance = damp(view.distance, distance, 6, seconds);

    const [x, y, z] = [view.x, 1.05, view.z].map((part) => part + (Math.random() * 2 - 1) * this.#shake);
    this.#shake = damp(this.#shake, 0, 12, seconds);
    const { angle, distance: back } = view;
    this.#camera.setPosition(x + Math.sin(angle) * back, y + back * 0.24, z + Math.cos(angle) * back);
    this.#camera.target = [x, y, z];
  }
}
