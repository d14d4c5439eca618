import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { editorOn } from '../support/editor-page.js';
import { assertClose } from '../support/expect.js';
import { gameFolders } from '../support/game-folders.js';
import { holdFrames } from '../support/stealth-page.js';

const browser = useBrowser({ folders: gameFolders });
const profile = readFileSync(join(root, 'tests/stored/profile-version-1.txt'), 'utf8');

/** From linear light to a pixel's channel. */
const toSrgb = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);

/** The highest y in one frame of a profile's text. */
function crestOf(text, frame) {
  const points = text
    .split(/^frame .*\n/m)
    [frame].trim()
    .split('\n');
  return Math.max(...points.map((point) => Number(point.split(' ')[1])));
}

/** In the page, `wave` is the reef break on a sea of 100 by 100, and `read()` gives what the GPU makes of it. */
async function run(t, body) {
  const page = await browser.start(t);
  await page.evaluate(async () => {
    const [{ init, Wave }, { readWave }] = await Promise.all([import('fwgl/wave'), import('/support/wave-probe.js')]);
    await init();
    const [scene, canvas] = [new Scene(), makeCanvas(96)];
    const files = { src: '/scenes/waves/reef.txt', blendSrc: '/scenes/waves/beach.txt' };
    const wave = scene.addObject(await new Wave({ ...files, start: 16, size: 100, length: 90, spray: 0 }).ready());
    const camera = scene.addCamera(new Camera([12, 3, 8], [0, 2, 1]));
    Object.assign(window, { scene, canvas, wave, camera, read: () => readWave(scene, canvas) });
  });
  return page.evaluate(body);
}

test("the GPU's positions are the CPU's within 1 mm, and its normals their finite differences within 0.1°", async (t) => {
  const moments = await run(t, () => {
    const minus = (a, b) => a.map((value, i) => value - b[i]);
    const cross = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
    function compare() {
      const found = { metres: 0, degrees: 0, overhanging: 0, leaningAlongCrest: 0 };
      for (const { position, normal, rest } of read().vertices) {
        const at = (x, z) => wave.pointAt(rest[0] + x, rest[1] + z).position;
        const h = 1e-5;
        const expected = cross(minus(at(0, h), at(0, -h)), minus(at(h, 0), at(-h, 0)));
        const cosine = expected.reduce((sum, value, i) => sum + value * normal[i], 0);
        const degrees = (Math.atan2(Math.hypot(...cross(expected, normal)), cosine) * 180) / Math.PI;
        found.metres = Math.max(found.metres, Math.hypot(...minus(position, at(0, 0))));
        found.degrees = Math.max(found.degrees, degrees);
        found.overhanging += normal[1] < -0.5;
        found.leaningAlongCrest += Math.abs(normal[0]) > 0.2;
      }
      return found;
    }
    const changes = [
      () => {},
      () => Object.assign(wave, { time: 86400 * 30, blend: 0.3 }),
      () => {
        wave.sequence = [14, 15, 16, 17, 16, 15, 14];
        scene.update(0.41);
      },
      () => wave.setPosition(1, -2, 3).setRotation(0, 25, 0).setScale(1, 1.5, 0.8),
    ];
    return changes.map((change) => {
      change();
      return compare();
    });
  });
  for (const { metres, degrees, overhanging, leaningAlongCrest } of moments) {
    assert.ok(metres < 0.001 && degrees < 0.1, `${metres} m and ${degrees}°`);
    assert.ok(overhanging > 100 && leaningAlongCrest > 100, 'the hard cases are among those compared');
  }
});

