import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { root } from '../../scripts/lib/shell.mjs';
import { onlyChromium } from '../support/browser.js';
import { folderWith } from '../support/expect.js';
import { png, quartersPng, squareObj, yellow } from '../support/files.js';
import { factsOf, fileOf, nudged, scene, userOf, useViewer } from '../support/files-user.js';

const { browser, underServer, onStaticHost } = useViewer();
const stepOf = (xml) => Number(String(xml).match(/id="box" position="([^ ]+)/)[1]);

test('Save writes the file, and a change on disk costs neither side its work', async (t) => {
  const { user, folder, read } = await underServer(t, { 'a.xml': scene });
  await user.nudges();
  await user.page.keyboard.press('Control+s');
  await user.reads('Saved a.xml.');
  assert.equal(read('a.xml'), nudged);

  await user.nudges();
  const theirs = scene.replace('hat', 'theirs');
  writeFileSync(join(folder, 'a.xml'), theirs);
  await user.reads('The file has changed since');
  await user.page.reload();
  await user.reads('The file has changed since');
  await user.presses('Save');
  await user.presses('Save under a new name');
  await user.page.getByLabel('File name').press('Enter');
  await user.reads('Saved a-edited.xml.');
  assert.deepEqual([read('a.xml'), read('a-edited.xml')], [theirs, scene.replace('1 0 0', '1.2 0 0')]);
});

test('a picked image outlives a reload, is saved beside the scene, and is followed on disk', async (t) => {
  const { user, folder, read } = await underServer(t, { 'a.xml': scene, 'assets/q.png': 'Not to be replaced.' });
  await user.page.getByLabel('Texture file', { exact: true }).setInputFiles(fileOf('q.png', quartersPng));
  await user.page.waitForFunction(() => document.title.startsWith('•'));
  assert.ok(String(await user.downloads('Download XML')).includes(quartersPng.toString('base64')));
  await user.page.reload();
  await user.reads('Your changes from before are back.');
  await user.presses('Save');
  await user.reads('Saved a.xml.');
  assert.match(read('a.xml'), /"assets\/2\/q\.png"/);
  assert.deepEqual(
    [read('assets/q.png'), readFileSync(join(folder, 'assets/2/q.png'))],
    ['Not to be replaced.', quartersPng],
  );

  await user.page.getByRole('treeitem', { name: 'hat' }).click();
  writeFileSync(join(folder, 'assets/2/q.png'), png([[yellow]]));
  await user.reads('q.png has changed on disk.');
  await Promise.all([user.page.waitForResponse(/q\.png/), user.presses('Reload')]);
  await user.page.getByRole('treeitem', { name: 'hat', selected: true }).waitFor();
});

test('a model is saved as a scene beside it, and picked files go into the folder with theirs', async (t) => {
  const model = { 'sq.obj': squareObj('sq.mtl', 'x'), 'sq.mtl': 'newmtl x\nmap_Kd q.png', 'q.png': quartersPng };
  const { user, folder, read } = await underServer(t, model);
  await user.presses('Save');
  await user.page.getByLabel('File name').press('Enter');
  await user.reads('Saved sq.xml.');
  assert.match(read('sq.xml'), /<model [^>]*src="sq\.obj"/);

  const picked = { ...model, 'b.xml': '<scene><model id="picked" src="parts/sq.obj"/></scene>' };
  await user.picks(Object.entries(picked).map(([name, bytes]) => fileOf(name, bytes)));
  await user.sees('picked');
  await user.presses('Save');
  await user.page.getByLabel('File name').press('Enter');
  await user.reads('Saved b.xml.');
  const { triangles, textures, warnings } = factsOf(join(folder, 'b.xml'));
  assert.deepEqual({ triangles, textures, warnings }, { triangles: 2, textures: 1, warnings: [] });
});

test("a sample level that is saved to a project takes its files along, and names none of the viewer's", async (t) => {
  const { user, folder, read } = await underServer(t, { 'a.xml': scene });
  await user.page.getByLabel('Scene', { exact: true }).selectOption({ label: 'Stealth, level 1' });
  await user.sees('alien');
  await user.presses('Save');
  await user.page.getByLabel('File name').fill('level.xml');
  await user.page.keyboard.press('Enter');
  await user.reads('Saved level.xml.');
  assert.doesNotMatch(read('level.xml'), /127\.0\.0\.1/);
  assert.deepEqual(factsOf(join(folder, 'level.xml')).warnings, []);
});

test('work outlives a reload and another scene, and a static host is asked for nothing that it lacks', async (t) => {
  const user = await onStaticHost(t);
  await user.nudges();
  await user.page.getByLabel('Scene', { exact: true }).selectOption('scenes/figure.xml');
  await user.sees('surface');
  await user.page.reload();
  await user.chooses('Unsaved work…');
  await user.page.getByRole('dialog').getByText('mine.xml').click();
  await user.reads('Your changes from before are back.');
  assert.equal(String(await user.downloads('Save')), nudged);
  await user.presses('Revert to the file');
  await user.reads('This is the file as it stands.');
  assert.equal(String(await user.downloads('Download XML')), scene);
  assert.ok(!browser.server.requests.some((path) => /project\.json|changes/.test(path)));
});

test('two tabs keep a draft each', async (t) => {
  const first = await onStaticHost(t);
  await first.nudges();
  await first.downloads('Save');
  const [page] = await Promise.all([
    first.page.waitForEvent('popup'),
    first.page.evaluate(() => void open(location.href)),
  ]);
  const second = userOf(page);
  await second.reads('Your changes from before are back.');
  await second.nudges();
  await second.downloads('Save');
  await first.page.keyboard.press('ArrowLeft');
  await first.page.keyboard.press('ArrowLeft');
  await first.downloads('Save');
  const steps = [];
  for (const user of [first, second]) {
    await user.page.reload();
    await user.reads('Your changes from before are back.');
    steps.push(stepOf(await user.downloads('Save')));
  }
  assert.deepEqual(steps, [0.9, 1.2]);
});

test('a stored draft of version 1 opens, and newer or damaged ones are left alone', async (t) => {
  const user = await onStaticHost(t);
  // This file is never written again: it stands for what users have stored.
  const stored = JSON.parse(readFileSync(join(root, 'tests/stored/draft-version-1.json'), 'utf8'));
  const records = [stored, { ...stored, version: 2, time: stored.time + 1, text: '' }, 'rubbish'];
  const exchange = (toPut) =>
    user.page.evaluate(async (values) => {
      const resultOf = (request) =>
        new Promise((done) => request.addEventListener('success', () => done(request.result)));
      const store = (await resultOf(indexedDB.open('fwgl-viewer')))
        .transaction('work', 'readwrite')
        .objectStore('work');
      for (const [at, value] of values.entries()) store.put(value, `draft:${at}`);
      return resultOf(store.getAll());
    }, toPut);
  await exchange(records);
  await user.page.goto(`${browser.server.url}site/?scene=${stored.address}`);
  await user.sees('from version 1');
  await user.reads('(2 in all)');
  assert.deepEqual(await exchange([]), records);
});

test('a zip opens with its textures, outlives a reload, and is saved whole', async (t) => {
  const user = await onStaticHost(t);
  await user.picks(fileOf('bad.zip', 'no zip'));
  await user.reads('bad.zip cannot be read as a zip');
  const level =
    '<scene><!-- Level. --><cube id="wall" texture="../Art/&#81;%231.PNG"/><model src="../art/sq.obj"/></scene>';
  const files = {
    'game/levels/one.xml': strToU8(level),
    'game/levels/two.xml': strToU8(scene),
    'game/art/q#1.png': quartersPng,
    'game/art/sq.obj': strToU8(squareObj('sq.mtl', 'x')),
    'game/art/sq.mtl': strToU8('newmtl x\nmap_Kd C:\\maps\\skin.png'),
    'game/art/skin.png': quartersPng,
    '__MACOSX/game/levels/._one.xml': strToU8('junk'),
  };
  await user.picks(fileOf('game.zip', zipSync(files)));
  const choices = user.page.getByRole('dialog').getByRole('listitem');
  await choices.first().waitFor();
  assert.deepEqual(await choices.allTextContents(), ['game/levels/one.xml', 'game/levels/two.xml']);
  await user.presses('game/levels/one.xml');
  await user.sees('wall');
  await user.page.reload();
  await user.sees('wall');

  const zip = await user.downloads('Download zip with assets');
  const { triangles, textures, warnings } = factsOf(join(folderWith(unzipSync(zip)), 'levels/one.xml'));
  assert.deepEqual({ triangles, textures, warnings }, { triangles: 14, textures: 2, warnings: [] });
  await user.chooses('New scene');
  await user.sees('camera');
  await user.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'one.zip'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...zip],
  );
  await user.sees('wall');
});

