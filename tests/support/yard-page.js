// A page with a small scene to draw, on the browser's own context or on one with only WebGL2's minimums.
import assert from 'node:assert/strict';

/** Runs in the page, and gives it more globals. */
async function addHelpers() {
  Object.assign(window, await import('/support/minimal-context.js'), {
    /** Whether it comes true within 300 frames. */
    async eventually(isTrue) {
      for (let i = 0; i < 300 && !isTrue(); i++) await frames(1);
      return isTrue();
    },
    shows: (canvas, color) => eventually(() => colorAt(canvas).every((value, i) => Math.abs(value - color[i]) <= 1)),
    async drawsDuring(count) {
      const before = record.draws.length;
      await frames(count);
      return record.draws.length - before;
    },
    /** A ball on a floor, with each thing moved by `offset`. */
    yard(light = {}, offset = 0) {
      const at = (...point) => point.map((value) => value + offset);
      const scene = new Scene();
      scene.addCamera(new Camera(at(3.1, 3.3, 5.2), at(0, 0.3, 0)));
      scene.addLight(new Light({ position: at(-2.3, 4.1, 1.2), target: at(0, 0, 0), ambientColor: '#333', ...light }));
      scene.addObject(new Plane({ id: 'floor', size: 8, position: at(0, 0, 0) }));
      scene.addObject(new Sphere({ id: 'ball', radius: 0.7, position: at(0.1, 0.9, 0.2), color: 'tomato' }));
      return scene;
    },
  });
}

/** Gives what runs `body` in a new page. With a list of `extensions` its contexts are minimal but for those, and it has their `record`. */
export function runnerIn(browser) {
  return async (t, extensions, body, argument) => {
    const page = await browser.start(t);
    await page.evaluate(addHelpers);
    if (extensions)
      await page.evaluate((extensions) => {
        window.record = useMinimalContexts(extensions);
      }, extensions);
    return page.evaluate(body, argument);
  };
}

/** The share of pixels at which a channel differs by more than 8 in 255. */
function shareDiffering(picture, reference) {
  let count = 0;
  for (let at = 0; at < reference.length; at += 4)
    count += [0, 1, 2, 3].some((i) => Math.abs(picture[at + i] - reference[at + i]) > 8);
  return count / (reference.length / 4);
}

export function assertSamePicture(picture, reference, most = 0.002) {
  assert.ok(new Set(reference).size > 20, 'the reference is blank');
  const share = shareDiffering(picture, reference);
  assert.ok(share <= most, `${(share * 100).toFixed(2)}% of the pixels differ`);
}