test("sample gives the GPU's face, lip and ceiling within 1 mm", async (t) => {
  const misses = await run(t, () => {
    // In these frames the lip is still in the air, so no part of the surface is under water.
    wave.sequence = [9, 11, 13, 14, 15, 14, 13, 11];
    scene.update(2);
    const misses = { face: [], top: [], ceiling: [] };
    for (const { position, normal } of read().vertices) {
      const [x, y, z] = position;
      // Where the surface is nearly upright, a height says little.
      if (Math.abs(normal[1]) < 0.5 || Math.max(Math.abs(x), Math.abs(z)) > 49) continue;
      const { height, ceiling } = wave.sample(x, z);
      if (normal[1] < 0) misses.ceiling.push(ceiling - y);
      else if (ceiling !== null && y > ceiling) misses.top.push(wave.sample(x, z, y).height - y);
      else misses.face.push(height - y);
    }
    return Object.entries(misses).map(([name, list]) => [name, list.length, Math.max(...list.map(Math.abs))]);
  });
  for (const [name, count, worst] of misses) assert.ok(count > 100 && worst < 0.001, `${name}: ${worst} of ${count}`);
});

test("levels meet with no crack: off the rim, each of the GPU's edges has a twin with the very same ends", async (t) => {
  const views = await run(t, () => {
    // This camera leaves no patch out.
    camera.projection = 'orthographic';
    return [
      [12, [12, 3, 8]],
      [19.3, [-31.7, 1, -4.2]],
      [24, [3.3, 9, 41]],
    ].map(([detail, eye]) => {
      wave.detail = detail;
      camera.position = eye;
      const { vertices, corners } = read();
      const names = vertices.map(({ seen }) => seen.join());
      const unmatched = new Map();
      const widths = new Set();
      for (const [i, from] of corners.entries()) {
        const to = corners[i % 3 === 2 ? i - 2 : i + 1];
        const [a, b] = [vertices[from].rest, vertices[to].rest];
        if (names[from] === names[to]) continue;
        const [key, way] =
          names[from] < names[to] ? [`${names[from]} ${names[to]}`, 1] : [`${names[to]} ${names[from]}`, -1];
        unmatched.set(key, { a, b, count: (unmatched.get(key)?.count ?? 0) + way });
        widths.add(Math.abs(a[0] - b[0]).toFixed(3));
      }
      const open = [...unmatched.values()].filter(({ count }) => count !== 0);
      const isOnRim = ({ a, b }) => [0, 1].some((i) => Math.abs(a[i]) === 50 && a[i] === b[i]);
      return {
        cracks: open.filter((edge) => !isOnRim(edge)).length,
        rim: open.reduce((sum, { a, b }) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0),
        levels: ['0.600', '1.200', '2.400', '4.800'].filter((width) => widths.has(width)).length,
      };
    });
  });
  for (const { cracks, rim, levels } of views) {
    assert.deepEqual([cracks, levels], [0, 4]);
    assertClose(rim, 400, 1e-3);
  }
});

test('water mirrors more sky at a slant, a thin lip glows, foam is white, and spray flies', async (t) => {
  const seen = await run(t, async () => {
    const look = (eye, target) => {
      Object.assign(camera, { position: eye, target, fovY: 4 });
      scene.draw(canvas);
      return colorAt(canvas);
    };
    Object.assign(wave, { swell: [], ripples: 0, color: 'black', glow: 'lime', sequence: [15], fade: 0 });
    scene.update(1);
    const seen = {
      steep: look([0, 20, 31], [0, 0, 30]),
      slanting: look([0, 1, 40], [-10, 0, 40]),
      face: look([0, 1.5, 3], [0, 0, 1.5]),
      lip: look([0, 1.5, 1.5], [0, 4, 1.6]),
      thickness: wave.sample(0, 1.6, 9).height - wave.sample(0, 1.6).ceiling,
    };
    Object.assign(wave, { fade: 0, sequence: [27], glow: 'white' });
    seen.foam = look([0, 20, 4], [0, 2, 3]);

    scene.background = 'black';
    wave.sequence = [14];
    seen.drops = [];
    for (const spray of [0, 1]) {
      wave.spray = spray;
      for (let i = 0; i < 6; i++) {
        scene.update(0.1);
        await scene.ready();
      }
      // The strip of sky just over the crest.
      look([0, 5.2, 16], [0, 5.2, 0]);
      const painter = new OffscreenCanvas(96, 64).getContext('2d');
      painter.drawImage(canvas, 0, 0);
      seen.drops.push(Math.max(...painter.getImageData(0, 0, 96, 64).data.filter((_, i) => i % 4 === 0)));
    }
    return seen;
  });
  // Black water's only blue is the default sky's, from 0.9 at the horizon to 0.75 overhead, times Schlick's Fresnel term.
  const mirrored = (cosine) => toSrgb(1.05 * (0.9 - 0.15 * Math.sqrt(cosine)) * (0.02 + 0.98 * (1 - cosine) ** 5));
  assertClose([seen.steep[2], seen.slanting[2]], [20 / Math.hypot(20, 1), 1 / Math.hypot(1, 10)].map(mirrored), 2);
  // By Beer-Lambert, with an attenuation length of 1.6, along the most slanting path that is traced (cosine 0.436).
  assert.ok(seen.lip[1] > toSrgb(Math.exp(-seen.thickness / 0.436 / 1.6)));
  // No light passes through the face, which scatters a tenth at most.
  assert.ok(seen.face[1] < toSrgb(0.1));
  // Foam in shadow, facing sideways, still has 0.58 of the sky's light and 0.46 of the sun's. Red is its least.
  assert.ok(Math.min(...seen.foam) >= toSrgb(0.58 * 0.4 + 0.46));
  // A drop is white and about 4 pixels wide, so some pixel is within half its radius, where its alpha is 0.48.
  assert.ok(seen.drops[0] === 0 && seen.drops[1] > 255 * 0.48);
});

