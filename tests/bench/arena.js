// Puts each contestant in a page of its own, in one browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../scripts/lib/browser.mjs';
import { external } from '../../scripts/lib/bundling.mjs';
import { built as builtByCmake } from '../../scripts/lib/cmake.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { html, serve } from '../support/server.js';

const folders = {
  '/fwgl/': 'dist',
  '/bench/': 'tests/bench',
  '/support/': 'tests/support',
  '/scenes/': 'scenes',
  '/jolt/': 'node_modules/jolt-physics/dist',
};

async function bundle(file) {
  const { outputFiles } = await build({
    entryPoints: [join(root, 'tests/bench/contestants', `${file}.js`)],
    bundle: true,
    format: 'esm',
    write: false,
    external: ['fwgl', 'node:*'],
    tsconfigRaw: {},
    define: { 'process.env.NODE_ENV': '"production"' },
    // `fwgl/react` is bundled with the page's React, and shares the page's engine.
    alias: { 'fwgl/react': './dist/fwgl-react.js' },
    absWorkingDir: root,
    // Only for React's, since a contestant is called fwgl.js too.
    plugins: file.includes('react') ? [external({ 'fwgl.js': 'fwgl' })] : [],
  });
  return ['text/javascript', outputFiles[0].text];
}

export async function openArena(driver) {
  const server = await serve({
    routes: { '/': html() },
    folders: Object.fromEntries(Object.entries(folders).map(([start, folder]) => [start, join(root, folder)])),
  });
  const browser = await launchBrowser(['--js-flags=--expose-gc', '--enable-precise-memory-info'], driver);

  /** A blank page, which can import the contestant's `file` if one is named. */
  async function openPage(file) {
    if (file) server.routes[`/${file}.js`] ??= await bundle(file);
    const page = await browser.newPage();
    await page.goto(server.url);
    return page;
  }

  async function enter({ file, entry }, task) {
    const page = await openPage(file);
    const { built, width } = await page.evaluate(
      async ([file, entry, task]) => {
        const [contestant, { setToWork }] = await Promise.all([import(`/${file}.js`), import('/bench/timer.js')]);
        window.runner = await setToWork(contestant[entry], task);
        return { built: runner.built, width: runner.width };
      },
      [file, entry, task],
    );
    return {
      page,
      built,
      width,
      time: (frames) => page.evaluate((frames) => runner.time(frames), frames),
      timeScript: (frames) => page.evaluate((frames) => runner.timeScript(frames), frames),
      countDraws: () => page.evaluate(() => runner.countDraws()),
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
    const folder = await builtByCmake('wasm', { 'bare-sweep': ['bare-sweep.wasm'] }, ['tests/bench/bare_sweep.cpp']);
    const wasm = readFileSync(join(folder, 'bare-sweep.wasm'));
    server.routes['/bare-sweep.wasm'] = ['application/wasm', wasm];
    return { name: 'No engine: a bare SIMD sweep', file: 'bare', entry: 'sweep' };
  }

  function serveModel(name, bytes) {
    server.routes[`/${name}.glb`] = ['model/gltf-binary', bytes];
    return `/${name}.glb`;
  }

  async function enterLoader(entry, file, asArchive = false) {
    server.routes['/file'] = ['application/octet-stream', file];
    const page = await openPage('loaders');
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
    driver,
    openPage,
    enter,
    addBareSweep,
    serveModel,
    enterLoader,
    browser,
    server,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
