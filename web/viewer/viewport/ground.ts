import { Grid, type SceneNode } from 'fwgl';
import * as vec from '../../lib/math/vec.js';
import type { BoundingSphere } from '../../shared/framing.js';
import { powerOfTenBelow, roundTo } from '../../shared/rounding.js';
import { helperLayers } from '../model/live-scene.js';
import type { Projector } from '../model/projector.js';

/** The grid is drawn nearer by this fraction of its distance, to avoid z-fighting with a floor at y = 0. */
const depthBias = 0.006;

/** Fits a grid with the world's axes to the view. Only the editable view shows it. */
export class Ground {
  /** The side of a cell. */
  cell = 1;
  readonly #grid: Grid;
  readonly #extent: BoundingSphere;
  #reach = 0;

  constructor(helpers: SceneNode, extent: BoundingSphere) {
    this.#grid = helpers.addObject(
      new Grid({ visible: false, layers: [helperLayers.editable], fade: true, axes: true }),
    );
    this.#grid.color.a = 0.6;
    this.#extent = extent;
  }

  show(projector: Projector): void {
    const { center, radius } = this.#extent;
    // It covers the scene, and grows as the view draws back from it.
    const wanted = Math.max(radius * 1.5, projector.pixelSizeAt(center) * projector.height);
    const power = powerOfTenBelow(wanted);
    const reach = power * ([2, 5].find((factor) => power * factor >= wanted) ?? 10);
    if (reach !== this.#reach) {
      this.#reach = reach;
      const spacing = powerOfTenBelow(reach / 9);
      this.#grid.update({
        size: reach * 2,
        spacing,
        center: [roundTo(center[0], spacing), roundTo(center[2], spacing)],
      });
      this.cell = spacing;
    }
    // Shrinking it toward the eye changes its depth, and not its picture.
    if (projector.isOrthographic)
      this.#grid.setScale(1).setPosition(vec.scale(projector.back, projector.pixelSizeAt(center) * 4));
    else this.#grid.setScale(1 - depthBias).setPosition(vec.scale(projector.eye, depthBias));
    this.#grid.visible = true;
  }

  hide(): void {
    this.#grid.visible = false;
  }

  dispose(): void {
    this.#grid.dispose();
  }
}
