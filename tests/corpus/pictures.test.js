// Each glTF sample is drawn beside three.js, with one camera and one HDR environment. docs/models.md gives the tolerance.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { corpus, corpusFiles, needsCorpus, urlOf } from '../support/corpus.js';
import { useBrowserWithThree } from '../support/three-page.js';

const tolerance = 7;
const toleranceOfCpu = 5;

function compare(tab, name) {
  return tab.evaluate(async (url) => {
    const { drawAll, meanDifference } = await import('/support/beside-three.js');
    const { pictures } = await drawAll(url);
    return pictures.slice(1).map((other) => meanDifference(pictures[0], other));
  }, urlOf(name));
}

describe('glTF samples beside three.js', needsCorpus, () => {
  const browser = useBrowserWithThree({ '/corpus/': corpus });

  test('agree', async (t) => {
    const tab = await browser.open(t, '/');
    for (const name of corpusFiles('gltf', /\.gl(tf|b)$/)) {
      await t.test(name, async () => {
        const [fromThree, fromCpu] = await compare(tab, name);
        assert.ok(fromThree <= tolerance, `It differs from three.js's by ${fromThree}.`);
        assert.ok(fromCpu <= toleranceOfCpu, `The CPU's differs by ${fromCpu}.`);
      });
    }
  });
});
