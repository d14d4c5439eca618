import assert from 'node:assert/strict';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { startViewer } from '../support/command.js';
import { folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';

const scene = '<scene><cube texture="../named.png"/><model src="../models/sq.obj"/></scene>';
const vart = '<scene description="old"><node><sphere radius="1"/></node></scene>';
const edited = '<scene><cone/></scene>';

async function start(t) {
  const folder = folderWith({
    'game/scenes/a.xml': scene,
    'game/scenes/vart.xml': vart,
    'game/scenes/own.obj': squareObj('none.mtl', 'x'),
    'game/models/sq.obj': squareObj('sq.mtl', 'x'),
    'game/models/sq.mtl': 'newmtl x\nmap_Kd C:\\art\\Skin.png',
    'game/models/skin.png': quartersPng,
    'game/named.png': quartersPng,
    'game/unnamed.png': quartersPng,
    'game/photos/named.png': quartersPng,
    'game/other.xml': scene,
  });
  const at = (path) => join(folder, 'game/scenes', path);
  const { url, stop } = await startViewer([at('a.xml')]);
  t.after(stop);
  const listing = await (await fetch(`${url}project.json`)).json();
  const get = (path) => fetch(new URL(listing.folder + path, url));
  const put = (path, headers) =>
    new Promise((resolve, reject) => {
      const own = { origin: new URL(url).origin, 'x-fwgl-token': listing.token };
      const options = { method: 'PUT', path: `/${listing.folder}${path}`, headers: { ...own, ...headers } };
      request(url, options, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(edited);
    });
  const basedOn = async (path) => ({ 'if-match': (await get(path)).headers.get('etag') });
  return { at, get, put, basedOn, read: (path) => readFileSync(at(path), 'utf8') };
}

test('a save replaces the file whole, keeps its permissions, and spares a change made meanwhile', async (t) => {
  const { at, put, basedOn, read } = await start(t);
  const stale = await basedOn('a.xml');
  writeFileSync(at('a.xml'), '<scene/>');
  chmodSync(at('a.xml'), 0o666);
  assert.deepEqual([await put('a.xml', stale), await put('a.xml'), read('a.xml')], [412, 412, '<scene/>']);

  const before = statSync(at('a.xml'));
  assert.deepEqual([await put('a.xml', await basedOn('a.xml')), read('a.xml')], [204, edited]);
  assert.equal(statSync(at('a.xml')).mode, before.mode);
  assert.notEqual(statSync(at('a.xml')).ino, before.ino);
  assert.deepEqual(readdirSync(at('.')).sort(), ['a.xml', 'own.obj', 'vart.xml']);
});

test('a read-only file is not replaced, and a wave profile can be saved', async (t) => {
  const { at, put, basedOn, read } = await start(t);
  chmodSync(at('a.xml'), 0o444);
  assert.deepEqual([await put('a.xml', await basedOn('a.xml')), read('a.xml')], [403, scene]);
  assert.deepEqual([await put('assets/reef.txt'), read('assets/reef.txt')], [204, edited]);
});

test('a V-ART file or a model is never replaced', async (t) => {
  const { put, basedOn, read } = await start(t);
  assert.deepEqual([await put('vart.xml', await basedOn('vart.xml')), read('vart.xml')], [403, vart]);
  assert.notEqual(await put('own.obj', await basedOn('own.obj')), 204);
  assert.equal(read('own.obj'), squareObj('none.mtl', 'x'));
});

test('only its own page can save, and only inside the folder', async (t) => {
  const { at, put, basedOn, read } = await start(t);
  symlinkSync(at('..'), at('up'));
  symlinkSync(at('../other.xml'), at('link.xml'));
  symlinkSync(at('../none.xml'), at('dangling.xml'));
  const strangers = [
    { origin: 'http://elsewhere.example' },
    { origin: 'null' },
    { 'x-fwgl-token': 'guess' },
    { host: 'elsewhere.example', origin: 'http://elsewhere.example' },
  ];
  for (const headers of strangers) assert.equal(await put('new.xml', headers), 403, JSON.stringify(headers));
  for (const path of ['../new.xml', '..%2fnew.xml', 'up/new.xml', 'dangling.xml', '.git/new.xml', 'new.js', 'new.html'])
    assert.equal(await put(path), 403, path);
  // The two files have the same content, and so the same tag.
  assert.deepEqual([await put('link.xml', await basedOn('a.xml')), read('../other.xml')], [403, scene]);
  assert.deepEqual([await put('new.xml'), read('new.xml')], [204, edited]);
});

test('above the folder, only what a scene or a model names is served', async (t) => {
  const { at, get } = await start(t);
  symlinkSync(at('../unnamed.png'), at('link.png'));
  const statuses = [];
  const named = ['../named.png', '../models/sq.obj', '../models/sq.mtl', '../models/Skin.png'];
  const others = ['../unnamed.png', '../photos/named.png', '../other.xml', 'link.png'];
  for (const path of [...named, ...others]) statuses.push((await get(path)).status);
  assert.deepEqual(statuses, [...named.map(() => 200), ...others.map(() => 404)]);
});
