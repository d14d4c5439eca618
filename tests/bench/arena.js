// Puts each contestant in a page of its own, in one browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../scripts/lib/browser.mjs';
import { built } from '../../scripts/lib/cmake.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { html, serve } from '../support/server.js';
import { crowdOf } from './crowd.js';
import { contestants, crowdContestants } from './race.js';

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

export async function openArena(driver) {
  const files = new Set([...contestants, ...crowdContestants].map(({ file }) => file));
  const bundles = await Promise.all([...files, 'loaders', 'bare'].map(bundle));
  const server = await serve({
    routes: { '/': html(), ...Object.fromEntries(bundles) },
    folders: { '/fwgl/': join(root, 'dist'), '/bench/': join(root, 'tests/bench') },
  });
  const browser = await launchBrowser(['--js-flags=--expose-gc', '--enable-precise-memory-info'], driver);

  async function enter({ file, entry }, task) {
    const page = await browser.newPage();
    await page.goto(server.url);
    const buildTime = await page.evaluate(
      async ([file, entry, task]) => {
        const [contestant, { setToWork }] = await Promise.all([import(`/${file}.js`), import('/bench/timer.js')]);
        window.runner = await setToWork(contestant[entry], task);
        return runner.built;
      },
      [file, entry, task],
    );
    return {
      page,
      built: buildTime,
      time: (frames) => page.evaluate((frames) => runner.time(frames), frames),
      timeScript: (frames) => page.evaluate((frames) => runner.timeScript(frames), frames),
      picture: () => page.evaluate(() => runner.picture()),
      /** In bytes, after a collection. Only FWGL's contestants have an engine's share. */
      memory: () =>
        page.evaluate(async () => {
          window.gc();
          const { bytes, heapBytes } = (await import('fwgl')).memoryUse();
          return { wasm: bytes, heap: heapBytes, script: performance.memory.usedJSHeapSize };
        }),
    };
  }

  async function addBareSweep() {
    const folder = await built('wasm', { 'bare-sweep': ['bare-sweep.wasm'] }, ['tests/bench/bare_sweep.cpp']);
    const wasm = readFileSync(join(folder, 'bare-sweep.wasm'));
    server.routes['/bare-sweep.wasm'] = ['application/wasm', wasm];
    return { name: 'No engine: a bare SIMD sweep', file: 'bare', entry: 'sweep' };
  }

  function enterCrowd(contestant, count, model) {
    const url = '/character.glb';
    server.routes[url] = ['model/gltf-binary', readFileSync(model.path)];
    return enter(contestant, { crowd: crowdOf(count, { ...model, url }) });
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
    addBareSweep,
    enterCrowd,
    enterLoader,
    browser,
    server,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
