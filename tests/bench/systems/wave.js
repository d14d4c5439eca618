// A breaking wave: its CPU time beside three.js deforming the same grid, and its triangles beside a uniform grid's.
import { join } from 'node:path';
import { build } from 'esbuild';
import { Frustum, PerspectiveCamera, Vector3 } from 'three';
import { launchBrowser } from '../../../scripts/lib/browser.mjs';
import { root } from '../../../scripts/lib/shell.mjs';
import { html, serve } from '../../support/server.js';
import { figure, median, printTable } from '../report.js';

const sea = {
  src: '/scenes/waves/reef.txt',
  start: 16,
  speed: 6,
  spacing: 2.5,
  swell: [0.36, 31, 8, 0.8, 0.2, 13.7, -27, 0.8, 0.11, 7.3, 38, 0.7, 0.06, 4.1, -58, 0.6],
  spray: 0,
};
/** Where the profile lies along z. Cells are six times narrower there. */
const band = [-14, 13];
/** With that band, it has as many cells across as along. */
const timedSea = { ...sea, size: [192, 57], length: 192 };
/** All of that sea is in the picture. */
const view = { size: 128, eye: [0, 150, 200], step: 1 / 60 };
/** The camera of scenes/wave.xml. */
const lens = { eye: [15, 2.2, 6], target: [0, 2, 1.5], fovY: 55, far: 2000, width: 1280, height: 720 };

async function ours(canvas, cells, sea, { eye, step }) {
  const [{ Camera, Scene }, { init, Wave }] = await Promise.all([import('fwgl'), import('fwgl/wave')]);
  await init();
  const scene = new Scene();
  scene.addCamera(new Camera(eye, [0, 0, 0]));
  const wave = scene.addObject(await new Wave({ ...sea, uniform: true, cellSize: sea.size[0] / cells }).ready());
  const frame = () => {
    scene.update(step);
    scene.draw(canvas);
  };
  return { frame, wave, triangles: () => scene.stats.triangles };
}

