// What starting animation costs, in Node: tweens beside setting the same values, and how set-up grows with its size.
import { Cube, init, Joint, loadAction, Material, Scene, XMLReader } from 'fwgl';
import { actionXml, slide } from '../../support/animated.js';
import { figure, median, printTable } from '../report.js';

const [tweenCount, rounds] = [50_000, 31];

/** Processor time, with that of the garbage collector's threads. */
async function timeOf(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function filled(count, make = () => new Cube()) {
  const scene = new Scene();
  return { scene, nodes: Array.from({ length: count }, (_, i) => scene.addObject(make(i))) };
}

/** Each is a setter's loop and a tween's. */
const changes = {
  position: [
    (cube, i) => {
      cube.position = [i, 1, 2];
    },
    (cube, i) => cube.tween({ position: [i, 1, 2] }, 1),
  ],
  'position, with options': [
    (cube, i) => {
      cube.position = [i, 1, 2];
    },
    (cube, i) => cube.tween({ position: [i, 1, 2] }, 1, { easing: 'linear', delay: i / 1e6 }),
  ],
  'position, rotation and scale': [
    (cube, i) => {
      cube.position = [i, 1, 2];
      cube.rotation = [0, i, 0];
      cube.scaling = 2;
    },
    (cube, i) => cube.tween({ position: [i, 1, 2], rotation: [0, i, 0], scale: 2 }, 1),
  ],
  'position and a CSS colour': [
    (cube, i) => {
      cube.position = [i, 1, 2];
      cube.color = 'tomato';
    },
    (cube, i) => cube.tween({ position: [i, 1, 2], color: 'tomato' }, 1),
  ],
  'position, and a then for each': [
    (cube, i) => {
      cube.position = [i, 1, 2];
    },
    (cube, i) => cube.tween({ position: [i, 1, 2] }, 1).then(() => {}),
  ],
};

async function raceTweens() {
  console.log(`\nStarting ${figure(tweenCount)} tweens, beside setting the same values, in CPU ms`);
  const rows = [['', 'set', 'tween', 'tween / set']];
  for (const [name, loops] of Object.entries(changes)) {
    const samples = [];
    for (let round = 0; round < rounds; round++) {
      const { scene, nodes } = filled(tweenCount);
      await new Promise(setImmediate);
      samples.push([await timeOf(() => nodes.forEach(loops[0])), await timeOf(() => nodes.forEach(loops[1]))]);
      scene.dispose();
      await new Promise(setImmediate);
    }
    const [set, tween] = [0, 1].map((i) => median(samples.map((pair) => pair[i])));
    rows.push([name, ...[set, tween, tween / set].map(figure)]);
  }
  printTable(rows);
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const step = (name, more) => slide(name, [0, 0, 0], [1, 0, 0], more);
const clipXml = (i) => `<clip name="c${i}"><track property="position" times="0 1" values="0 0 0; 1 0 0"/></clip>`;

/** Each prepares for a count, and gives the work to time. */
const setUps = {
  'addClip, and again with the same names': (count) => {
    const cube = new Cube();
    return () => range(count * 2).map((i) => cube.addClip(step(`c${i % count}`)));
  },
  "a file's <clip>s, and a clone": (count) => {
    const text = `<scene><cube>${range(count).map(clipXml).join('')}</cube></scene>`;
    return async () => (await new XMLReader().parseText(text)).objects[0].clone().animations;
  },
  'a clip with a track for each node': (count) => {
    const { scene } = filled(count, (i) => new Cube({ id: `n${i}` }));
    const tracks = range(count).flatMap((i) => step('', { target: `n${i}` }).tracks);
    return () => scene.addClip({ name: 'all', tracks }).play();
  },
  'playing and stopping a fade of each material': (count) => {
    const { nodes } = filled(count, () => new Cube({ material: new Material() }));
    for (const cube of nodes) cube.addClip(slide('fade', 1, 0, { property: 'material.opacity' }));
    return () => nodes.map((cube) => cube.play()).map((playback) => playback.stop());
  },
  'stopping tweens': (count) => {
    const { nodes } = filled(count);
    for (const cube of nodes) cube.tween({ scale: 2 });
    return () => nodes.map((cube) => cube.stop());
  },
  'a second of actions, each at its own speed': async (count) => {
    const xml = actionXml([['neck', 1, ['FLEX', 0, 0.5, 1], ['FLEX', 0.5, 1, 0]]], { cycle: true });
    const action = await loadAction(`data:,${encodeURIComponent(xml)}`);
    const { scene, nodes } = filled(count, () => new Joint({ id: 'neck', dofs: [{}] }));
    for (const [i, joint] of nodes.entries()) joint.play(action, { speed: 1 + i / count });
    return () => range(10).map(() => scene.update(0.1));
  },
};

async function raceSetUps() {
  const counts = [1000, 4000];
  console.log(
    '\nSet-up, in CPU ms. Four times as many take 4 times as long if it is linear, and 16 if it is quadratic',
  );
  const rows = [['', ...counts.map(figure), 'growth']];
  for (const [name, prepare] of Object.entries(setUps)) {
    const times = counts.map(() => Number.POSITIVE_INFINITY);
    for (let round = 0; round < 3; round++) {
      for (const [i, count] of counts.entries()) {
        times[i] = Math.min(times[i], await timeOf(await prepare(count)));
      }
    }
    rows.push([name, ...[...times, times[1] / times[0]].map(figure)]);
  }
  printTable(rows);
}

export async function run() {
  await init();
  await raceTweens();
  await raceSetUps();
}
