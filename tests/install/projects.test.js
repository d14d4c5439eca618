// The packed package in the kinds of project that people have. Each draws the same textured scene file.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { PNG } from 'pngjs';
import * as vite8 from 'vite';
import * as vite6 from 'vite-6';
import * as vite7 from 'vite-7';
import webpack from 'webpack';
import { run, runPackage } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { blue, green, red, yellow } from '../support/files.js';
import { rowsOf } from '../support/pixels.js';
import { manifest, packTarball, projectWith, squareScene } from '../support/project.js';
import { serve } from '../support/server.js';

const browser = useBrowser();

/**
 * The scene needs the engine's lazy parts, and the physics, which must share the page's one engine. The writer's part
 * is there at once only if the bundler has kept the call that asks for it. The model is large enough for a worker to read.
 */
const drawing = (from) => `import { init, Scene, XMLReader, XMLWriter } from '${from}';
export async function draw(canvas) {
  let reader = 'the caller';
  globalThis.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', ({ data }) => { if (data.value?.pieces) reader = 'a worker'; });
    }
  };
  await init();
  new XMLWriter().write(new Scene());
  const scene = await new XMLReader().parse('scene.xml');
  await scene.ready();
  scene.draw(canvas);
  const falling = await new XMLReader().parseText('<scene><cube><body/></cube></scene>');
  falling.update(1);
  return 'read by ' + reader + ', fell ' + Math.round(-falling.objects[0].position.y);
}`;
const main = (module) => `import { draw } from '${module}';
draw(document.querySelector('canvas')).catch(String).then((outcome) => { document.title = outcome; });`;
const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="/q.png"><canvas width="66" height="66"></canvas><script type="module" src="${script}"></script>`;

const tarball = packTarball();
const project = projectWith(tarball, {
  ...Object.fromEntries(Object.entries(squareScene).map(([name, content]) => [`public/${name}`, content])),
  'public/sq.obj': `${squareScene['sq.obj']}\n${'#\n'.repeat(50_000)}`,
  'index.html': pageOf('/main.js'),
  'main.js': main('./drawing.js'),
  'drawing.js': drawing('fwgl'),
  // npm hoists a workspace's packages to the top folder.
  'package.json': '{ "type": "module", "private": true, "workspaces": ["apps/*"] }',
  'apps/shop/package.json': '{ "name": "shop", "type": "module" }',
  'apps/shop/index.html': pageOf('/main.js'),
  'apps/shop/main.js': main('./drawing.js'),
  'apps/shop/drawing.js': drawing('fwgl'),
  'server.js': `import { writeFileSync } from 'node:fs';
    import 'fwgl/element';
    import { init, loadScene, renderPng } from 'fwgl';
    await init();
    writeFileSync('picture.png', await renderPng(await loadScene('public/scene.xml'), { width: 66, height: 66 }));`,
});
const dist = join(project, 'node_modules/fwgl/dist');
const script = (source) => ['text/javascript', source];

async function siteOf(t, routes, folders = {}) {
  const server = await serve({ routes, folders: { ...folders, '/': join(project, 'public') } });
  t.after(server.close);
  return server;
}

function assertShowsSquare(png) {
  const rows = rowsOf(PNG.sync.read(png));
  // These pixels have their centres on those of the four texels.
  const colors = [16, 49].flatMap((y) => [16, 49].map((x) => rows[y][x].slice(0, 3)));
  assert.deepEqual(colors, [red, green, blue, yellow]);
}

async function assertDraws(t, url) {
  const page = await browser.open(t, url);
  await page.waitForFunction(() => document.title !== '');
  assert.equal(await page.title(), 'read by a worker, fell 5');
  assertShowsSquare(await page.locator('canvas').screenshot());
}

async function assertBundleDraws(t, folder) {
  const { url } = await siteOf(t, { '/': ['text/html', pageOf('/app/main.js')] }, { '/app/': folder });
  await assertDraws(t, url);
}

for (const [version, vite] of Object.entries({ 6: vite6, 7: vite7, 8: vite8 })) {
  async function assertServerDraws(t, options) {
    const cacheDir = join(options.root, `node_modules/.vite-${version}`);
    const server = await vite.createServer({
      ...options,
      cacheDir,
      logLevel: 'warn',
      server: { host: '127.0.0.1', port: 0 },
    });
    t.after(() => server.close());
    await server.listen();
    await assertDraws(t, server.resolvedUrls.local[0]);
  }

  test(`Vite ${version}'s development server`, (t) => assertServerDraws(t, { root: project }));

  test(`Vite ${version}'s development server, for an app in a monorepo that is served under a path`, (t) =>
    assertServerDraws(t, { root: join(project, 'apps/shop'), base: '/shop/', publicDir: join(project, 'public') }));

  test(`Vite ${version}'s build`, async (t) => {
    const outDir = join(project, `by-vite-${version}`);
    await vite.build({ root: project, logLevel: 'error', build: { outDir } });
    const server = await serve({ folders: { '/': outDir } });
    t.after(server.close);
    await assertDraws(t, server.url);
  });
}

