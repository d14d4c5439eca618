// What a page with one model element downloads, as Vite builds it.
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { init, Material, Scene, Sphere, writeGlb } from 'fwgl';
import * as vite from 'vite';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith } from './expect.js';

/** The script behind each tag. <model-viewer>'s is its package's entry point, of which Vite can drop what is unused. */
export const elementScripts = {
  'fwgl-scene': join(root, 'dist/fwgl-element.js'),
  'model-viewer': join(root, 'node_modules/@google/model-viewer/lib/model-viewer.js'),
};

const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

async function ballGlb() {
  await init();
  const scene = new Scene();
  scene.addObject(new Sphere({ color: 'red', material: new Material({ model: 'pbr' }) }));
  return writeGlb(scene);
}

/**
 * Opens such a page, and waits until the element has loaded and drawn a PBR model.
 * @returns The gzipped bytes of each file that it fetched, other than the model.
 */
export async function elementDownload(tag, server, open) {
  const { output } = await vite.build({
    root: folderWith({
      'index.html': `<link rel="icon" href="data:,"><${tag} src="/ball.glb" style="width: 64px; height: 64px"></${tag}>
        <script type="module">import 'element';</script>`,
    }),
    base: `/${tag}/`,
    resolve: { alias: { element: elementScripts[tag] } },
    build: { write: false },
    logLevel: 'error',
  });
  for (const { fileName, code, source } of output)
    server.routes[`/${tag}/${fileName}`] = [types[extname(fileName)] ?? 'application/octet-stream', code ?? source];
  server.routes['/ball.glb'] = ['model/gltf-binary', await ballGlb()];

  server.requests.length = 0;
  const page = await open(`${server.url}${tag}/index.html`);
  await page.waitForFunction((tag) => {
    const element = document.querySelector(tag);
    return element.modelIsVisible || element.scene?.stats.triangles > 0;
  }, tag);
  await page.waitForLoadState('networkidle');
  const paths = server.requests.filter((path) => path !== '/ball.glb');
  const sizeOf = (path) => gzipSync(Buffer.from(server.routes[path][1]), { level: 9 }).length;
  return Object.fromEntries(paths.map((path) => [path.replace(/^.*\/|-[\w-]{8}(?=\.)/g, ''), sizeOf(path)]));
}

export const totalOf = (sizes) => Object.values(sizes).reduce((sum, size) => sum + size);
