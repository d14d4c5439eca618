// The packed package's fwgl/react, with the samples of docs/react.md.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as vite from 'vite';
import { root, run } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { deadLinks } from '../support/links.js';
import { packTarball, projectWith } from '../support/project.js';
import { serve } from '../support/server.js';

const browser = useBrowser();
const read = (path) => readFileSync(join(root, path));
const [cube, armchair] = Array.from(String(read('docs/react.md')).matchAll(/```jsx\n(.*?)```/gs), ([, code]) => code);

const project = projectWith(packTarball(), {
  'index.html':
    '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="/main.jsx"></script>',
  'cube.jsx': cube,
  'armchair.jsx': armchair,
  'main.jsx': `import { StrictMode } from 'react';
    import { createRoot } from 'react-dom/client';
    import { Armchair } from './armchair.jsx';
    import { App } from './cube.jsx';
    createRoot(document.querySelector('main')).render(
      <StrictMode><App /><Armchair wood="Walnut" fabric="navy" hasPillow={false} /></StrictMode>,
    );`,
  'public/armchair.glb': read('scenes/models/armchair.glb'),
  'typed.tsx': read('tests/types/react.tsx'),
  'server.js': `import { Cube, Scene } from 'fwgl/react';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    console.log(renderToString(createElement(Scene, { fallback: 'Wait' }, createElement(Cube))));`,
});
const modules = join(project, 'node_modules');
const broughtReact = existsSync(join(modules, 'react'));
mkdirSync(join(modules, '@types'), { recursive: true });
for (const name of broughtReact ? [] : ['react', 'react-dom', '@types/react'])
  symlinkSync(join(root, 'node_modules', name), join(modules, name), 'dir');
const inProject = (command, ...args) => run(command, args, { cwd: project, quiet: true });

test('installing the package does not install React', () => assert.equal(broughtReact, false));

test('the installed docs have no dead links', () => assert.deepEqual(deadLinks(join(modules, 'fwgl')), []));

test('the components type-check, and render on a server', () => {
  const strictly = '--noEmit --strict --module nodenext --target es2022 --jsx react-jsx'.split(' ');
  inProject(join(root, 'node_modules/.bin/tsc'), 'typed.tsx', ...strictly);
  assert.match(inProject(process.execPath, 'server.js'), /<canvas.*Wait/);
});

/** Waits until one channel is well above the others in the middle of a canvas. */
function showsColor([index, channel]) {
  const canvas = document.querySelectorAll('canvas')[index];
  const painter = new OffscreenCanvas(1, 1).getContext('2d');
  if (canvas) painter.drawImage(canvas, -Math.floor(canvas.width / 2), -Math.floor(canvas.height / 2));
  const color = [...painter.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return color.every((each, i) => i === channel || color[channel] > each + 20);
}

async function assertDraws(t, url) {
  const page = await browser.open(t, url, { viewport: { width: 300, height: 850 } });
  await page.getByText('Lounge chair').waitFor();
  await page.waitForFunction(showsColor, [0, 0], { polling: 100 });
  await page.waitForFunction(showsColor, [1, 2], { polling: 100 });
}

test("the samples draw from Vite's development server", async (t) => {
  const server = await vite.createServer({ root: project, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertDraws(t, server.resolvedUrls.local[0]);
});

test("the samples draw from Vite's build", async (t) => {
  const outDir = join(project, 'built');
  await vite.build({ root: project, logLevel: 'error', build: { outDir } });
  const server = await serve({ folders: { '/': outDir } });
  t.after(server.close);
  await assertDraws(t, server.url);
});