/** As an expert would write it: flat arrays, a column's frames mixed once, and normals from the derivatives. */
async function theirs(canvas, cells, { src, start, speed, spacing, swell, size, length }, { eye, step }) {
  const THREE = await import('/three.js');
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  const geometry = new THREE.PlaneGeometry(1, 1, cells, cells);
  const { position, normal } = geometry.attributes;
  const mesh = new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({ side: THREE.DoubleSide }));
  mesh.frustumCulled = false;
  const scene = new THREE.Scene().add(mesh, new THREE.DirectionalLight());

  const frames = (await (await fetch(src)).text())
    .split(/frame \d+/)
    .slice(1)
    .map((lines) => lines.trim().split('\n'))
    .map((lines) => lines.map((line) => line.split(' ').map(Number)));
  const last = frames[0].length - 1;
  const [back, width] = [frames[0][0][0], frames[0][last][0] - frames[0][0][0]];
  const offsets = frames.map(
    (points) => new Float64Array(points.flatMap(([z, y], i) => [z - back - (i * width) / last, y])),
  );
  const weights = (t) =>
    [t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2, t * (t * (4 - 3 * t) + 1), t * t * (t - 1)].map((w) => w / 2);
  const slopes = (t) => [t * (4 - 3 * t) - 1, t * (9 * t - 10), t * (8 - 9 * t) + 1, t * (3 * t - 2)].map((w) => w / 2);

  const xs = Float64Array.from({ length: cells + 1 }, (_, i) => (i / cells - 0.5) * size[0]);
  const zs = xs.map((x) => {
    const even = x + (size[0] - size[1]) / 2;
    return even - Math.min(Math.max((even - back) / 6, 0), width) * 5;
  });
  const [knots, across] = [new Int32Array(zs.length * 4), new Float64Array(zs.length * 8)];
  for (const [j, z] of zs.entries()) {
    const place = ((z - back) / width) * last;
    const before = Math.floor(place);
    for (let k = 0; k < 4; k++) knots[j * 4 + k] = Math.min(Math.max(before + k - 1, 0), last) * 2;
    across.set([...weights(place - before), ...slopes(place - before).map((s) => (s * last) / width)], j * 8);
  }
  const swells = Float64Array.from({ length: (swell.length / 4) * 6 });
  for (let i = 0; i < swell.length / 4; i++) {
    const [height, wavelength, degrees, steepness] = swell.slice(i * 4);
    const [k, angle] = [(2 * Math.PI) / wavelength, (degrees * Math.PI) / 180];
    swells.set([Math.sin(angle), Math.cos(angle), k, Math.sqrt(9.81 * k), height / 2, (height / 2) * steepness], i * 6);
  }

  const [curve, change] = [new Float64Array(last * 2 + 2), new Float64Array(last * 2 + 2)];
  function mixFrames(x, time) {
    const inside = Math.min(((length / 2 - Math.abs(x)) / length) * 6, 1);
    const [strength, growth] = [
      inside * inside * (3 - 2 * inside),
      (-36 * inside * (1 - inside) * Math.sign(x)) / length,
    ];
    const row = start + (speed * time - x) / spacing;
    const [w, s] = [weights(row - Math.floor(row)), slopes(row - Math.floor(row))];
    curve.fill(0);
    change.fill(0);
    for (let k = 0; k < 4; k++) {
      const frame = offsets.at((Math.floor(row) + k - 1) % frames.length);
      const [a, b] = [w[k] * strength, w[k] * growth - (s[k] * strength) / spacing];
      for (let n = 0; n < frame.length; n++) {
        curve[n] += frame[n] * a;
        change[n] += frame[n] * b;
      }
    }
  }
  function deformColumn(i, time, positions, normals) {
    for (let j = 0; j <= cells; j++) {
      let x = xs[i];
      let y = 0;
      let z = zs[j];
      let ux = 1;
      let uy = 0;
      let uz = 0;
      let vx = 0;
      let vy = 0;
      let vz = 1;
      for (let k = 0; k < 4; k++) {
        const n = knots[j * 4 + k];
        const w = across[j * 8 + k];
        const s = across[j * 8 + 4 + k];
        z += curve[n] * w;
        y += curve[n + 1] * w;
        uz += change[n] * w;
        uy += change[n + 1] * w;
        vz += curve[n] * s;
        vy += curve[n + 1] * s;
      }
      const z0 = z;
      const uz0 = uz;
      const vz0 = vz;
      for (let k = 0; k < swells.length; k += 6) {
        const dx = swells[k];
        const dz = swells[k + 1];
        const angle = swells[k + 2] * (dx * xs[i] + dz * z0) - swells[k + 3] * time;
        const sin = Math.sin(angle);
        const cos = Math.cos(angle);
        const u = swells[k + 2] * (dx + dz * uz0);
        const v = swells[k + 2] * dz * vz0;
        const rise = swells[k + 4];
        const sway = swells[k + 5];
        x -= dx * sway * sin;
        y += rise * cos;
        z -= dz * sway * sin;
        ux -= dx * sway * cos * u;
        uy -= rise * sin * u;
        uz -= dz * sway * cos * u;
        vx -= dx * sway * cos * v;
        vy -= rise * sin * v;
        vz -= dz * sway * cos * v;
      }
      const at = (i * (cells + 1) + j) * 3;
      positions[at] = x;
      positions[at + 1] = y;
      positions[at + 2] = z;
      // Its shader makes them of length 1.
      normals[at] = vy * uz - vz * uy;
      normals[at + 1] = vz * ux - vx * uz;
      normals[at + 2] = vx * uy - vy * ux;
    }
  }

  let time = 0;
  for (const each of [position, normal]) each.setUsage(THREE.DynamicDrawUsage);
  const frame = () => {
    time += step;
    for (let i = 0; i <= cells; i++) {
      mixFrames(xs[i], time);
      deformColumn(i, time, position.array, normal.array);
    }
    position.needsUpdate = normal.needsUpdate = true;
    renderer.render(scene, camera);
  };
  const someVertices = () =>
    Array.from({ length: 500 }, (_, n) => {
      const at = (n * 7919) % position.count;
      const way = new THREE.Vector3().fromBufferAttribute(normal, at).normalize();
      const rest = [xs[Math.floor(at / (cells + 1))], zs[at % (cells + 1)]];
      return { time, rest, numbers: [...position.array.subarray(at * 3, at * 3 + 3), ...way] };
    });
  return { frame, someVertices, triangles: () => renderer.info.render.triangles };
}