test('a folder opens, and downloads as an archive, a GLB and pictures', onlyChromium, async (t) => {
  const user = await onStaticHost(t);
  const xml = '<scene><cube id="lit" texture="maps/q.png"/><label text="Hi"/></scene>';
  await user.picks(folderWith({ 'a.xml': xml, 'maps/q.png': quartersPng }), 'Open a folder…');
  await user.sees('lit');
  const saved = folderWith({
    'a.fwgl': await user.downloads('Download .fwgl'),
    'a.glb': await user.downloads('Download GLB'),
  });
  await user.page.locator('.file-notice').getByText(/label/i).waitFor();
  const { triangles, textures } = factsOf(join(saved, 'a.glb'));
  // The archive's third node is the lamp that the scene was seen by.
  assert.deepEqual([triangles, textures, factsOf(join(saved, 'a.fwgl')).nodes], [12, 1, 3]);
  assert.equal((await user.downloads('Download PNG')).readUInt32BE(16), 1600);
  assert.match(String(await user.downloads('Download SVG')), /<svg[\s\S]*>Hi</);
});

test('a link holds the scene, and a bad one says what is wrong', async (t) => {
  const user = await onStaticHost(t);
  const link = await user.copies('Share as a link', 'Link');
  assert.equal(String(inflateRawSync(Buffer.from(link.split('#scene=1.')[1], 'base64url'))), scene);
  const linkOf = (xml) => `1.${deflateRawSync(xml).toString('base64url')}`;
  const cases = [
    [linkOf('<scene><cube id="sent"/></scene>'), 'sent'],
    ['2.abc', 'made by a later version'],
    [linkOf(scene).slice(0, 30), 'This link is damaged'],
    [linkOf(' '.repeat(2e6)), 'more than a link may'],
  ];
  for (const [hash, text] of cases) {
    await user.page.evaluate((value) => location.assign(`#scene=${value}`), hash);
    await user.reads(text);
  }
});

