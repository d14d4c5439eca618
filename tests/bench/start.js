// From a page's request to its first cube on the canvas, with nothing cached.
import { build } from 'esbuild';
import { root } from '../../scripts/lib/shell.mjs';
import { html } from '../support/server.js';
import { figure, median, printTable } from './report.js';

const programs = {
  FWGL: `import { Camera, Cube, init, Light, Scene } from 'fwgl';
    await init();
    const ready = performance.now();
    const scene = new Scene();
    scene.addCamera(new Camera([3, 3, 5], [0, 0, 0]));
    scene.addLight(new Light([4, 5, 6], [0.4, 0.4, 0.4]));
    scene.addObject(new Cube({ color: 'red' }));
    scene.draw(canvas);`,
  'three.js': `import * as THREE from 'three';
    const ready = performance.now();
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(45, 2);
    camera.position.set(3, 3, 5);
    camera.lookAt(0, 0, 0);
    const light = new THREE.PointLight('white', 3, 0, 0);
    light.position.set(4, 5, 6);
    const cube = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshPhongMaterial({ color: 'red' }));
    scene.add(light, new THREE.AmbientLight('white', 1), cube);
    new THREE.WebGLRenderer({ canvas, antialias: true }).render(scene, camera);`,
};

const ending = `const drawn = performance.now();
  const [gl, pixel] = [canvas.getContext('webgl2'), new Uint8Array(4)];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  window.outcome = { moments: [ready, drawn, performance.now()], isRed: pixel[0] > 2 * pixel[1] };`;

export async function raceStarts({ browser, server }) {
  console.log('\nFrom the request for a page to its first cube, over loopback');
  const runners = [];
  for (const [name, program] of Object.entries(programs)) {
    const { outputFiles } = await build({
      stdin: { contents: program + ending, resolveDir: root },
      bundle: true,
      minify: true,
      format: 'esm',
      alias: { fwgl: './dist/fwgl.js' },
      absWorkingDir: root,
      external: ['./fwgl-*'],
      write: false,
    });
    // The bundle is beside the wasm files.
    server.routes[`/fwgl/start-${name}.js`] = ['text/javascript', outputFiles[0].text];
    server.routes[`/start/${name}/`] = html(
      `<canvas id="canvas"></canvas><script type="module" src="/fwgl/start-${name}.js"></script>`,
    );
    runners.push({ name, times: [] });
  }
  for (let round = 0; round < 21; round++) {
    for (const { name, times } of runners) {
      const page = await browser.newPage();
      await page.goto(`${server.url}start/${name}/`);
      const { moments, isRed } = await (
        await page.waitForFunction(() => window.outcome, null, { polling: 200 })
      ).jsonValue();
      if (!isRed) throw new Error(`${name} drew no cube.`);
      times.push(moments);
      await page.close();
    }
  }
  const spans = [([a]) => a, ([a, b]) => b - a, ([, b, c]) => c - b, ([, , c]) => c];
  printTable([
    ['ms', 'to load and start', 'to build and draw', 'waiting for the GPU', 'in all'],
    ...runners.map(({ name, times }) => [name, ...spans.map((span) => figure(median(times.map(span))))]),
  ]);
}