/** The largest difference of a position or a normal between the peer's vertices and FWGL's. */
function differenceFrom(vertices) {
  runner.wave.time = vertices[0].time;
  const differences = vertices.flatMap(({ rest, numbers }) => {
    const { position, normal } = runner.wave.pointAt(...rest);
    return [...position, ...normal].map((value, i) => Math.abs(value - numbers[i]));
  });
  return Math.max(...differences);
}

const timeScript = (count) => timer.timeScript(canvas, runner.frame, count);

async function compareTimes(openPage) {
  console.log('\nA breaking wave with four swells, on a uniform grid');
  const runners = [];
  for (const [name, start, cells] of [
    ['FWGL', ours, 64],
    ['FWGL', ours, 256],
    ['FWGL', ours, 1024],
    ['three.js and a loop', theirs, 256],
  ]) {
    const page = await openPage();
    await page.evaluate(`(async () => {
      window.timer = await import('/bench/timer.js');
      window.canvas = timer.makeCanvas(${view.size});
      window.runner = await (${start})(canvas, ...${JSON.stringify([cells, timedSea, view])});
    })()`);
    await page.evaluate(timeScript, 120);
    runners.push({ name: `${name}, ${cells} × ${cells}`, cells, page, samples: [] });
  }
  for (let round = 0; round < 5; round++)
    for (const { page, samples } of runners) samples.push(...(await page.evaluate(timeScript, 12)));
  for (const each of runners) {
    each.cpu = median(each.samples);
    each.triangles = await each.page.evaluate(() => runner.triangles());
    const drawn = each.cells === 256 ? await each.page.evaluate(() => timer.timeFrames(canvas, runner.frame, 3)) : [];
    each.drawn = ['cpu', 'total'].map((key) => (drawn.length > 0 ? figure(median(drawn.map((one) => one[key]))) : ''));
  }
  printTable([
    ['', 'triangles', 'CPU ms', 'CPU ms, when drawn', 'total ms'],
    ...runners.map(({ name, triangles, cpu, drawn }) => [name, figure(triangles), figure(cpu), ...drawn]),
  ]);
  const [small, fwgl, large, three] = runners;
  console.log(`  At 256 × 256, three.js's CPU time is ${figure(three.cpu / fwgl.cpu)} times FWGL's.`);
  console.log(`  With 256 times the cells, FWGL's CPU time is ${figure(large.cpu / small.cpu)} times as much.`);
  const difference = await fwgl.page.evaluate(differenceFrom, await three.page.evaluate(() => runner.someVertices()));
  if (!(difference < 1e-3) || fwgl.triangles < three.triangles) {
    console.log(`  THE WAVES DIFFER, by ${difference}, so these times cannot be compared.`);
    process.exitCode = 1;
  }
  for (const { page } of runners) await page.close();
}

/**
 * The triangles that the GPU draws, and how many pixels their edges' middles are from the true surface, along its normal:
 * at worst, and on average over the picture.
 */
