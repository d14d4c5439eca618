import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rate, wav } from '../../scripts/samples/synth.mjs';
import { otherBrowser, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { html } from '../support/server.js';

/** A steady level, so that whatever comes out is the product of the gains on its way. */
const steady = (level, seconds) => ['audio/wav', wav(new Float32Array(rate * seconds).fill(level))];

// It runs by itself, since a test's own calls into a page count as gestures.
const script = `
  import * as engine from 'fwgl';
  import * as game from 'fwgl/game';
  Object.assign(window, engine, game, { starts: [] });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset) {
    starts.push({ loop: this.loop, offset, source: this });
    start.call(this, when, offset);
  };
  await init();
  window.scene = await new XMLReader().parseText(\`<scene>
    <camera position="0 0 0" target="1 0 0"/>
    <cube id="bee" position="0 0 5"><sound name="bee" src="half.wav" loop="true" autoplay="true"/></cube>
  </scene>\`);
  Object.assign(window, { world: World.for(scene), bee: scene.find('bee'), buzz: Sound.named(scene, 'bee') });
  scene.update(1 / 60);
  for (let i = 0; i < 5; i++) Sound.play(scene, 'half.wav');
  console.log('started: ' + mixer.started);`;

const browser = useBrowser({
  args: ['--autoplay-policy=document-user-activation-required'],
  firefoxSettings: { 'media.autoplay.default': 1, 'media.autoplay.block-webaudio': true },
  routes: {
    '/game': html(`<script type="module">${script}</script>`),
    '/half.wav': steady(0.5, 1),
    '/long.wav': steady(0.25, 120),
    '/eighth.wav': steady(0.125, 1),
    '/broken.wav': ['audio/wav', 'RIFF, and then nothing'],
    '/page.wav': html(),
  },
});

async function heard(t) {
  const page = await browser.browser.newPage();
  const said = [];
  t.after(() => page.close());
  page.on('console', (message) => said.push(message.text())).on('pageerror', (error) => said.push(error.message));
  // In Firefox, Playwright's own start counts as a gesture too.
  if (otherBrowser) await page.addInitScript(() => delete Navigator.prototype.userActivation);
  await Promise.all([page.waitForEvent('console'), page.goto(`${browser.server.url}game`)]);
  await page.mouse.click(10, 10);
  await page.evaluate(() => {
    const { context } = mixer.output;
    const sides = new GainNode(context, { channelCount: 2, channelCountMode: 'explicit' });
    const splitter = mixer.output.connect(sides).connect(new ChannelSplitterNode(context));
    const ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(context, { fftSize: 32 }), side));
    window.levels = () =>
      ears.map((ear) => {
        const samples = new Float32Array(32);
        ear.getFloatTimeDomainData(samples);
        return samples[31];
      });
  });
  /** Runs `change` and a frame, and waits for the left and right speakers to settle at these levels. */
  const after = async (change, expected) => {
    await page.evaluate(change);
    await page.evaluate(() => scene.disposed || scene.update(0));
    const isThere = (expected) => levels().every((level, side) => Math.abs(level - expected[side]) < 0.002);
    await page
      .waitForFunction(isThere, expected, { polling: 20 })
      .catch(async () => assertClose(await page.evaluate('levels()'), expected, 0.002));
  };
  return { page, said, after };
}

const centred = 0.5 * Math.SQRT1_2;

test('a loop starts at the first click, with no warning or backlog, and is heard from its side and distance', async (t) => {
  const { page, said, after } = await heard(t);
  await after(() => {}, [0, 0.5]);
  assert.deepEqual(await page.evaluate(() => starts.map(({ loop }) => loop)), [true]);
  await after(() => (scene.activeCamera.target = [-1, 0, 0]), [0.5, 0]);
  await after(() => (bee.position = [-20, 0, 0]), [centred / 2, centred / 2]);
  await after(() => (buzz.range = 30), [centred / 4, centred / 4]);
  await after(() => {
    buzz.positional = false;
    scene.update(1 / 60);
  }, [0.5, 0.5]);
  await after(() => mixer.setVolume('effects', 0.5), [0.25, 0.25]);
  await after(() => {
    mixer.setVolume('master', 0.5);
    mixer.setVolume('music', 0);
    buzz.volume = 3;
  }, [0.375, 0.375]);
  await after(() => (mixer.muted = true), [0, 0]);
  await after(() => (mixer.muted = false), [0.375, 0.375]);
  await after(() => bee.dispose(), [0, 0]);
  assert.deepEqual(said, ['started: false']);
});

