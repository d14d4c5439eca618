// Puts each contestant in a page of its own, in one browser.
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { html, serve } from '../support/server.js';

export const contestants = [
  { name: 'FWGL, new Cube() each', file: 'fwgl', entry: 'plain' },
  { name: 'three.js, a Mesh each', file: 'three', entry: 'plain' },
  { name: 'three.js, InstancedMesh', file: 'three', entry: 'instanced', tuned: true },
  { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'thinInstances', tuned: true },
  { name: 'PlayCanvas, instanced', file: 'playcanvas', entry: 'instanced', tuned: true },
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
  const bundles = await Promise.all([...new Set(contestants.map(({ file }) => file)), 'loaders'].map(bundle));
  const server = await serve({
    routes: { '/': html(), ...Object.fromEntries(bundles) },
    folders: { '/fwgl/': join(root, 'dist'), '/bench/': join(root, 'tests/bench') },
  });
  const browser = await launchBrowser(['--js-flags=--expose-gc', '--enable-precise-memory-info']);

  /** For the tree, `count` is of its cubes. For a workload, it is the factor for its size. */
  async function enter({ file, entry }, count, everyCube, workload = undefined) {
    const page = await browser.newPage();
    await page.goto(server.url);
    const built = await page.evaluate(
      async ([file, entry, count, everyCube, name]) => {
        const [contestant, timer, { view }, { workloads }] = await Promise.all([
          import(`/${file}.js`),
          import('/bench/timer.js'),
          import('/bench/tree.js'),
          import('/bench/workloads.js'),
        ]);
        const workload = workloads[name]?.(count);
        const canvas = timer.makeCanvas((workload ?? view).size);
        const start = performance.now();
        const frame = await contestant[entry](canvas, workload ?? count, everyCube);
        Object.assign(window, { timer, canvas, frame });
        return performance.now() - start;
      },
      [file, entry, count, everyCube, workload],
    );
    return {
      page,
      built,
      time: (frames) => page.evaluate((frames) => window.timer.timeFrames(window.canvas, window.frame, frames), frames),
      picture: () => page.evaluate(() => window.timer.nextPicture(window.canvas, window.frame)),
    };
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
