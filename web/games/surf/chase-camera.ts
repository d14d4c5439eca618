import type { Camera, SceneNode } from 'fwgl';
import { vec } from 'fwgl/math';
import type { Wave } from 'fwgl/wave';

/** An offset's x is relative to the surfer, and its y and z are in world space. `right` is 1 if the face is on the right. */
const views = {
  ahead: { offset: [8, 2, 4.6], right: 1 },
  behind: { offset: [-4.6, 1.6, 2.4], right: -1 },
  above: { offset: [17, 11, 19], right: 1 },
};

export type ViewName = keyof typeof views;

/** A camera that keeps pace with the surfer, and stays out of the water. */
export class ChaseCamera {
  readonly #camera: Camera;
  readonly #wave: Wave;
  #offset = views.ahead.offset;
  view: ViewName = 'ahead';

  constructor(camera: Camera, wave: Wave) {
    this.#camera = camera;
    this.#wave = wave;
  }

  get right(): number {
    return views[this.view].right;
  }

  follow(surfer: SceneNode, aspectRatio: number, seconds: number): void {
    const [x, y, z] = surfer.position;
    this.#offset = vec.damp(this.#offset, views[this.view].offset, 3, seconds);
    const [along, height, across] = this.#offset;
    const water = this.#wave.sample(x + along, across);
    const lowest = (water?.height ?? 0) + 0.6;
    const highest = (water?.ceiling ?? Infinity) - 0.4;
    this.#camera.setPosition(x + along, Math.max(Math.min(height, highest), lowest), across);
    this.#camera.target = [x, 1.3 + y * 0.5, 1 + z * 0.5];
    // A portrait screen needs a wider field of view to show as much of the wave.
    this.#camera.fovY = aspectRatio < 1 ? 80 : 55;
  }
}
