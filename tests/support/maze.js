import assert from 'node:assert/strict';
import { Cube, Plane, Scene } from 'fwgl';
import { Random } from 'fwgl/game';
import { NavMesh } from 'fwgl/navigation';

const pitch = 2;

/** A maze with one way between any two cells, dug depth first. `route` is the cells from the first to the farthest. */
export function maze(t, side) {
  const random = new Random(7);
  const parents = new Map([[0, null]]);
  let route = [];
  for (const trail = [0]; trail.length > 0; ) {
    const cell = trail.at(-1);
    const beside = [cell % side > 0 ? cell - 1 : -1, cell % side < side - 1 ? cell + 1 : -1, cell - side, cell + side];
    const fresh = beside.filter((each) => each >= 0 && each < side * side && !parents.has(each));
    if (fresh.length === 0) {
      if (trail.length > route.length) route = [...trail];
      trail.pop();
    } else parents.set(trail[trail.push(random.pick(fresh)) - 1], cell);
  }
  const scene = new Scene();
  t.after(() => scene.dispose());
  const middleOf = (cell) => [((cell % side) + 0.5) * pitch, 0, (Math.floor(cell / side) + 0.5) * pitch];
  scene.addObject(new Plane({ size: side * pitch, position: [(side * pitch) / 2, 0, (side * pitch) / 2] }));
  const isOpen = (a, b) => parents.get(a) === b || parents.get(b) === a;
  for (const cell of parents.keys()) {
    const [x, , z] = middleOf(cell);
    if (!isOpen(cell, cell + 1))
      scene.addObject(new Cube({ size: [0.2, 1, pitch], position: [x + pitch / 2, 0.5, z] }));
    if (!isOpen(cell, cell + side))
      scene.addObject(new Cube({ size: [pitch, 1, 0.2], position: [x, 0.5, z + pitch / 2] }));
  }
  const cellOf = ([x, , z]) => Math.floor(z / pitch) * side + Math.floor(x / pitch);
  const navmesh = new NavMesh(scene, { cellSize: 0.2 });
  return { scene, navmesh, route, cellOf, start: middleOf(0), goal: middleOf(route.at(-1)) };
}

export function assertFollows({ route, cellOf }, points) {
  assert.deepEqual([...new Set(Array.from(points, cellOf))], route);
}
