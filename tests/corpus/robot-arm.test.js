import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { fwgl, startViewer } from '../support/command.js';
import { corpus, needsCorpus } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';
import { viewerOn } from '../support/viewer-page.js';

const file = join(corpus, 'vart/core/examples/xmlReader/robotarm.xml');

describe("V-ART's robot arm", needsCorpus, () => {
  const browser = useBrowser();

  test('has the triangles and the height of its OBJ file', () => {
    const { nodes, triangles, bounds, warnings } = JSON.parse(fwgl('info', file, '--json').stdout);
    assert.deepEqual([nodes, triangles, warnings], [6, 660, []]);
    assertClose([bounds.min[1], bounds.max[1]], [-0.948869, 10.763203]);
  });

  test('opens in the viewer, and is walked and bent by key', async (t) => {
    const { url, stop } = await startViewer([file]);
    t.after(stop);
    const page = await browser.open(t, url);
    const viewer = await viewerOn(page);
    await page.getByText('660 triangles').first().waitFor();
    const visited = [await viewer.selected()];
    for (const key of ['ArrowDown', 'ArrowRight', 'ArrowDown', 'ArrowRight']) {
      await viewer.press(key);
      visited.push(await viewer.selected());
    }
    assert.deepEqual(visited, ['baseTrans', 'baseMesh', 'arm1Joint', 'arm1Mesh', 'arm2Joint']);

    const [straight] = await viewer.pictures();
    await viewer.press('r', ...new Array(18).fill('PageUp'));
    // A quarter turn about Z through the pivot (0, 6, 0).
    assertClose(await viewer.matrix(), [0, -1, 0, 6, 1, 0, 0, 6, 0, 0, 1, 0, 0, 0, 0, 1], 1e-3);
    assert.notEqual((await viewer.pictures())[0], straight);
  });
});
