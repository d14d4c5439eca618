import { Lines, SceneNode } from 'fwgl';
import type { Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import type { BoundingSphere } from '../../shared/framing.js';
import { powerOfTenBelow, roundTo } from '../../shared/rounding.js';
import type { Projector } from '../model/projector.js';

/** A mid grey shows on white and on black alike. */
const grey = [0.52, 0.55, 0.6];
const axisColors = [
  [0.93, 0.3, 0.3],
  [0.3, 0.75, 0.3],
  [0.28, 0.55, 1],
];
/** Each line is split into segments, so that it can fade toward the edge. */
const segments = 16;
/** The grid is drawn nearer by this fraction of its distance, to avoid z-fighting with a floor at y = 0. */
const depthBias = 0.006;

interface Stroke {
  pointAt(along: number): Vector;
  color: Vector;
  alpha: number;
}

/** `along` runs from -reach to reach. */
function linesOf(strokes: Stroke[], origin: Vector, reach: number, width: number): Lines {
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (const { pointAt, color, alpha } of strokes) {
    for (let segment = 0; segment <= segments; segment++) {
      const [x, y, z] = pointAt(reach * ((2 * segment) / segments - 1));
      const out = Math.min(1, Math.hypot(x - origin[0], y, z - origin[2]) / reach);
      if (segment > 0) indices.push(positions.length / 3 - 1, positions.length / 3);
      positions.push(x, y, z);
      colors.push(...color, alpha * (1 - out * out) ** 2);
    }
  }
  return new Lines({ positions, colors, indices, width, castsShadow: false, receivesShadow: false });
}

/** The ground grid and the world's axes. It is visible only while the editable view is being drawn. */
export class Grid {
  /** The side of a cell. */
  cell = 1;
  readonly #node: SceneNode;
  readonly #extent: BoundingSphere;
  #reach = 0;

  constructor(helpers: SceneNode, extent: BoundingSphere) {
    this.#node = helpers.addObject(new SceneNode({ visible: false }));
    this.#extent = extent;
  }

  show(projector: Projector): void {
    const { center, radius } = this.#extent;
    // It covers the scene, and grows as the view draws back from it.
    const wanted = Math.max(radius * 1.5, projector.pixelSizeAt(center) * projector.height);
    const power = powerOfTenBelow(wanted);
    const reach = power * ([2, 5].find((factor) => power * factor >= wanted) ?? 10);
    if (reach !== this.#reach) this.#build(reach);
    // Shrinking it toward the eye changes its depth, and not its picture.
    if (projector.isOrthographic)
      this.#node.setScale(1).setPosition(vec.scale(projector.back, projector.pixelSizeAt(center) * 4));
    else this.#node.setScale(1 - depthBias).setPosition(vec.scale(projector.eye, depthBias));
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
    const origin = this.#extent.center.map((value, axis) => (axis === 1 ? 0 : roundTo(value, this.cell)));
    const [lines, axes]: Stroke[][] = [[], []];
    const count = Math.round(reach / this.cell);
    for (const [along, across] of [
      [0, 2],
      [2, 0],
    ]) {
      for (let i = -count; i <= count; i++) {
        const number = i + Math.round(origin[across] / this.cell);
        const pointAt = (distance: number) =>
          origin.with(along, origin[along] + distance).with(across, number * this.cell);
        if (number === 0) axes.push({ pointAt, color: axisColors[along], alpha: 0.85 });
        else lines.push({ pointAt, color: grey, alpha: number % 5 === 0 ? 0.6 : 0.3 });
      }
    }
    axes.push({ pointAt: (distance) => [0, (distance + reach) / 2, 0], color: axisColors[1], alpha: 0.6 });
    for (const old of this.#node.objects) old.dispose();
    this.#node.addObject(linesOf(lines, origin, reach, 1));
    this.#node.addObject(linesOf(axes, origin, reach, 1));
  }
}