async function measureError(options, { eye, target, fovY, far, width, height }) {
  const { readWave } = await import('/support/wave-probe.js');
  const [{ Camera, Scene }, { init, Wave }] = await Promise.all([import('fwgl'), import('fwgl/wave')]);
  await init();
  window.canvas ??= Object.assign(document.createElement('canvas'), { width: width / 40, height: height / 40 });
  const scene = new Scene();
  const m = [...scene.addCamera(new Camera({ position: eye, target, fovY, farPlaneDistance: far })).worldMatrix];
  const wave = scene.addObject(await new Wave(options).ready());
  const { vertices, corners } = readWave(scene, canvas);

  const focal = height / 2 / Math.tan((fovY * Math.PI) / 360);
  const project = ([x, y, z]) => (z < -0.1 ? [(x * focal) / -z, (y * focal) / -z] : [Number.NaN, Number.NaN]);
  const middle = (a, b) => a.map((value, i) => (value + b[i]) / 2);
  function errorBetween(a, b) {
    const seen = middle(a.seen, b.seen);
    const [x, y] = project(seen);
    if (!(Math.abs(x) < width / 2 && Math.abs(y) < height / 2)) return null;
    const { position, normal } = wave.pointAt(...middle(a.rest, b.rest));
    const gap = middle(a.position, b.position).reduce((sum, value, i) => sum + (position[i] - value) * normal[i], 0);
    const along = (i) => m[i * 4] * normal[0] + m[i * 4 + 1] * normal[1] + m[i * 4 + 2] * normal[2];
    const [trueX, trueY] = project(seen.map((value, i) => value + gap * along(i)));
    return Math.hypot(trueX - x, trueY - y);
  }
  let [worst, sum, covered] = [0, 0, 0];
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [vertices[corners[i]], vertices[corners[i + 1]], vertices[corners[i + 2]]];
    const [p, q, r] = [project(a.seen), project(b.seen), project(c.seen)];
    const area = Math.abs((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
    if (!(area > 0)) continue;
    for (const error of [errorBetween(a, b), errorBetween(b, c), errorBetween(c, a)]) {
      if (error === null) continue;
      worst = Math.max(worst, error);
      sum += error * area;
      covered += area;
    }
  }
  scene.dispose();
  return { triangles: corners.length / 3, worst, mean: sum / covered };
}

/** What a uniform grid would draw if it left out each cell whose middle, at rest, is out of the picture. */
function trianglesInView(size, cellSize, { eye, target, fovY, far, width, height }) {
  const camera = new PerspectiveCamera(fovY, width / height, 0.1, far);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const view = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse));
  const middle = new Vector3();
  let cells = 0;
  for (let z = -size / 2; z < size / 2; z += z > band[0] && z < band[1] ? cellSize / 6 : cellSize)
    for (let x = -size / 2; x < size / 2; x += cellSize) cells += view.containsPoint(middle.set(x, 0, z));
  return cells * 2;
}

async function compareTriangles(openPage) {
  console.log(`\nThe same wave, seen from its shoulder at ${lens.width} × ${lens.height}`);
  const page = await openPage();
  const measure = (options) => page.evaluate(`(${measureError})(...${JSON.stringify([{ ...sea, ...options }, lens])})`);
  const [sizes, cellSize] = [[2000, 400], 1.2];
  // The smaller sea is the near part of the larger, where a uniform grid's error is.
  const uniform = await measure({ size: sizes[1], uniform: true, cellSize });
  const rows = [['', 'triangles', 'worst error, px', 'mean error, px']];
  const verdicts = [];
  const add = (name, { triangles, worst, mean }) => rows.push([name, ...[triangles, worst, mean].map(figure)]);
  for (const size of sizes) {
    const triangles = trianglesInView(size, cellSize, lens);
    add(`Sea of ${size}, uniform, cells of ${cellSize}`, { ...uniform, triangles });
    for (const detail of [32, 48, 64, 96]) {
      const graded = await measure({ size, detail, cellSize: 1 });
      add(`Sea of ${size}, detail ${detail}, cells from 1`, graded);
      if (graded.worst > uniform.worst || graded.mean > uniform.mean) continue;
      verdicts.push(
        `  On a sea of ${size}, a uniform grid with no less error has ${figure(triangles / graded.triangles)} times the triangles.`,
      );
      break;
    }
  }
  printTable(rows);
  console.log(verdicts.join('\n'));
  if (verdicts.length === sizes.length) return;
  console.log("  NO DETAIL REACHED THE UNIFORM GRID'S ERROR, so the counts cannot be compared.");
  process.exitCode = 1;
}

export async function run() {
  const stdin = { contents: "export * from 'three'", resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false, tsconfigRaw: {} });
  const folders = { fwgl: 'dist', bench: 'tests/bench', support: 'tests/support', scenes: 'scenes' };
  const server = await serve({
    routes: { '/': html(), '/three.js': ['text/javascript', outputFiles[0].text] },
    folders: Object.fromEntries(Object.entries(folders).map(([name, path]) => [`/${name}/`, join(root, path)])),
  });
  const browser = await launchBrowser();
  const openPage = async () => {
    const page = await browser.newPage();
    await page.goto(server.url);
    return page;
  };
  try {
    await compareTimes(openPage);
    await compareTriangles(openPage);
  } finally {
    await browser.close();
    server.close();
  }
}
