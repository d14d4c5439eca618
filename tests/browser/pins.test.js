// Between the world and the page: toScreen, rayAt, pins and snapshots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

test("toScreen, rayAt and the projection follow the canvas's CSS box", async (t) => {
  const found = await browser.run(t, async () => {
    const scene = new Scene();
    const camera = scene.addCamera(new Camera({ position: [0, 0, 4], fovY: 90 }));
    const canvas = makeCanvas(100, 50);
    canvas.style.cssText = 'display: block; width: 400px; height: 200px; margin: 30px; padding: 10px';
    scene.draw(canvas);
    const ray = scene.rayAt({ clientX: 40 + 300, clientY: 40 + 50, target: canvas });
    const { width, height } = await createImageBitmap(await scene.snapshot({ width: 300 }));
    return {
      point: scene.toScreen([4, 2, 0]),
      ray,
      lens: camera.projectionMatrix,
      size: [width, height, canvas.width],
    };
  });
  assertClose([found.point.x, found.point.y, found.point.depth], [10 + 300, 10 + 50, 4], 1e-3);
  assertClose([...found.ray.origin, ...found.ray.direction], [0, 0, 4, 2 / 3, 1 / 3, -2 / 3]);
  assertClose([found.lens[0], found.lens[5]], [0.5, 1]);
  assert.deepEqual(found.size, [300, 150, 100]);
});

test('a pin is centred on its point wherever its element is in the page', async (t) => {
  const errors = await browser.run(t, async () => {
    document.body.innerHTML = `<p style="height: 900px"></p><span>In the body</span>
      <div style="position: relative; margin: 40px; border: 7px solid; scale: 0.5; overflow: auto; height: 150px">
        <canvas width="200" height="200" style="margin: 20px"></canvas><span>Beside it</span></div>`;
    const canvas = document.querySelector('canvas');
    scrollTo(0, 400);
    canvas.parentNode.scrollTop = 30;
    const arm = new SceneNode({ rotation: [0, 0, 90] });
    const scene = flatScene(arm);
    const elements = [...document.querySelectorAll('span'), document.createElement('b')];
    for (const element of elements) new Pin(arm, element, { offset: [0.5, 0, 0] });
    scene.draw(canvas);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return elements.flatMap((element) => {
      const box = element.getBoundingClientRect();
      return [box.left + box.width / 2 - (left + width / 2), box.top + box.height / 2 - (top + height / 4)];
    });
  });
  assertClose(errors, new Array(6).fill(0), 0.6);
});

test('a pin hides when covered, out of view, hidden, removed or disposed', async (t) => {
  const states = await browser.run(t, async () => {
    const [ball, wall] = [new Sphere({ radius: 0.3 }), new Cube({ size: 0.5, position: [0.7, 0, 2] })];
    const scene = flatScene(ball, wall);
    const [centre, back] = [0, 1].map(() => document.body.appendChild(document.createElement('i')));
    const pin = new Pin(ball, centre, { hideWhenCovered: true });
    new Pin(ball, back, { hideWhenCovered: true, offset: [0, 0, -0.3] });
    const canvas = makeCanvas();
    const states = {};
    const after = async (name, change) => {
      change();
      scene.draw(canvas);
      await new Promise((resolve) => setTimeout(resolve, 110));
      states[name] = [centre, back].map((each) => getComputedStyle(each).visibility[0]).join('');
    };
    await after('start', () => {});
    await after('turned', () => ball.rotate(0, 180, 0));
    await after('covered', () => wall.setPosition(0, 0, 2));
    await after('behindGlass', () => Object.assign(wall, { material: new Material({ opacity: 0.2 }) }));
    await after('outOfView', () => ball.setPosition(3, 0, 0));
    await after('hidden', () => Object.assign(ball, { position: [0, 0, 0], visible: false }));
    await after('removed', () => scene.removeObject(Object.assign(ball, { visible: true })));
    await after('back', () => scene.addObject(ball));
    await after('disposed', () => ball.dispose());
    pin.dispose();
    return { ...states, style: centre.style.cssText };
  });
  assert.deepEqual(states, {
    start: 'vh',
    turned: 'vv',
    covered: 'hh',
    behindGlass: 'vv',
    outOfView: 'hh',
    hidden: 'hh',
    removed: 'hh',
    back: 'vv',
    disposed: 'hh',
    style: '',
  });
});