test('the copied program draws what the XML does, whatever the names in it', async (t) => {
  browser.server.routes['/odd.xml'] = [
    'text/xml',
    `<scene><camera position="0 1 9" rotation="0 0 10"/><light type="spot" position="2 5 5" rotation="-40 0 0"/>
      <group id="class" matrix="1 0 0 0 .5 1 0 0 0 0 1 0 0 0 0 1"><label id="');throw 1;//" text="&lt;/script>\\'&#10;" color="red"/></group>
      <joint id="init" angles="30"><dof axis="0 0 1" min="-90" max="90"/><mesh positions="0 0 0 2 0 0 0 2 0"/></joint>
      <cube id="\`\${0}\\" position="-3 0 0"><clip name="none"/></cube></scene>`,
  ];
  const user = await onStaticHost(t);
  const runner = await browser.start(t);
  const addresses = ['/odd.xml', ...['crates', 'figure', 'workshop', 'lamp'].map((name) => `/site/scenes/${name}.xml`)];
  for (const address of addresses) {
    await user.chooses('Open an address…');
    await user.page.getByLabel('Address of').fill(address);
    await user.page.keyboard.press('Enter');
    await user.page.waitForFunction((name) => document.title.startsWith(name), address.replace(/.*\//, ''));
    const program = await user.copies('Copy as JavaScript', 'Program');
    assert.doesNotMatch(program, /<\/script/);
    if (/crates|figure/.test(address)) assert.doesNotMatch(program, /XMLReader/);
    const differing = await runner.evaluate(
      async ([code, url]) => {
        document.body.innerHTML = '<canvas width="16" height="16"></canvas>';
        const { scene } = await import(
          URL.createObjectURL(new Blob([code, 'export { scene };'], { type: 'text/javascript' }))
        );
        const scenes = [scene, await loadScene(url)];
        // That file has no light, so its program has the viewer's.
        if (url.endsWith('lamp.xml')) scenes[1].addLight(scene.objects.at(-1).clone());
        const [made, read] = await Promise.all(scenes.map((each) => renderPixels(each, { width: 120, height: 90 })));
        for (const each of scenes) each.dispose();
        return made.data.filter((value, at) => Math.abs(value - read.data[at]) > 1).length;
      },
      [program, address],
    );
    assert.equal(differing, 0, `${address}\n${program}`);
  }
});
