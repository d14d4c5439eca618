import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { fwgl, startViewer } from '../support/command.js';
import { folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';

const folder = folderWith({
  'game/scenes/a b.xml':
    '<scene><cube position="3 0 0" texture="../q.png"><cube scale=".5" texture="gone.png" s\u009bize="2"/></cube></scene>',
  'game/scenes/.secret.xml': '',
  'game/scenes/bad.xml': '<scene>',
  'game/scenes/sq.obj': squareObj('none.mtl', 'x'),
  'game/q.png': quartersPng,
  'game/pop.wav': 'RIFF',
  'game/scenes/loud.xml': '<scene><sound src="../pop.wav"/></scene>',
  'game/notes.txt': 'private',
});
const scenes = join(folder, 'game/scenes');
symlinkSync(join(folder, 'game/notes.txt'), join(scenes, 'link.txt'));

test('info says what a scene or a model holds', () => {
  const { warnings, ...facts } = JSON.parse(fwgl('info', join(scenes, 'a b.xml'), '--json').stdout);
  assert.deepEqual(facts, {
    nodes: 2,
    triangles: 24,
    area: 30,
    bounds: { min: [2, -1, -1], max: [4, 1, 1] },
    textures: 1,
    animations: [],
  });
  assert.equal(warnings.length, 2);
  assert.match(fwgl('info', join(scenes, 'sq.obj')).stdout, /triangles +2\n[\s\S]*none\.mtl/);
  assert.match(fwgl('info', join(scenes, 'a b.xml')).stdout, /s\\x9bize/);
});

test('convert writes each format, with addresses that work from the new place', () => {
  const factsOf = (path) => {
    const { triangles, area, bounds, textures } = JSON.parse(fwgl('info', path, '--json').stdout);
    return { triangles, area, bounds, textures };
  };
  const out = folderWith({});
  for (const from of ['a b.xml', 'sq.obj']) {
    for (const to of ['new/x.xml', 'x.GLB', 'x.fwgl']) {
      const { status, stdout, stderr } = fwgl('convert', join(scenes, from), join(out, to));
      assert.deepEqual([status, stdout], [0, '']);
      assert.match(stderr, /^fwgl: warning: [\s\S]*(gone\.png|none\.mtl)/);
      assert.deepEqual(factsOf(join(out, to)), factsOf(join(scenes, from)), `${from} to ${to}`);
    }
  }
});

test('a convert that fails leaves what was there, and nothing else', () => {
  const out = folderWith({ 'kept.glb': 'old', 'folder.glb/x': '' });
  writeFileSync(join(out, 'same.xml'), '<scene/>');
  const cases = [
    [join(scenes, 'bad.xml'), 'kept.glb', 1, /bad\.xml, line 1/],
    [join(scenes, 'sq.obj'), 'folder.glb', 1, /folder\.glb: It cannot be written/],
    [join(scenes, 'sq.obj'), 'kept.glb/x.glb', 1, /x\.glb: It cannot be written/],
    [join(scenes, 'sq.obj'), 'x.fbx', 2, /\.xml, \.glb or \.fwgl, not \.fbx/],
    [join(out, 'same.xml'), 'same.xml', 1, /file that is being read/],
  ];
  for (const [from, to, status, message] of cases) {
    const result = fwgl('convert', from, join(out, to));
    assert.equal(result.status, status, to);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(
    [readdirSync(out), readFileSync(join(out, 'kept.glb'), 'utf8')],
    [['folder.glb', 'kept.glb', 'same.xml'], 'old'],
  );
});

test('a failure is a message on standard error, with no stack trace', () => {
  const cases = [
    [['info', join(scenes, 'bad.xml'), '--json'], 1, /bad\.xml, line 1: This is not well-formed/],
    [['info', scenes], 1, /a folder/],
    [['view', join(scenes, 'none.xml')], 1, /no such file or folder/],
    [['view', '--port', 'x'], 2, /--port takes a number/],
    [['info'], 2, /needs a file/],
    [['draw'], 2, /no command "draw"[\s\S]*Usage/],
    [['info', 'a', '--jsno'], 2, /--jsno/],
  ];
  for (const [args, status, message] of cases) {
    const result = fwgl(...args);
    assert.deepEqual([result.status, result.stdout], [status, '']);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr, /\n +at /);
  }
});

test("view serves a folder's scenes and their assets on loopback, and nothing else", async (t) => {
  const { url, stop } = await startViewer([scenes]);
  t.after(stop);
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const listing = await (await fetch(`${url}project.json`)).json();
  assert.deepEqual(
    listing.scenes.map(({ name }) => name),
    ['a b.xml', 'bad.xml', 'loud.xml', 'sq.obj'],
  );

  const statusOf = (path, headers) =>
    new Promise((resolve) => get(url, { path, headers }, (response) => resolve(response.resume().statusCode)));
  const scene = new URL(listing.scenes[0].url, url);
  const beside = (name) => statusOf(new URL(name, scene).pathname);
  assert.deepEqual(await Promise.all([statusOf('/'), statusOf(scene.pathname), beside('../q.png')]), [200, 200, 200]);
  assert.equal(await beside('../pop.wav'), 200);
  const refused = ['../notes.txt', '..%2fnotes.txt', '.secret.xml', 'link.txt', '%zz', '%00.png'];
  assert.deepEqual(
    await Promise.all(refused.map(beside)),
    refused.map(() => 404),
  );
  assert.equal(await statusOf(scene.pathname, { host: 'elsewhere.example' }), 403);
});
