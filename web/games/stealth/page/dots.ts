import { type Scene, SceneNode, Sprite, Texture } from 'fwgl';
import { vec } from 'fwgl/math';
import { distance, type FloorPoint } from '../rules/floor.js';

const gap = 0.36;

/** Shows a route as a row of dots. They are sprites, so they block neither vision nor navigation. */
export class Dots {
  readonly #group: SceneNode;
  readonly #texture = new Texture('textures/dot.png');
  readonly #sprites: Sprite[] = [];

  constructor(scene: Scene) {
    this.#group = scene.addObject(new SceneNode('route'));
  }

  show(corners: readonly FloorPoint[]): void {
    let count = 0;
    // Measured from the end, so that dots stay still as the alien walks over them.
    let along = 0;
    for (let i = corners.length - 1; i > 0; i--) {
      const [from, to] = [corners[i], corners[i - 1]];
      const length = distance(from, to);
      for (; along < length; along += gap) {
        const [x, , z] = vec.lerp(from, to, along / length);
        this.#sprite(count++).setPosition(x, 0.16, z);
      }
      along -= length;
    }
    this.#sprites.forEach((sprite, i) => {
      sprite.visible = i < count;
    });
  }

  #sprite(index: number): Sprite {
    const size = index === 0 ? 0.42 : 0.19;
    this.#sprites[index] ??= this.#group.addObject(new Sprite({ texture: this.#texture, size }));
    return this.#sprites[index];
  }
}
