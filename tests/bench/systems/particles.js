// 100,000 particles of a fountain, beside three.js's moved by a typed-array loop.
import { byMeanDifference } from '../likeness.js';
import { match } from '../match.js';
import { figure } from '../report.js';

const motion = { life: 2, speed: [5, 9], spread: 25, gravity: -9.8, drag: 0.4 };
const scene = { ...motion, count: 100_000, side: 0.05, size: 512, eye: [0, 1, 14], step: 1 / 60 };

export const particles = {
  name: 'particles',
  title: `${figure(scene.count)} particles under gravity and drag, each living ${scene.life} s`,
  entrants: [
    { name: 'FWGL, an Emitter', file: 'fwgl-particles', entry: 'fountain' },
    { name: 'three.js, Points', file: 'three-particles', entry: 'points', tuned: true, isRival: true },
    { name: 'three.js, instanced quads', file: 'three-particles', entry: 'quads', tuned: true },
  ],
  task: { scene },
  // Each fountain has random numbers of its own.
  likeness: byMeanDifference(2.5, 64),
};

export function run(arena, options) {
  const warmUpScene = options.brief ? undefined : { ...scene, count: 240 };
  return match(arena, options, { ...particles, task: { scene, warmUpScene } });
}
