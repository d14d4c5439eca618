// The landing page. Its description of the engine, and every figure, comes from the README.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './shell.mjs';
import { codeBlock } from './site-code.mjs';
import { html } from './site-html.mjs';
import { linksFrom, renderMarkdown } from './site-markdown.mjs';
import { cardList } from './site-pages.mjs';

/** @typedef {import('./site-pages.mjs').Site} Site */

const path = 'index.html';

const samples = [
  { name: 'workshop', title: 'Shapes and textures', words: 'Crates, bricks and a lamp, in a scene graph.' },
  { name: 'dojo', title: 'Characters', words: 'Two skinned characters spar, with no JavaScript.' },
  { name: 'workcell', title: 'Joints', words: 'An articulated robot arm at work.' },
  { name: 'orbits', title: 'Hierarchy', words: 'Nested transforms: a moon orbits an orbiting planet.' },
];

const embedding = `<script type="module" src="fwgl-element.js"></script>

<fwgl-scene src="showcase.xml" controls></fwgl-scene>`;

/**
 * The software renderer draws their thumbnails, so no browser is needed.
 * @param {Site} site
 */
async function sampleCards(site) {
  /** @type {typeof import('fwgl')} */
  const { init, loadScene, renderPng } = await import(pathToFileURL(join(root, 'dist/fwgl.node.js')).href);
  await init();
  const cards = [];
  for (const { name, title, words } of samples) {
    const scene = await loadScene(join(root, `scenes/${name}.xml`));
    const picture = `pictures/${name}.png`;
    site.write(picture, await renderPng(scene, { width: 560, height: 380 }));
    scene.dispose();
    cards.push({ title, words, picture, path: `viewer/?scene=scenes/${name}.xml` });
  }
  return cards;
}

/**
 * @param {Site} site
 * @param {import('./site-games.mjs').Games} games
 */
export async function writeLanding(site, games) {
  const readme = readFileSync(join(root, 'README.md'), 'utf8');
  const fromReadme = async (/** @type {RegExp} */ pattern) => {
    const text = readme.match(pattern)?.[1];
    return text ? renderMarkdown(text, linksFrom(site, 'README.md', path)) : undefined;
  };
  const about = await fromReadme(/^(FWGL is [\s\S]*?)\n\n/m);
  const program = await fromReadme(/(```js\n[\s\S]*?```)/);
  const figures = await fromReadme(/\n## Figures\n([\s\S]*?)\n## /);
  const showcase = readFileSync(join(root, 'scenes/showcase.xml'), 'utf8');

  const head = html`<meta name="description" content="A 3D engine for the web, with scenes in readable XML.">
<script type="module" src="viewer/fwgl-element.js"></script>`;
  const body = html`
<section class="hero">
  <div>
    <h1>3D for the web, <em>in scenes you can read</em></h1>
    <p class="lead">Type a scene, or build it in the viewer. Put it on any page with one tag, and make it move with a few lines of JavaScript.</p>
    <p class="actions"><a class="button primary" href="viewer/">Open the viewer</a><a class="button" href="manual/">Read the manual</a></p>
  </div>
  <figure>
    <fwgl-scene src="viewer/scenes/showcase.xml" controls alt="Three chess pieces, of red lacquer, glass and gold, stand before glowing neon rings"></fwgl-scene>
    <figcaption class="caption">This is live: drag to look around, or <a href="viewer/?scene=scenes/showcase.xml">edit it in the viewer</a>.</figcaption>
  </figure>
</section>
<section class="split">
  <div>
    <h2>That scene is this file</h2>
    <p>Refraction, clear coat, bloom, soft shadows and animation, with no JavaScript, and no model or texture to download. Two lines embed it in a page, where it renders only while it is on screen.</p>
    ${codeBlock(embedding, 'html')}
    <p><a href="manual/embedding.html">Embedding</a> · <a href="manual/scene-files.html">Scene files</a></p>
  </div>
  ${codeBlock(showcase, 'xml')}
</section>
<section>
  <h2>Explore a sample scene</h2>
  <p>Each opens in the viewer, which shows its scene graph, its matrices and its XML next to the 3D view.</p>
  ${cardList(path, await sampleCards(site))}
</section>
${games.length > 0 && html`<section><h2>Games</h2>${cardList(path, games)}</section>`}
<section class="split">
  <div>
    <h2>Or write a program</h2>
    ${about}
    <p><a href="examples/">Examples</a> · <a href="api/">API reference</a></p>
  </div>
  ${program}
</section>
${figures && html`<section class="figures"><h2>Performance</h2>${figures}</section>`}`;
  site.writePage(path, { title: 'A 3D engine for the web', kind: 'landing', head, body });
}
