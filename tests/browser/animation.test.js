import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { riggedGltf } from '../support/rigged.js';

const browser = useBrowser({
  routes: { '/rigged.glb': ['model/gltf-binary', riggedGltf().glb()] },
  folders: { '/scenes/': join(root, 'scenes') },
});

test('a tween fetches animation by itself, and nothing else does without need', async (t) => {
  const page = await browser.start(t);
  const fetched = () => browser.server.requests.filter((path) => path.endsWith('animation.wasm')).length;
  const early = await page.evaluate(async () => {
    window.scene = await new XMLReader().parseText('<scene><cube/><cube/></scene>');
    const [cube] = scene.objects;
    cube.stop();
    return [cube.animations, cube.morphs, (await thrownBy(() => cube.addClip({ name: 'c' }))).message];
  });
  assert.deepEqual([early.slice(0, 2), fetched()], [[[], {}], 0]);
  assert.match(early[2], /await loadAnimation\(\)/);
  const heights = await page.evaluate(async () => {
    scene.run(makeCanvas());
    const tweens = scene.objects.map((cube) => cube.tween({ position: [0, 2, 0] }, 0.05));
    scene.objects[1].stop();
    await Promise.all(tweens);
    return scene.objects.map(({ position }) => position.y);
  });
  assert.deepEqual([heights, fetched()], [[2, 0], 1]);
});

test('the game systems fetch no animation, and their components outlive its arrival', async (t) => {
  const page = await browser.start(t);
  const before = browser.server.requests.length;
  const fetched = (part) => browser.server.requests.slice(before).includes(`/fwgl/fwgl-${part}.wasm`);
  const early = await page.evaluate(async () => {
    const read = await new XMLReader().parseText(`<scene><world/><navmesh/><translations/><wave position="0 -90 0"/>
      <cube id="post" position="9 0 0"><body type="static"/></cube><cube id="door"><body/><hinge to="post"/></cube>
      <cube id="crate" position="-9 0 0"><body/><emitter/></cube></scene>`);
    read.find('post').id = 'pillar';
    window.scene = await loadScene(await writeArchive(read));
    const { Body } = await import('/fwgl/fwgl-physics.js');
    const copy = scene.addObject(scene.find('crate').clone()).setPosition(-20, 0, 0);
    Body.of(copy).mass = 7;
    scene.update(0.5);
    return { heights: [scene.find('crate').position.y, copy.position.y], text: new XMLWriter().write(scene) };
  });
  // Half a second of free fall, to within what one step of 1/60 s adds.
  for (const height of early.heights)
    assert.ok(Math.abs(height + (9.81 * 0.5 ** 2) / 2) < (9.81 * 0.5) / 60, `${height}`);
  assert.match(early.text, /<hinge to="pillar"\/>.*<body mass="7"\/>/s);
  assert.deepEqual([fetched('components'), fetched('animation')], [true, false]);

  const late = await page.evaluate(async () => {
    await loadAnimation();
    scene.find('door').addClip({ name: 'blink', tracks: [{ property: 'visible', times: [0], values: [true] }] });
    return new XMLWriter().write(scene);
  });
  assert.match(late, /<hinge to="pillar"\/>\s*<clip name="blink">/);
  assert.ok(fetched('animation'));
});

test('a crowd takes the draws of one character, and each is culled where its bones have put it', async (t) => {
  const stats = await browser.run(t, async () => {
    const model = await loadModel('/scenes/models/humanoid.glb');
    const scene = flatScene();
    const canvas = makeCanvas();
    const look = () => scene.update(0.1) ?? scene.draw(canvas) ?? [scene.stats.drawCalls, scene.stats.objects];
    scene.addObject(model).play('walk');
    const one = look();
    const crowd = Array.from({ length: 9 }, () => scene.addObject(model.clone()));
    for (const [i, copy] of crowd.entries()) copy.setPosition(0, -1, 0).play('run', { time: i / 10 });
    model.setPosition(0, -1, 0);
    const all = look();
    crowd[0].stop();
    crowd[0].find('hips').translate(50, 0, 0);
    return [one, all, look()];
  });
  // At first the face is above the picture.
  assert.deepEqual(stats, [
    [2, 2],
    [3, 30],
    [3, 27],
  ]);
});

