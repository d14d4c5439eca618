// The React component of docs/projects.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

test("a hundred mounts in React's strict mode leave no memory, GL object or loop behind", async (t) => {
  const [, component] = readFileSync(join(root, 'docs/projects.md'), 'utf8').match(/```jsx\n(.*?)```/s);
  const contents = `${component}
    import { StrictMode } from 'react';
    import { createRoot } from 'react-dom/client';
    export function mount(element) {
      const root = createRoot(element);
      root.render(<StrictMode><SpinningCube /></StrictMode>);
      return root;
    }`;
  const { outputFiles } = await build({
    stdin: { contents, loader: 'jsx', resolveDir: root },
    jsx: 'automatic',
    bundle: true,
    format: 'esm',
    external: ['fwgl'],
    write: false,
  });
  browser.server.routes['/app.js'] = ['text/javascript', outputFiles[0].text];

  const { early, late, framesAsked } = await browser.run(t, async () => {
    const { mount } = await import('/app.js');
    const liveObjects = countGlObjects();
    const holder = document.body.appendChild(Object.assign(document.createElement('div'), { style: 'width: 40px' }));
    const askForFrame = requestAnimationFrame;
    const nextFrame = () => new Promise(askForFrame);
    const counts = [];
    for (let round = 1; round <= 110; round++) {
      const before = liveObjects();
      const app = mount(holder);
      while (liveObjects() <= before) await nextFrame();
      app.unmount();
      await nextFrame();
      if (round % 100 === 10) counts.push({ ...memoryUse(), objects: liveObjects() });
    }
    let framesAsked = 0;
    window.requestAnimationFrame = () => framesAsked++;
    await nextFrame().then(nextFrame);
    return { early: counts[0], late: counts[1], framesAsked };
  });
  assert.deepEqual(late, early);
  assert.equal(framesAsked, 0);
});
