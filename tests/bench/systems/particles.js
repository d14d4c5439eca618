// 100,000 particles of a fountain, beside three.js's Points moved by a typed-array loop.
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../../scripts/lib/browser.mjs';
import { root } from '../../../scripts/lib/shell.mjs';
import { html, serve } from '../../support/server.js';
import { figure, median, printTable } from '../report.js';

const fountain = { count: 100_000, life: 2, speed: [5, 9], spread: 25, gravity: -9.8, drag: 0.4, size: 0.05 };
const view = { size: 512, eye: [0, 1, 14], step: 1 / 60 };

async function ours(canvas, { count, life, speed, spread, gravity, drag, size }, { eye, step }) {
  const [{ Camera, Scene, SceneNode }, { Emitter, init }] = await Promise.all([import('fwgl'), import('fwgl/effects')]);
  await init();
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera(eye, [0, eye[1], 0]));
  const motion = { rate: count / life, life, speed, spread, gravity: [0, gravity, 0], drag };
  const emitter = new Emitter(scene.addObject(new SceneNode()), { ...motion, size, look: 'square', opacity: 0.5 });
  for (let i = 0; i < (life / step) * 2; i++) scene.update(step);
  const frame = () => {
    scene.update(step);
    scene.draw(canvas);
  };
  return { frame, positions: () => emitter.positions() };
}

/** As an expert would write it: one pass over flat arrays, a ring for births, and no culling. */
async function theirs(canvas, { count, life, speed, spread, gravity, drag, size }, { eye, step }) {
  const THREE = await import('/three.js');
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(...eye);
  const [positions, velocities] = [new Float32Array(count * 3), new Float32Array(count * 3)];
  const attribute = new THREE.BufferAttribute(positions, 3).setUsage(THREE.DynamicDrawUsage);
  // Its points' size is a part of the picture's half height, at a distance of 1.
  const looks = { size: size / Math.tan(Math.PI / 8), transparent: true, opacity: 0.5, depthWrite: false };
  const geometry = new THREE.BufferGeometry().setAttribute('position', attribute);
  const points = new THREE.Points(geometry, new THREE.PointsMaterial(looks));
  points.frustumCulled = false;
  const scene = new THREE.Scene().add(points);

  const [kept, fall, leastY] = [Math.exp(-drag * step), gravity * step, Math.cos((spread * Math.PI) / 180)];
  let [born, due] = [0, 0];
  function move() {
    for (due += (count / life) * step; born < due; born++) {
      const i = (born % count) * 3;
      const y = 1 - Math.random() * (1 - leastY);
      const angle = Math.random() * 2 * Math.PI;
      const pace = speed[0] + Math.random() * (speed[1] - speed[0]);
      const flat = Math.sqrt(1 - y * y) * pace;
      positions[i] = positions[i + 1] = positions[i + 2] = 0;
      velocities[i] = Math.cos(angle) * flat;
      velocities[i + 1] = y * pace;
      velocities[i + 2] = Math.sin(angle) * flat;
    }
    integrate(positions, velocities, kept, fall, step);
  }
  function integrate(p, v, kept, fall, step) {
    for (let i = 0; i < p.length; i += 3) {
      const x = v[i] * kept;
      const y = v[i + 1] * kept + fall;
      const z = v[i + 2] * kept;
      v[i] = x;
      v[i + 1] = y;
      v[i + 2] = z;
      p[i] += x * step;
      p[i + 1] += y * step;
      p[i + 2] += z * step;
    }
  }
  for (let i = 0; i < (life / step) * 2; i++) move();
  const frame = () => {
    move();
    attribute.needsUpdate = true;
    renderer.render(scene, camera);
  };
  return { frame, positions: () => positions };
}

/** How many there are, their mean height and distance from the axis, and the picture's mean brightness. */
function describe() {
  const pixels = timer.nextPicture(canvas, runner.frame);
  const positions = runner.positions();
  const count = positions.length / 3;
  let [height, reach] = [0, 0];
  for (let i = 0; i < positions.length; i += 3) {
    height += positions[i + 1] / count;
    reach += Math.hypot(positions[i], positions[i + 2]) / count;
  }
  const light = pixels.reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0) / (pixels.length / 4);
  return { count, height, reach, light };
}

export async function run() {
  console.log(`\n${figure(fountain.count)} particles under gravity and drag, each living ${fountain.life} s`);
  const stdin = { contents: "export * from 'three'", resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false, tsconfigRaw: {} });
  const server = await serve({
    routes: { '/': html(), '/three.js': ['text/javascript', outputFiles[0].text] },
    folders: { '/fwgl/': join(root, 'dist'), '/bench/': join(root, 'tests/bench') },
  });
  const browser = await launchBrowser();
  try {
    const runners = [];
    for (const [name, start] of Object.entries({ 'FWGL, an Emitter': ours, 'three.js, Points and a loop': theirs })) {
      const page = await browser.newPage();
      await page.goto(server.url);
      await page.evaluate(`(async () => {
        window.timer = await import('/bench/timer.js');
        const [start, fountain, view] = [${start}, ...${JSON.stringify([fountain, view])}];
        // A small fountain first, so that the browser has compiled each side's code, as it has in any game.
        const small = timer.makeCanvas(16);
        await timer.timeFrames(small, (await start(small, { ...fountain, count: 240 }, view)).frame, 300);
        window.canvas = timer.makeCanvas(view.size);
        window.runner = await start(canvas, fountain, view);
      })()`);
      const time = (frames) => page.evaluate((frames) => timer.timeFrames(canvas, runner.frame, frames), frames);
      await time(2);
      runners.push({ name, page, time, samples: [] });
    }
    for (let round = 0; round < 5; round++) for (const each of runners) each.samples.push(...(await each.time(3)));
    for (const each of runners) {
      for (const key of ['cpu', 'total']) each[key] = median(each.samples.map((sample) => sample[key]));
      Object.assign(each, await each.page.evaluate(describe));
    }
    const columns = ['cpu', 'total', 'count', 'height', 'reach', 'light'];
    printTable([
      ['', 'CPU ms', 'total ms', 'particles', 'mean height', 'mean reach', 'mean light'],
      ...runners.map((each) => [each.name, ...columns.map((key) => figure(each[key]))]),
    ]);
    const [fwgl, three] = runners;
    console.log(`  three.js's CPU time is ${figure(three.cpu / fwgl.cpu)} times FWGL's.`);
    console.log(`  FWGL's total time is ${figure(fwgl.total / three.total)} times three.js's.`);
    // The loop's own steps put its particles about 0.1 lower.
    const isAlike = (key) => Math.abs(fwgl[key] / three[key] - 1) < 0.05;
    if (!['count', 'reach', 'light'].every(isAlike) || Math.abs(fwgl.height - three.height) > 0.2) {
      console.log('  THE FOUNTAINS DIFFER, so these times cannot be compared.');
      process.exitCode = 1;
    }
  } finally {
    await browser.close();
    server.close();
  }
}