test('webpack, with no error or warning', async (t) => {
  const path = join(project, 'by-webpack');
  const stats = await promisify(webpack)({
    context: project,
    entry: './main.js',
    mode: 'production',
    performance: false,
    output: { path, publicPath: '/app/' },
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  await assertBundleDraws(t, path);
});

test('esbuild, with the wasm files copied beside its bundle', async (t) => {
  const outdir = join(project, 'by-esbuild');
  await esbuild.build({
    entryPoints: [join(project, 'main.js')],
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir,
  });
  for (const name of readdirSync(dist)) if (name.endsWith('.wasm')) cpSync(join(dist, name), join(outdir, name));
  await assertBundleDraws(t, outdir);
});

test('from another origin, as a CDN serves it', async (t) => {
  const cdn = await serve({ folders: { '/fwgl/': dist } });
  t.after(cdn.close);
  const { url } = await siteOf(t, {
    '/': ['text/html', pageOf('/main.js')],
    '/main.js': script(main('/drawing.js')),
    '/drawing.js': script(drawing(`${cdn.url}fwgl/fwgl.js`)),
  });
  await assertDraws(t, url);
});

test("with no bundler, under a content security policy of 'self' and 'wasm-unsafe-eval'", async (t) => {
  const headers = { 'Content-Type': 'text/html', 'Content-Security-Policy': "default-src 'self' 'wasm-unsafe-eval'" };
  const routes = {
    '/': (response) => response.writeHead(200, headers).end(pageOf('/main.js')),
    // A worker follows the policy that comes with its own script.
    '/fwgl/fwgl-formats.js': (response) =>
      response
        .writeHead(200, { ...headers, 'Content-Type': 'text/javascript' })
        .end(readFileSync(join(dist, 'fwgl-formats.js'))),
    '/main.js': script(main('/drawing.js')),
    '/drawing.js': script(drawing('/fwgl/fwgl.js')),
  };
  await assertDraws(t, (await siteOf(t, routes, { '/fwgl/': dist })).url);
});

test('in a worker, on an OffscreenCanvas', async (t) => {
  const routes = {
    '/': ['text/html', pageOf('/main.js')],
    '/main.js': script(`const canvas = document.querySelector('canvas').transferControlToOffscreen();
      const worker = new Worker('/worker.js', { type: 'module' });
      worker.postMessage(canvas, [canvas]);
      worker.onmessage = ({ data }) => { document.title = data; };`),
    '/worker.js': script(`import { draw } from '/drawing.js';
      onmessage = ({ data }) => draw(data).catch(String).then((outcome) => postMessage(outcome));`),
    '/drawing.js': script(drawing('/fwgl/fwgl.js')),
  };
  await assertDraws(t, (await siteOf(t, routes, { '/fwgl/': dist })).url);
});

test('in Node, as a server renderer imports it', () => {
  run(process.execPath, ['server.js'], { cwd: project, quiet: true });
  assertShowsSquare(readFileSync(join(project, 'picture.png')));
});

test('publint and attw find nothing', () => {
  runPackage('publint', ['--strict', tarball]);
  // attw takes every export for a script.
  const assets = Object.keys(manifest.exports).filter((name) => /\w\.\w+$/.test(name));
  runPackage('attw', [tarball, '--profile', 'esm-only', '--no-definitely-typed', '--exclude-entrypoints', ...assets]);
});