/** Frames come only when asked for, and time passes unseen, since drawing in software is slow. */
async function openDemo(t, locale) {
  const page = await browser.open(t, '/', { viewport: { width: 300, height: 560 }, locale });
  await page.addInitScript(holdFrames);
  await page.goto(new URL('/games/surf/', browser.server.url).href);
  await page.evaluate(async () => {
    window.scene = (await import('./main.js')).scene;
    window.wave = scene.find('wave');
  });
  const pass = (seconds) =>
    page.evaluate((seconds) => {
      for (let i = 0; i < seconds * 10; i++) scene.update(0.1);
      const [x, y, z] = scene.find('surfer').position;
      return { x, y, z, water: wave.sample(x, z).height, message: document.querySelector('#message').textContent };
    }, seconds);
  return { page, pass };
}

test(
  'the surfer is steered down the face, stalls into the tube, wipes out, and starts again',
  needsDriver,
  async (t) => {
    const { page, pass } = await openDemo(t, 'en-GB');
    const straight = await pass(1);
    assertClose(straight.y, straight.water);
    await page.keyboard.press('r');
    await page.keyboard.down('ArrowLeft');
    // Steered down the face at its cruising speed of 6, it gains at least a quarter of that on the straight run.
    assert.ok((await pass(1)).z > straight.z + 6 / 4);
    await page.keyboard.up('ArrowLeft');

    await page.keyboard.press('r');
    await page.keyboard.down('ArrowDown');
    const messages = [];
    while (messages.length < 30 && !/Wipeout/.test(messages.at(-1))) messages.push((await pass(0.5)).message);
    assert.match(messages.join('\n'), /^Slow down.*In the tube!.*Wipeout!/s);
    await page.keyboard.up('ArrowDown');
    // It has started again, and has ridden for less than two seconds.
    assert.ok((await pass(3.5)).x < straight.x + 6);
    assert.deepEqual(await page.evaluate(() => scene.warnings.map(String)), []);
  },
);

test('a surfer who does nothing is caught, and one who keeps up with the curl makes it', needsDriver, async (t) => {
  const { page, pass } = await openDemo(t, 'en-GB');
  async function ride(keepsUp) {
    await page.keyboard.press('r');
    for (let turn = 0; turn < 120; turn++) {
      const { x, z, message } = await pass(0.5);
      if (!/^(Slow down|In the tube)/.test(message)) return message;
      const isDeep = await page.evaluate(([x, z]) => (wave.sample(x - 3, z).ceiling ?? 9) < 3.7, [x, z]);
      await page.keyboard[keepsUp && isDeep ? 'down' : 'up']('ArrowUp');
    }
  }
  assert.match(await ride(false), /^Wipeout!/);
  assert.match(await ride(true), /^You made it, with \d\d s in the tube/);
});

