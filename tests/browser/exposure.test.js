// The viewer and the element choose an exposure for a model's own lights.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { useViewer } from '../support/files-user.js';
import { isRedAndShaded, litBall } from '../support/lit-ball.js';
import { viewerOn } from '../support/viewer-page.js';

const { browser, underServer } = useViewer();
const model = '<model id="lit" src="lit.glb"/>';

test('the element shows a ball under a bright lamp red and shaded, unless the scene has its own exposure', async (t) => {
  Object.assign(browser.server.routes, {
    '/lit.glb': ['model/gltf-binary', litBall()],
    '/auto.xml': ['text/xml', `<scene>${model}</scene>`],
    '/own.xml': ['text/xml', `<scene exposure="1">${model}</scene>`],
  });
  const page = await browser.start(t);
  const shown = async (src) => {
    const bytes = await page.evaluate(async (address) => {
      await import('/fwgl/fwgl-element.js');
      document.body.innerHTML = `<fwgl-scene src="${address}" style="width: 48px; height: 48px"></fwgl-scene>`;
      const element = document.body.firstChild;
      await new Promise((resolve) => element.addEventListener('load', resolve));
      element.scene.draw(element.canvas);
      return [...new Uint8Array(await (await element.scene.snapshot()).arrayBuffer())];
    }, src);
    return isRedAndShaded(PNG.sync.read(Buffer.from(bytes)).data);
  };
  assert.deepEqual([await shown('/lit.glb'), await shown('/auto.xml'), await shown('/own.xml')], [true, true, false]);
});

test("the viewer's exposure is not saved with an edit, until the user sets one", async (t) => {
  const { user } = await underServer(t, { 'a.xml': `<scene>${model}</scene>`, 'lit.glb': litBall() });
  const { page } = user;
  const viewer = await viewerOn(page);
  const text = async () => String(await user.downloads('Download XML'));
  const isShownWell = async () => {
    await viewer.pictures();
    const data = await page.evaluate(() => {
      const painter = new OffscreenCanvas(48, 48).getContext('2d');
      painter.drawImage(document.querySelector('canvas'), 0, 0, 48, 48);
      return [...painter.getImageData(0, 0, 48, 48).data];
    });
    return isRedAndShaded(data);
  };
  await page.getByRole('treeitem', { name: 'lit', exact: true }).click();
  await page.getByLabel('Object position x', { exact: true }).fill('0.1');
  assert.doesNotMatch(await text(), /exposure|environment/);
  assert.match(await text(), /position="0.1/);
  assert.ok(await isShownWell());

  await page.locator('.scene-row button').first().click();
  await page.getByLabel('Scene exposure', { exact: true }).fill('1');
  assert.doesNotMatch(await text(), /exposure="0/);
  assert.ok(!(await isShownWell()));
});