test('each frame and each shadow follows the bones and morphs, through anchors, new rows and a lost context', async (t) => {
  const results = await browser.run(t, async () => {
    const { agrees, compare } = await import('/support/agreement.js');
    const scene = await new XMLReader().parseText(
      `<scene shadowResolution="256"><camera position="3 4 8"/><light type="directional" position="1 5 4" shadows="true"/>
        <plane size="9" position="0 -1.5 0"/><group id="cart"><model id="flag" src="/rigged.glb"/></group></scene>`,
    );
    await scene.ready();
    const canvas = makeCanvas(96);
    const [cart, flag, tip] = ['cart', 'flag', 'tip'].map((id) => scene.find(id));
    const gl = () => canvas.getContext('webgl2');
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
    const changes = {
      'at rest': () => {},
      'a bone': () => tip.setRotation(0, 0, 40),
      'a morph': () => flag.setMorph(0, 0.6),
      'no morph': () => flag.setMorph(0, 0),
      'more rows': () => {
        for (let i = 0; i < 1500; i++) cart.addObject(new SceneNode());
        scene.addObject(flag.clone()).translate(-3, 0, 0);
      },
      'an anchor': () => {
        for (let i = 0; i < 5; i++) scene.update(cart.translate(0.3, 0, 0) && 0);
      },
      'a bone outside it': () => scene.addObject(tip),
      'that bone moved': () => tip.translate(0, 1, 0),
      'a lost context': async () => {
        const loser = gl().getExtension('WEBGL_lose_context');
        loser.loseContext();
        await event('webglcontextlost');
        await frames(1);
        loser.restoreContext();
        await event('webglcontextrestored');
        tip.translate(1, 0, 0);
      },
    };
    const painter = new OffscreenCanvas(96, 96).getContext('2d');
    const failures = [];
    let before;
    for (const [name, change] of Object.entries(changes)) {
      await change();
      scene.draw(canvas);
      painter.drawImage(canvas, 0, 0);
      const onGpu = painter.getImageData(0, 0, 96, 96).data;
      const { data } = await renderPixels(scene, { width: 96, height: 96 });
      if (!agrees(compare(onGpu, data, 96)) || (before && agrees(compare(onGpu, before, 96)))) failures.push(name);
      before = data;
    }
    return failures;
  });
  assert.deepEqual(results, []);
});

test(
  'a listener outlives its collected playback object, and one that throws stops no other',
  needsDriver,
  async (t) => {
    const page = await browser.start(t);
    await page.evaluate(async () => {
      await loadAnimation();
      window.scene = flatScene(new Cube());
      window.laps = 0;
      const playback = scene.objects[0]
        .addClip({ name: 'c', tracks: [{ property: 'scale', times: [0, 1], values: [1, 2] }] })
        .play();
      playback.on('loop', () => {
        throw new Error('faulty');
      });
      playback.on('loop', () => window.laps++);
    });
    await page.requestGC();
    assert.equal(await page.evaluate(() => scene.update(1.5) ?? frames(2).then(() => window.laps)), 1);
    assert.match(page.problems.pop(), /faulty/);
  },
);

test("the viewer plays a scene's animation, pauses it, and plays a chosen clip", needsDriver, async (t) => {
  const { url, stop } = await startViewer([join(root, 'scenes/models/humanoid.glb')]);
  t.after(stop);
  const page = await browser.open(t, url, { viewport: { width: 900, height: 500 } });
  // The viewer draws in the frame after a change.
  const picture = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      return document.querySelector('canvas').toDataURL();
    });
  await page.getByText('triangles').first().waitFor();
  assert.equal(await page.getByRole('button', { name: 'Pause' }).count(), 0);
  const still = await picture();
  await page.getByLabel('Clip', { exact: true }).selectOption('run');
  await page.getByRole('button', { name: 'Pause' }).click();
  const paused = await picture();
  assert.deepEqual([paused === still, paused === (await picture())], [false, true]);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction((old) => document.querySelector('canvas').toDataURL() !== old, paused);
});