test("the demo's controls change the wave, in Portuguese, and a profile is dropped in", needsDriver, async (t) => {
  const { page, pass } = await openDemo(t, 'pt-PT');
  // Playwright's own clicks wait for frames, which are held.
  const click = (text) => page.getByText(text, { exact: true }).dispatchEvent('click');
  const drop = (text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], '<b>onda.txt'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, text);
  const until = (isDone) => page.waitForFunction(isDone, null, { polling: 50 });
  const plottedHeight = async () => {
    await pass(1.2);
    return page.evaluate(() => -document.querySelector('#profile').getBBox().y);
  };

  await click('Ajustar a onda');
  await page.fill('#sequence', '16');
  await page.keyboard.press('Enter');
  // The swell may add or take away half the sum of its default heights.
  const swell = (0.36 + 0.2 + 0.11 + 0.06) / 2;
  const shipped = (name) => readFileSync(join(root, `scenes/waves/${name}.txt`), 'utf8');
  assertClose(await plottedHeight(), crestOf(shipped('reef'), 16), swell);
  await page.fill('#blend', '1');
  assertClose(await plottedHeight(), crestOf(shipped('beach'), 16), swell);
  await page.fill('#detail', '12');
  await click('Mostrar a malha');
  assert.deepEqual(await page.evaluate(() => [wave.detail, wave.wireframe]), [12, true]);

  await page.fill('#sequence', '6 7 99');
  await page.keyboard.press('Enter');
  assert.match(await page.textContent('#problem'), /^Não foi usado.*frame 99/);
  await drop(profile.replace('-3 3', '-3 três'));
  await until(() => document.querySelector('#problem').textContent.includes('<b>onda.txt, line 18: "três"'));
  assert.deepEqual(await page.evaluate(() => [wave.frameCount, wave.sequence]), [32, [16]]);

  await drop(profile.replace('1 2 3 2', '3'));
  await until(() => wave.frameCount === 3);
  assertClose(await plottedHeight(), crestOf(profile, 3), swell);
  assert.deepEqual([await page.textContent('#problem'), await page.textContent('#ownName')], ['', 'O teu ficheiro']);
  assert.match((await pass(0.1)).message, /espuma|tubo/);
});

test('the editor adds a breaking wave, edits it, plays it, and saves it with its profile', needsDriver, async (t) => {
  const files = {
    'scene.xml': '<scene>\n  <camera position="6 5 10" target="0 0 0"/>\n</scene>\n',
    'curl.txt': profile,
  };
  // Few pixels, since the sea fills the view.
  const user = await editorOn(browser, t, files, { viewport: { width: 1000, height: 640 }, deviceScaleFactor: 0.1 });
  const picture = () => user.page.evaluate(() => document.querySelector('canvas').toDataURL());
  user.page.setDefaultTimeout(60_000);
  await user.choose('Add', 'Wave');
  await user.button('Pause').click();
  for (const [label, text] of Object.entries({ 'Wave sequence': '13 14 15 16', 'Wave speed': '4' })) {
    await user.field(label).fill(text);
    await user.page.keyboard.press('Enter');
  }
  await user.field('Wave sequence').fill('13 33');
  await user.page.keyboard.press('Enter');
  await user.page.getByText('the frames are 1 to 32').waitFor();
  await user.button('Save').click();
  await user.page.getByText('Saved scene.xml.').first().waitFor();
  assert.match(user.read('scene.xml'), /<wave (?=.*src="data:,Reef)(?=.*sequence="13 14 15 16")(?=.*speed="4")/);

  await user.field('Wave src').fill('curl.txt');
  await user.page.keyboard.press('Enter');
  await user.page.getByText('the frames are 1 to 3.').first().waitFor();
  await user.field('Wave sequence').fill('');
  await user.page.keyboard.press('Enter');
  assert.match(await user.text(), /<wave (?!.*sequence).*src="curl.txt"/);

  const still = await picture();
  await user.button('Play').click();
  await user.page.waitForFunction((still) => document.querySelector('canvas').toDataURL() !== still, still);
  await user.button('Pause').click();
});
