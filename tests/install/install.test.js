// The package as another project gets it.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root, run } from '../../scripts/lib/shell.mjs';
import { systems } from '../../scripts/lib/systems.mjs';
import { useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { folderWith } from '../support/expect.js';
import { blue, green, red, yellow } from '../support/files.js';
import { packTarball, projectWith, squareScene } from '../support/project.js';
import { html, serve } from '../support/server.js';
import { viewerOn } from '../support/viewer-page.js';

const browser = useBrowser();

const program = `import { init, type Mesh, XMLReader } from 'fwgl';
import { init as initImport } from 'fwgl/import';
await init();
() => initImport({ wasm: 'elsewhere.wasm' });
const scene = await new XMLReader().parse('scene.xml', document.querySelector('canvas'));
const texture = scene.find<Mesh>('square')?.texture;
if (texture) texture.filter = 'nearest';
// @ts-expect-error: a position is not text
() => scene.objects[0].setPosition('1 2 3');
await scene.ready();
scene.draw(document.querySelector('canvas') as HTMLCanvasElement);
document.title = 'drawn';`;

/** In one second, a thing falls g / 2. */
const falling = `import './systems.js';
import { init, XMLReader } from 'fwgl';
await init();
const scene = await new XMLReader().parseText('<scene><cube><body/></cube></scene>');
scene.update(1);
console.log(Math.round(scene.objects[0].position.y));`;

async function checkInstall(t, specifier) {
  const project = projectWith(specifier, {
    ...squareScene,
    'main.ts': program,
    'systems.ts': ['math', ...systems].map((name) => `export * as ${name} from 'fwgl/${name}';`).join('\n'),
    'fall.js': falling,
  });
  const inProject = (command, ...args) => run(command, args, { cwd: project, quiet: true });
  const strictly = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  inProject(join(root, 'node_modules/.bin/tsc'), 'main.ts', 'systems.ts', ...strictly);
  assert.equal(inProject(process.execPath, 'fall.js').trim(), '-5');
  assert.equal(JSON.parse(inProject('node_modules/.bin/fwgl', 'info', 'scene.xml', '--json')).textures, 1);
  const installed = join(project, 'node_modules/fwgl');
  assert.ok(existsSync(join(installed, 'LICENSE')) && existsSync(join(installed, 'THIRD-PARTY.md')));

  const server = await serve({
    routes: { '/': html('<canvas width="64" height="64"></canvas><script type="module" src="main.js"></script>') },
    folders: { '/fwgl/': join(installed, 'dist'), '/support/': join(root, 'tests/support'), '/': project },
  });
  t.after(server.close);
  const page = await browser.open(t, server.url);
  await page.waitForFunction(() => document.title === 'drawn');
  const colors = await page.evaluate(async () =>
    (await import('/support/in-page.js')).quarters(document.querySelector('canvas')),
  );
  assert.deepEqual(colors, [red, green, blue, yellow]);

  const { url, stop } = await startViewer([join(project, 'scene.xml')], join(installed, 'dist/cli.js'));
  t.after(stop);
  assert.equal(await (await viewerOn(await browser.open(t, url))).selected(), 'sq.obj');
}

test("from npm pack's tarball, it type-checks, draws a scene and runs its command", (t) =>
  checkInstall(t, packTarball()));

test('from a git URL, it builds itself and does the same', async (t) => {
  // A repository of the files as they are now, committed or not.
  const repository = folderWith({});
  for (const name of run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    quiet: true,
  }).split('\0')) {
    if (name && existsSync(join(root, name))) cpSync(join(root, name), join(repository, name));
  }
  const git = (...args) =>
    run('git', ['-c', 'user.name=FWGL tests', '-c', 'user.email=', ...args], { cwd: repository, quiet: true });
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '-m', 'Copy the working tree');
  await checkInstall(t, `git+${pathToFileURL(repository)}`);
});