test('a one-shot outlives its node, and holds its place through a pause', async (t) => {
  const { page, after } = await heard(t);
  await page.evaluate(async () => {
    await Sound.preload(scene, 'long.wav');
    window.now = () => mixer.output.context.currentTime;
    window.times = [now()];
    Sound.play(bee, 'long.wav', { pitch: 2 });
    times.push(now());
  });
  await after(() => bee.dispose(), [0, 0.25]);
  await after(() => {
    times.push(now());
    world.paused = true;
    times.push(now());
  }, [0, 0]);
  await after(() => (world.paused = false), [0, 0.25]);
  const [[a, b, c, d], offset] = await page.evaluate(() => [times, starts.at(-1).offset]);
  assert.ok(
    offset > 0 && offset >= 2 * (c - b) - 1e-6 && offset <= 2 * (d - a) + 1e-6,
    `${offset} from ${[a, b, c, d]}`,
  );
  const count = await page.evaluate(() => {
    const bell = new Sound(scene, { src: 'long.wav', volume: 1 / 64 });
    for (let i = 0; i < 100; i++) bell.play();
    return starts.length;
  });
  assert.equal(count, 103);
  await after(() => {}, [0.25, 0.25]);
});

test('music cross-fades, and goes on through a pause and a change of scene', async (t) => {
  const { page, after } = await heard(t);
  await after(() => {
    buzz.stop();
    Sound.playMusic(scene, 'half.wav', { fade: 0 });
  }, [0.5, 0.5]);
  await page.evaluate(async () => {
    await Sound.preload(scene, 'eighth.wav');
    window.began = mixer.output.context.currentTime;
    Sound.playMusic(scene, 'eighth.wav', { fade: 100 });
    world.paused = true;
  });
  await page.waitForFunction(() => mixer.output.context.currentTime > began + 1);
  const [time, [level]] = await page.evaluate(() => [mixer.output.context.currentTime - began, levels()]);
  assertClose(level, 0.5 + ((0.125 - 0.5) * time) / 100, 0.002);

  const again = await heard(t);
  await again.after(() => Sound.playMusic(scene, 'eighth.wav', { fade: 0, pauses: true }), [0.125, 0.625]);
  await again.after(() => (world.paused = true), [0, 0]);
  await again.after(() => scene.dispose(), [0.125, 0.125]);
  await again.after(() => Sound.playMusic(new Scene(), 'eighth.wav', { volume: 2 }), [0.25, 0.25]);
  await again.after(() => Sound.playMusic(new Scene(), null, { fade: 0.1 }), [0, 0]);
});

test('a file that will not decode is one clear warning, and the rest plays on', async (t) => {
  const { page, after } = await heard(t);
  const { warnings, playing } = await page.evaluate(async () => {
    const broken = new Sound(bee, { src: 'broken.wav', loop: true });
    broken.play();
    for (const src of ['page.wav', 'page.wav', 'gone.wav']) Sound.play(scene, src);
    await scene.ready();
    return {
      warnings: scene.warnings.map(({ code, message }) => `${code} ${message}`).sort(),
      playing: broken.playing,
    };
  });
  const expected = [
    /^FILE_NOT_FOUND .*gone\.wav/,
    /^UNSUPPORTED_FORMAT The sound of "bee".*broken\.wav.*WAV or MP3/,
    /page\.wav: It is a web page/,
  ];
  assert.deepEqual([warnings.length, playing], [3, false]);
  for (const [i, pattern] of expected.entries()) assert.match(warnings[i], pattern);
  await after(() => {}, [0, 0.5]);
});
