// The page on which a visitor runs the benchmark. Its scripts are those of `npm run bench`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { common, external } from './bundling.mjs';
import { root } from './shell.mjs';
import { html } from './site-html.mjs';

const notices = ['three/LICENSE', 'playcanvas/LICENSE', '@babylonjs/core/license.md', '@babylonjs/core/NOTICE.md'];

const stage = `<!doctype html>
<html lang="en">
<title>A contestant</title>
<style>body { margin: 0; overflow: hidden } canvas { display: block; transform-origin: 0 0 }</style>
<script type="module">
  import { setToWork } from './timer.js';
  window.enter = async ({ file, entry }, task) => setToWork((await import(\`./\${file}.js\`))[entry], task);
</script>
</html>
`;

/** @param {import('./site-pages.mjs').Site} site */
export async function writeBenchmark(site) {
  const { build } = await import('esbuild');
  const contestants = ['fwgl', 'three', 'babylon', 'playcanvas'].map((name) => `contestants/${name}`);
  await build({
    ...common,
    entryPoints: ['page', 'timer', ...contestants].map((name) => `tests/bench/${name}.js`),
    entryNames: '[name]',
    outdir: join(site.folder, 'benchmark'),
    external: ['node:*'],
    tsconfigRaw: {},
    plugins: [external({ fwgl: '../viewer/fwgl.js' })],
  });
  site.write('benchmark/stage.html', stage);
  const texts = notices.map((path) => `${path}\n\n${readFileSync(join(root, 'node_modules', path), 'utf8')}`);
  site.write('benchmark/licences.txt', texts.join('\n\n'));
  site.writePage('benchmark/index.html', {
    title: 'Benchmark',
    head: html`<script type="module" src="page.js"></script>`,
    body: html`<h1>Benchmark</h1>
      <p class="lead">A beginner's FWGL program races three.js, Babylon.js and PlayCanvas, on your own machine.</p>
      <p>All draw the same scene, and take turns. CPU time is the script's own mean for a frame, and total time lasts until the
      picture is finished. Keep this tab in front while it runs. The manual has <a href="../manual/performance.html">the method and our figures</a>.</p>
      <form class="actions">
        <select name="scene" class="button" aria-label="Scene"></select>
        <button name="run" class="button primary">Run</button>
      </form>
      <p><output></output></p>
      <div class="stages"></div>
      <div class="results"></div>
      <p class="caption">The other engines are here under <a href="licences.txt">their own licences</a>.</p>`,
  });
}
