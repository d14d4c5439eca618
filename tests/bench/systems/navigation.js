// 200 agents that cross a hall of pillars, beside a bare dtCrowd from the same build of Detour.
import * as detour from '@recast-navigation/core';
import { generateSoloNavMesh } from '@recast-navigation/generators';
import { Capsule, Cube, Plane, Scene } from 'fwgl';
import { Agent, init, NavMesh } from 'fwgl/navigation';
import { BoxGeometry, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { seeded } from '../../../scripts/samples/synth.mjs';
import { figure, median, printTable } from '../report.js';

const [count, side, step] = [200, 48, 1 / 60];
const [radius, height, speed, acceleration] = [0.4, 1.8, 3.5, 20];
const [rounds, stepsEach] = [40, 60];
const pillarSize = [2, 3, 2];
const pillars = Array.from({ length: 25 }, (_, i) => [((i % 5) - 2) * 8, 1.5, (Math.floor(i / 5) - 2) * 8]);

/** Each agent's start, and then its goals. */
function makeTours() {
  const chance = seeded(1);
  const place = () => {
    const [x, z] = [chance(), chance()].map((part) => (part - 0.5) * (side - 4));
    return pillars.some((at) => Math.abs(x - at[0]) < 2 && Math.abs(z - at[2]) < 2) ? place() : [x, 0, z];
  };
  return Array.from({ length: count }, () => Array.from({ length: 16 }, place));
}

function ours(tours) {
  const scene = new Scene();
  scene.addObject(new Plane({ size: side }));
  for (const position of pillars) scene.addObject(new Cube({ size: pillarSize, position }));
  new NavMesh(scene, { radius, height });
  const agents = tours.map(([[x, , z]]) => {
    const node = scene.addObject(new Capsule({ radius, height, position: [x, height / 2, z] }));
    return new Agent(node, { speed, acceleration });
  });
  return {
    send: (i, goal) => agents[i].goTo(goal),
    update: () => scene.update(step),
    placeOf: (i) => agents[i].node.position,
  };
}

/** On a mesh of one tile, which is the quickest to walk, and with FWGL's own settings, which are cheaper than Detour's defaults. */
function theirs(tours, avoidsAlways) {
  const boxes = pillars.map((at) => new BoxGeometry(...pillarSize).translate(...at));
  const level = mergeGeometries([new PlaneGeometry(side, side).rotateX(-Math.PI / 2), ...boxes]);
  const cells = {
    cs: radius / 4,
    ch: radius / 8,
    walkableRadius: 4,
    walkableHeight: 36,
    walkableClimb: 8,
    maxEdgeLen: 0,
  };
  const { navMesh } = generateSoloNavMesh(level.attributes.position.array, level.index.array, cells);
  const crowd = new detour.Crowd(navMesh, { maxAgents: count, maxAgentRadius: radius });
  Object.assign(crowd.raw.getObstacleAvoidanceParams(0), { horizTime: 1.5, adaptiveDepth: 3 });
  const [steers, avoids] = [1 | 8, 2];
  const gait = { radius, height, maxSpeed: speed, maxAcceleration: acceleration, updateFlags: steers | avoids };
  const ranges = { collisionQueryRange: radius * 8, pathOptimizationRange: radius * 30 };
  const agents = tours.map(([[x, y, z]]) => crowd.addAgent({ x, y, z }, { ...gait, ...ranges }));
  return {
    send: (i, [x, y, z]) => agents[i].requestMoveTarget({ x, y, z }),
    update: () => crowd.raw.update(step, undefined),
    placeOf: (i) => agents[i].position(),
    prepare() {
      if (!avoidsAlways) for (const { raw } of agents) raw.params.updateFlags = steers | (raw.nneis > 0 ? avoids : 0);
    },
  };
}

/** Times the orders and the step. Reading places, and so choosing who needs an order, is left out on every side. */
class Trial {
  times = [];
  goals = 0;
  walked = 0;
  #legs = Array.from({ length: count }, () => 0);
  #places = [];

  constructor(name, crowd, tours) {
    Object.assign(this, { name, crowd, tours });
  }

  playRound() {
    let spent = 0;
    for (let i = 0; i < stepsEach; i++) {
      const orders = i % 6 === 0 ? this.#dueOrders() : [];
      this.crowd.prepare?.();
      const start = process.cpuUsage();
      for (const order of orders) this.crowd.send(...order);
      this.crowd.update();
      const { user, system } = process.cpuUsage(start);
      spent += (user + system) / 1000;
    }
    this.times.push(spent / stepsEach);
  }

  #dueOrders() {
    return this.tours.flatMap((tour, i) => {
      const { x, z } = this.crowd.placeOf(i);
      const distanceTo = (point) => Math.hypot(x - point[0], z - point[2]);
      this.walked += distanceTo(this.#places[i] ?? [x, 0, z]);
      this.#places[i] = [x, 0, z];
      if (distanceTo(tour[this.#legs[i]]) > 1.5) return [];
      this.goals++;
      this.#legs[i] = (this.#legs[i] + 1) % tour.length;
      return [[i, tour[this.#legs[i]]]];
    });
  }
}

export async function run() {
  console.log(
    `\n${count} agents that walk from goal to goal among ${pillars.length} pillars, for ${rounds * stepsEach} steps`,
  );
  await Promise.all([init(), detour.init()]);
  const tours = makeTours();
  const trials = [
    new Trial('FWGL, scene.update', ours(tours), tours),
    new Trial('Detour, avoiding only near others, as FWGL does', theirs(tours, false), tours),
    new Trial('Detour, always avoiding', theirs(tours, true), tours),
  ];
  for (let round = 0; round < rounds; round++) for (const trial of trials) trial.playRound();
  // The first rounds have the bake, and code that is not yet compiled.
  for (const trial of trials) trial.times.splice(0, 5);
  const [fwgl, ...peers] = trials;
  const ratioTo = ({ times }) => median(fwgl.times.map((time, i) => time / times[i]));
  printTable([
    ['', 'CPU ms a step', 'goals reached', 'mean speed'],
    ...trials.map(({ name, times, goals, walked }) => [
      name,
      ...[median(times), goals - count, walked / count / (rounds * stepsEach * step)].map(figure),
    ]),
  ]);
  console.log(`  FWGL takes ${figure(Math.max(...peers.map(ratioTo)))} times as long as the faster of the two.`);
  if (peers.some((peer) => ['goals', 'walked'].some((key) => Math.abs(fwgl[key] / peer[key] - 1) > 0.1))) {
    console.log('  THE CROWDS DIFFER, so these times cannot be compared.');
    process.exitCode = 1;
  }
}
