// Pointers on a canvas that CSS has transformed. The browser's layout of a marker over it says where each point went.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsDriver, onlyChromium, otherBrowser, touchesOn, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** The styles of an ancestor, and of the canvas and its twin. */
const styles = [
  ['', ''],
  ['', 'transform: rotate(90deg)'],
  ['', 'transform: scaleX(-1)'],
  ['', 'rotate: 180deg; scale: 1.5 0.75'],
  ['transform: rotate(-25deg)', 'transform: skewX(20deg); transform-origin: 10% 80%'],
  ['perspective: 300px', 'transform: rotateY(40deg) rotateX(15deg)'],
  ['transform: scale(1.5)', 'border: 7px solid; padding: 5px 9px'],
  // Under zoom, WebKit's bounding boxes are not in the window's pixels, so the marker would say nothing.
  [otherBrowser === 'WebKit' ? '' : 'zoom: 1.25', 'transform: rotate(30deg); border: 8px solid; padding: 4px'],
];

/** A canvas of 200 x 100 CSS pixels shows x from -2 to 2 and y from -1 to 1. `place(x, y)` is where its pixel is in the window. */
async function open(t, options) {
  const page = await browser.start(t, { viewport: { width: 600, height: 500 }, ...options });
  await page.evaluate(() => {
    document.body.innerHTML = '<div><canvas width="400" height="200"></canvas><p><b><i></i></b></p></div>';
    const [outer, canvas, twin, content, marker] = document.querySelectorAll('body *');
    window.canvas = canvas;
    window.scene = flatScene(new Cube({ size: [4, 2, 2] }));
    scene.draw(canvas);
    content.style.cssText = 'display: block; position: relative';
    window.restyle = ([ofAncestor, own]) => {
      const box = 'position: absolute; left: 0; top: 0; margin: 0; width: 200px; height: 100px;';
      outer.style.cssText = `${box} left: 150px; top: 150px; ${ofAncestor}`;
      canvas.style.cssText = box + own;
      twin.style.cssText = `${box} pointer-events: none; ${own}`;
    };
    window.place = (x, y) => {
      marker.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
      const { left, top } = marker.getBoundingClientRect();
      return [left, top];
    };
  });
  return page;
}

test('pick follows a point through every transform, and object-fit', async (t) => {
  const page = await open(t);
  const pickAt = (style, x, y) =>
    page.evaluate(
      ([style, x, y]) => {
        restyle(style);
        const [clientX, clientY] = place(x, y);
        return scene.pick({ clientX, clientY, target: canvas })?.point.slice(0, 2) ?? [];
      },
      [style, x, y],
    );
  for (const style of styles) {
    assertClose(await pickAt(style, 30, 20), [-1.4, 0.6], 0.04);
    assertClose(await pickAt(style, 190, 85), [1.8, -0.7], 0.04);
    assert.deepEqual(await pickAt(style, -4, 20), []);
  }
  // The picture is 200 x 100 in a box that is 300 high.
  assertClose(await pickAt(['', 'height: 300px; object-fit: contain'], 30, 120), [-1.4, 0.6], 0.001);
  assertClose(
    await pickAt(['', 'height: 300px; object-fit: contain; object-position: left 0 bottom 10px'], 30, 210),
    [-1.4, 0.6],
    0.001,
  );
});

test("InputReader and a game's pointer, pick and drag are in the canvas's own coordinates", needsDriver, async (t) => {
  const page = await open(t);
  await page.evaluate(async () => {
    const { Input, init } = await import('fwgl/game');
    await init();
    window.reader = new InputReader(canvas);
    window.input = new Input(scene, { sticks: { look: 'Drag' } });
    scene.update(1 / 60);
  });
  for (const style of styles.slice(1, 6)) {
    const [from, to] = await page.evaluate((style) => [restyle(style), place(30, 20), place(90, 20)].slice(1), style);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.evaluate(() => scene.update(1 / 60));
    await page.mouse.move(...to);
    const [read, share, picked, drag] = await page.evaluate(() => {
      scene.update(1 / 60);
      const { x, y } = input.stick('look');
      return [
        [reader.pointer.x, reader.pointer.y],
        [input.pointer.x, input.pointer.y],
        input.pick().point.slice(0, 2),
        [x / Math.hypot(x, y), y / Math.hypot(x, y)],
      ];
    });
    await page.mouse.up();
    await page.evaluate(() => scene.update(1 / 60));
    assertClose(read, [90, 20], 2);
    assertClose(share, [0.45, 0.2], 0.02);
    assertClose(picked, [-0.2, 0.6], 0.04);
    assertClose(drag, [1, 0], 0.05);
  }
});

test(
  'on-screen controls lie over a canvas that is turned with its parent, and steer along it',
  onlyChromium,
  async (t) => {
    const page = await open(t, { hasTouch: true });
    const [boxes, right] = await page.evaluate(async () => {
      const { Input, init } = await import('fwgl/game');
      await init();
      restyle(['transform: rotate(90deg)', 'height: 200px; width: 240px']);
      window.input = new Input(scene, { sticks: { move: 'WASD Touch' } });
      input.attach(canvas, { touchControls: true });
      scene.update(1 / 60);
      const boxOf = (element) => Object.values(element.getBoundingClientRect().toJSON());
      const { x, y, width, height } = document.querySelector('.fwgl-touch-stick').getBoundingClientRect();
      // A quarter turn clockwise takes the stick's right to the window's bottom.
      return [[canvas, document.querySelector('.fwgl-touch')].map(boxOf), [x + width / 2, y + height - 5]];
    });
    assertClose(boxes[1], boxes[0], 1);
    await touchesOn(page)('touchStart', [right]);
    assertClose(await page.evaluate(() => scene.update(1 / 60) ?? Object.values(input.stick('move'))), [1, 0], 0.02);
  },
);
