import { Lines, type Scene, type SceneNode } from 'fwgl';

const corners = [0, 1, 2, 3, 4, 5, 6, 7];
/** Corners whose numbers differ in one bit share an edge. */
const edges = corners.flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).flatMap((bit) => [corner, corner | bit]),
);

/** The box that is drawn around the selected node. */
export class Marker {
  readonly node: Lines;

  constructor(scene: Scene) {
    const positions = corners.flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1)));
    this.node = scene.addObject(new Lines({ positions, indices: edges, color: '#ffc04d', visible: false }));
  }

  surround(selected: SceneNode | undefined, sceneRadius: number): void {
    this.node.visible = selected !== undefined;
    if (!selected) return;
    const { min, max } = selected.bounds();
    // The margin keeps the lines off the object's own faces, and gives a node with no geometry a box too.
    const margin = sceneRadius / 200;
    this.node.position = min.map((low, axis) => (low + max[axis]) / 2);
    this.node.scaling = min.map((low, axis) => (max[axis] - low) / 2 + margin);
  }
}
