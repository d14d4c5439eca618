// Small levels for the tests of navigation, and geometry of their own to check paths with.
import { Capsule, Cube, Plane, Scene } from 'fwgl';
import { Agent, NavMesh } from 'fwgl/navigation';

/** A floor of 20 by 20 at y = 0, and a wall 3 high for each [x, z, width, depth]. */
export function room(walls = [], options = {}) {
  const scene = new Scene();
  scene.addObject(new Plane({ size: 20 }));
  for (const [x, z, width, depth] of walls)
    scene.addObject(new Cube({ size: [width, 3, depth], position: [x, 1.5, z] }));
  return { scene, navmesh: new NavMesh(scene, options) };
}

/** A capsule 1.8 tall, with a list of its events. */
export function walker(scene, x, z, options = {}) {
  const node = scene.addObject(new Capsule({ radius: 0.4, height: 1.8, position: [x, 0.9, z] }));
  const agent = new Agent(node, options);
  const events = [];
  for (const name of ['arrive', 'blocked']) agent.on(name, () => events.push(name));
  agent.on('waypoint', (index) => events.push(index));
  return { node, agent, events };
}

/** Steps until `isDone`, and gives the seconds that took. */
export function play(scene, seconds, isDone = () => false) {
  let steps = 0;
  while (steps < seconds * 60) {
    scene.update(1 / 60);
    steps++;
    if (isDone()) break;
  }
  return steps / 60;
}

/** Points along a path, no farther apart than `spacing`. */
export function* pointsAlong(points, spacing) {
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const count = Math.ceil(Math.hypot(...to.map((at, axis) => at - from[axis])) / spacing);
    for (let j = 0; j <= count; j++) yield from.map((at, axis) => at + ((to[axis] - at) * j) / count);
  }
}

export function distanceToWall([x, , z], [middleX, middleZ, width, depth]) {
  return Math.hypot(Math.max(Math.abs(x - middleX) - width / 2, 0), Math.max(Math.abs(z - middleZ) - depth / 2, 0));
}

export function leastClearance(path, wall) {
  return Math.min(...Array.from(pointsAlong(path.points, 0.02), (point) => distanceToWall(point, wall)));
}
