// Puts each contestant in a page of its own, in one browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { html, serve } from '../support/server.js';
import { crowdOf } from './crowd.js';

export const contestants = [
  { name: 'FWGL, new Cube() each', file: 'fwgl', entry: 'plain' },
  { name: 'three.js, a Mesh each', file: 'three', entry: 'plain' },
  { name: 'three.js, InstancedMesh', file: 'three', entry: 'instanced', tuned: true },
  { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'thinInstances', tuned: true },
  { name: 'PlayCanvas, instanced', file: 'playcanvas', entry: 'instanced', tuned: true },
];

export const crowdContestants = [
  { name: 'FWGL, clone() and play() each', file: 'fwgl', entry: 'crowd' },
  { name: 'three.js, an AnimationMixer each', file: 'three-crowd', entry: 'crowd', tuned: true },
  { name: 'Babylon.js, an AnimationGroup each', file: 'babylon-crowd', entry: 'crowd', tuned: true },
];

export function contestantsFor(workload) {
  const all = [
    { name: 'FWGL, new Mesh() each', file: 'fwgl', entry: 'workload' },
    { name: 'three.js, a Mesh each', file: 'three', entry: 'plainWorkload' },
    { name: 'three.js, BatchedMesh', file: 'three', entry: 'batchedWorkload', tuned: true },
    { name: 'three.js, InstancedMesh', file: 'three', entry: 'instancedWorkload', tuned: true },
    { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'workload', tuned: true },
    {
      name: `PlayCanvas, ${{ mixed: 'batched', still: 'instanced', lights: 'clustered' }[workload]}`,
      file: 'playcanvas',
      entry: 'workload',
      tuned: true,
    },
  ];
  return all.filter(({ file }) => workload !== 'lights' || file !== 'babylon');
}

async function bundle(file) {
  const { outputFiles } = await build({
    entryPoints: [join(root, 'tests/bench/contestants', `${file}.js`)],
    bundle: true,
    format: 'esm',
    write: false,
    external: ['fwgl', 'node:*'],
    tsconfigRaw: {},
  });
  return [`/${file}.js`, ['text/javascript', outputFiles[0].text]];
}

export async function openArena() {
  const files = new Set([...contestants, ...crowdContestants].map(({ file }) => file));
  const bundles = await Promise.all([...files, 'loaders'].map(bundle));
  const server = await serve({
    routes: { '/': html(), ...Object.fromEntries(bundles) },
    folders: { '/fwgl/': join(root, 'dist'), '/bench/': join(root, 'tests/bench') },
  });
  const browser = await launchBrowser(['--js-flags=--expose-gc', '--enable-precise-memory-info']);

  /** `describe` runs in the page, and gives the canvas's size and the contestant's other arguments. */
  async function admit({ file, entry }, describe, details) {
    const page = await browser.newPage();
    await page.goto(server.url);
    const description = await page.evaluateHandle(describe, details);
    const built = await page.evaluate(
      async ([file, entry, [size, ...rest]]) => {
        const [contestant, timer] = await Promise.all([import(`/${file}.js`), import('/bench/timer.js')]);
        const canvas = timer.makeCanvas(size);
        const start = performance.now();
        const frame = await contestant[entry](canvas, ...rest);
        Object.assign(window, { timer, canvas, frame });
        return performance.now() - start;
      },
      [file, entry, description],
    );
    return {
      page,
      built,
      time: (frames) => page.evaluate((frames) => window.timer.timeFrames(window.canvas, window.frame, frames), frames),
      picture: () => page.evaluate(() => window.timer.nextPicture(window.canvas, window.frame)),
    };
  }

  /** For the tree, `count` is of its cubes. For a workload, it is the factor for its size. */
  function enter(contestant, count, everyCube, workload = undefined) {
    const describe = async ([count, everyCube, name]) => {
      const [{ view }, { workloads }] = await Promise.all([import('/bench/tree.js'), import('/bench/workloads.js')]);
      const workload = workloads[name]?.(count);
      return [(workload ?? view).size, workload ?? count, everyCube];
    };
    return admit(contestant, describe, [count, everyCube, workload]);
  }

  function enterCrowd(contestant, count, model) {
    const url = '/character.glb';
    server.routes[url] = ['model/gltf-binary', readFileSync(model.path)];
    return admit(contestant, (crowd) => [crowd.size, crowd], crowdOf(count, { ...model, url }));
  }

  async function enterLoader(entry, file, asArchive = false) {
    server.routes['/file'] = ['application/octet-stream', file];
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate(async (asArchive) => {
      const loaders = await import('/loaders.js');
      const bytes = await (await fetch('/file')).arrayBuffer();
      Object.assign(window, { loaders, bytes: asArchive ? await loaders.toArchive(bytes) : bytes });
    }, asArchive);
    const load = (loader) =>
      page.evaluate(
        ([entry, loader]) => {
          window.gc();
          return window.loaders[entry](window.bytes, loader);
        },
        [entry, loader],
      );
    return { page, load };
  }

  return {
    enter,
    enterCrowd,
    enterLoader,
    version: browser.version(),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * The share of the reference's drawn pixels at which two pictures plainly differ. A lone pixel does not count:
 * whether a cube that is far smaller than a pixel covers one of its samples comes down to rounding.
 */
export function difference(picture, reference) {
  const side = Math.sqrt(reference.length / 4);
  const pixels = Array.from({ length: side * side }, (_, i) => i);
  const channels = (i) => [i * 4, i * 4 + 1, i * 4 + 2];
  const differs = pixels.map((i) => channels(i).some((at) => Math.abs(picture[at] - reference[at]) > 16));
  const different = pixels.filter((i) => differs[i] && [-1, 1, -side, side].some((step) => differs[i + step])).length;
  const drawn = pixels.filter((i) => channels(i).some((at) => reference[at] > 0)).length;
  return drawn > 0 ? different / drawn : 1;
}

export const mostDifference = 0.01;
