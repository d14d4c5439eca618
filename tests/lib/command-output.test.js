// What the commands may write over, and what they leave behind.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { fwgl } from '../support/command.js';
import { folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';
import { Gltf } from '../support/gltf.js';

await init();
const square = new Gltf();
square.show(square.square());

function assertRefused(args, kept, message) {
  const before = readFileSync(kept);
  const { status, stderr } = fwgl(...args);
  assert.match(stderr, message, args.join(' '));
  assert.deepEqual([status, readFileSync(kept)], [1, before]);
}

test('no command writes over a file that its input uses, by any name', () => {
  const folder = folderWith({
    'hero.xml': `<scene><!-- Convert to="free.glb". --><model id="free.glb" src="hero.glb"/><model src="parts/room.xml"/>
      <group><emitter texture="sparks &amp; smoke.png"/></group></scene>`,
    'hero.glb': square.glb(),
    'free.glb': 'old',
    'sparks & smoke.png': quartersPng,
    'parts/room.xml': '<scene><model src="floor.obj"/></scene>',
    'parts/floor.obj': squareObj('floor.mtl', 'tiles'),
    'parts/floor.mtl': 'newmtl tiles\nmap_Kd C:\\art\\TILES.png',
    'parts/textures/tiles.png': quartersPng,
  });
  const at = (name) => join(folder, name);
  symlinkSync(folder, at('linked'));
  linkSync(at('hero.glb'), at('hard.glb'));
  for (const out of ['hero.glb', 'linked/hero.glb', 'hard.glb', 'parts/room.xml'])
    assertRefused(['convert', at('hero.xml'), at(out)], at(out), /hero\.xml uses this file/);
  assert.equal(fwgl('convert', at('hero.xml'), at('hero.fwgl')).status, 0);
  for (const [from, out] of [
    ['hero.xml', 'parts/textures/tiles.png'],
    ['hero.xml', 'sparks & smoke.png'],
    ['hero.fwgl', 'sparks & smoke.png'],
  ])
    assertRefused(['render', at(from), '-o', at(out)], at(out), /uses this file/);
  assert.equal(fwgl('convert', at('hero.xml'), at('free.glb')).status, 0);
  assert.equal(readFileSync(at('free.glb'), 'latin1').slice(0, 4), 'glTF');
});

test('no command replaces a read-only file, even for root', () => {
  const folder = folderWith({
    'a.xml': '<scene/>',
    'a.csv': 'key,en\nhi,Hi',
    'b.glb': 'old',
    'b.png': 'old',
    'b.json': 'old',
  });
  for (const [command, from, ...rest] of [
    ['convert', 'a.xml', 'b.glb'],
    ['render', 'a.xml', '-o', 'b.png'],
    ['translations', 'a.csv', 'b.json'],
  ]) {
    const out = join(folder, rest.pop());
    chmodSync(out, 0o444);
    assertRefused([command, join(folder, from), ...rest, out], out, /read-only/);
  }
});

test('addresses are right through linked folders and files, from both names', async () => {
  const folder = folderWith({
    'project/scenes/a.xml': '<scene><cube id="box" texture="../q.png"/></scene>',
    'project/q.png': quartersPng,
    'far/away/out/.keep': '',
  });
  const at = (name) => join(folder, name);
  symlinkSync(at('far/away/out'), at('out'));
  symlinkSync(at('project/scenes'), at('in'));
  symlinkSync('far/away/c.xml', at('c.xml'));
  for (const [from, to, real] of [
    ['project/scenes/a.xml', 'out/new/a.xml', 'far/away/out/new/a.xml'],
    ['in/a.xml', 'out/b.xml', 'far/away/out/b.xml'],
    ['in/a.xml', 'c.xml', 'far/away/c.xml'],
  ]) {
    const { status, stderr } = fwgl('convert', at(from), at(to));
    assert.deepEqual([status, stderr], [0, '']);
    for (const name of [real, to]) {
      const scene = await loadScene(at(name));
      await scene.ready();
      assert.deepEqual([scene.warnings, scene.find('box').texture.width], [[], 2], name);
    }
  }
  assert.ok(lstatSync(at('c.xml')).isSymbolicLink());
});

test('Ctrl+C in the middle of a write ends the command, and leaves a whole file and no other', () => {
  const hook = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const { writeFileSync } = fs;
    fs.writeFileSync = (...args) => (writeFileSync(...args), process.kill(process.pid, 'SIGINT'));
    syncBuiltinESMExports();`;
  const folder = folderWith({ 'a.xml': '<scene/>', 'hook.mjs': hook });
  const args = ['--import', './hook.mjs', join(root, 'dist/cli.js'), 'convert', 'a.xml', 'b.xml'];
  assert.equal(spawnSync(process.execPath, args, { cwd: folder, timeout: 60_000 }).signal, 'SIGINT');
  assert.deepEqual(readdirSync(folder), ['a.xml', 'b.xml', 'hook.mjs']);
  assert.equal(readFileSync(join(folder, 'b.xml'), 'utf8'), '<scene/>');
});
