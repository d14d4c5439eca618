import { Lines, SceneNode } from 'fwgl';
import type { Sphere } from '../../shared/framing.js';
import type { Lens } from '../model/projector.js';
import { powerOfTenBelow, roundTo, times, type Vector } from '../model/vectors.js';

/** A middle grey shows on white and on black alike. */
const grey = [0.52, 0.55, 0.6];
const axisColors = [
  [0.93, 0.3, 0.3],
  [0.3, 0.75, 0.3],
  [0.28, 0.55, 1],
];
/** Each line is in pieces, so that it can fade toward the rim. */
const pieces = 16;
/** The grid is drawn this part of its distance nearer than it is, so that it never fights with a floor at y = 0. */
const lift = 0.006;

interface Stroke {
  pointAt(along: number): Vector;
  color: Vector;
  alpha: number;
}

/** `along` runs from -reach to reach. */
function linesOf(strokes: Stroke[], middle: Vector, reach: number, width: number): Lines {
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (const { pointAt, color, alpha } of strokes) {
    for (let piece = 0; piece <= pieces; piece++) {
      const [x, y, z] = pointAt(reach * ((2 * piece) / pieces - 1));
      const out = Math.min(1, Math.hypot(x - middle[0], y, z - middle[2]) / reach);
      if (piece > 0) indices.push(positions.length / 3 - 1, positions.length / 3);
      positions.push(x, y, z);
      colors.push(...color, alpha * (1 - out * out) ** 2);
    }
  }
  return new Lines({ positions, colors, indices, width, castsShadow: false, receivesShadow: false });
}

/** The ground's grid and the world's axes. It is hidden but while the editable view is drawn. */
export class Grid {
  /** The side of a cell. */
  cell = 1;
  readonly #node: SceneNode;
  readonly #extent: Sphere;
  #reach = 0;

  constructor(helpers: SceneNode, extent: Sphere) {
    this.#node = helpers.addObject(new SceneNode({ visible: false }));
    this.#extent = extent;
  }

  show(lens: Lens): void {
    const { center, radius } = this.#extent;
    // It covers the scene, and grows as the view draws back from it.
    const wanted = Math.max(radius * 1.5, lens.pixelAt(center) * lens.height);
    const power = powerOfTenBelow(wanted);
    const reach = power * ([2, 5].find((factor) => power * factor >= wanted) ?? 10);
    if (reach !== this.#reach) this.#build(reach);
    // Shrinking it toward the eye changes its depth, and not its picture.
    if (lens.isOrthographic) this.#node.setScale(1).setPosition(times(lens.back, lens.pixelAt(center) * 4));
    else this.#node.setScale(1 - lift).setPosition(times(lens.eye, lift));
    this.#node.visible = true;
  }

  hide(): void {
    this.#node.visible = false;
  }

  dispose(): void {
    this.#node.dispose();
  }

  #build(reach: number): void {
    this.#reach = reach;
    this.cell = powerOfTenBelow(reach / 9);
    const middle = this.#extent.center.map((value, axis) => (axis === 1 ? 0 : roundTo(value, this.cell)));
    const [lines, axes]: Stroke[][] = [[], []];
    const count = Math.round(reach / this.cell);
    for (const [along, across] of [
      [0, 2],
      [2, 0],
    ]) {
      for (let i = -count; i <= count; i++) {
        const number = i + Math.round(middle[across] / this.cell);
        const pointAt = (distance: number) =>
          middle.with(along, middle[along] + distance).with(across, number * this.cell);
        if (number === 0) axes.push({ pointAt, color: axisColors[along], alpha: 0.85 });
        else lines.push({ pointAt, color: grey, alpha: number % 5 === 0 ? 0.6 : 0.3 });
      }
    }
    axes.push({ pointAt: (distance) => [0, (distance + reach) / 2, 0], color: axisColors[1], alpha: 0.6 });
    for (const old of this.#node.objects) old.dispose();
    this.#node.addObject(linesOf(lines, middle, reach, 1));
    this.#node.addObject(linesOf(axes, middle, reach, 1));
  }
}
