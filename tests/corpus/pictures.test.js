// Each glTF sample is drawn beside three.js, with one camera and one HDR environment. docs/models.md gives the tolerance.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { describe, test } from 'node:test';
import { corpus, corpusFiles, needsCorpus, urlOf } from '../support/corpus.js';
import { useBrowserWithThree } from '../support/three-page.js';

const tolerance = 7;
const toleranceOfCpu = 5;

/** What each may differ by. */
const exceptions = {
  // Its shade lets light through by KHR_materials_transmission, which FWGL does not have.
  'LightsPunctualLamp.gltf': 14,
};

describe('glTF samples beside three.js', needsCorpus, () => {
  const browser = useBrowserWithThree({ '/corpus/': corpus });

  test('agree', async (t) => {
    const tab = await browser.open(t, '/');
    for (const name of corpusFiles('gltf', /\.gl(tf|b)$/)) {
      await t.test(name, async () => {
        const [fromThree, fromCpu] = await tab.evaluate(async (url) => {
          const { drawAll, meanDifference } = await import('/support/beside-three.js');
          const [ours, ...others] = await drawAll(url);
          return others.map((other) => meanDifference(ours, other));
        }, urlOf(name));
        assert.ok(
          fromThree <= (exceptions[basename(name)] ?? tolerance),
          `It differs from three.js's by ${fromThree}.`,
        );
        assert.ok(fromCpu <= toleranceOfCpu, `The CPU's differs by ${fromCpu}.`);
      });
    }
  });
});
