// Each glTF sample is drawn beside three.js, with one camera and one HDR environment. docs/models.md gives the tolerance.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { describe, test } from 'node:test';
import { corpus, corpusFiles, needsCorpus, urlOf } from '../support/corpus.js';
import { useBrowserWithThree } from '../support/three-page.js';

const tolerance = 7;
const toleranceOfCpu = 5;

/** Expected failures: the extension that each needs and FWGL lacks, and the properties that turn it off in three.js. */
const unsupported = {
  'LightsPunctualLamp.gltf': { extension: 'KHR_materials_transmission', turnedOff: { transmission: 0 } },
};

function compare(tab, name, overrides) {
  return tab.evaluate(
    async ([url, overrides]) => {
      const { drawAll, meanDifference } = await import('/support/beside-three.js');
      const { pictures, warnings } = await drawAll(url, overrides);
      const [fromThree, fromCpu] = pictures.slice(1).map((other) => meanDifference(pictures[0], other));
      return { fromThree, fromCpu, warnings };
    },
    [urlOf(name), overrides],
  );
}

describe('glTF samples beside three.js', needsCorpus, () => {
  const browser = useBrowserWithThree({ '/corpus/': corpus });

  test('agree', async (t) => {
    const tab = await browser.open(t, '/');
    for (const name of corpusFiles('gltf', /\.gl(tf|b)$/)) {
      const { extension, turnedOff } = unsupported[basename(name)] ?? {};
      await t.test(extension ? `${name} fails as expected, only for lack of ${extension}` : name, async () => {
        if (extension) {
          const { fromThree, warnings } = await compare(tab, name);
          const isUnsupported = warnings.some((warning) => warning.includes(extension));
          assert.ok(isUnsupported && fromThree > tolerance, 'It no longer fails as expected. Take it off the list.');
        }
        const { fromThree, fromCpu } = await compare(tab, name, turnedOff);
        assert.ok(fromThree <= tolerance, `It differs from three.js's by ${fromThree}.`);
        assert.ok(fromCpu <= toleranceOfCpu, `The CPU's differs by ${fromCpu}.`);
      });
    }
  });
});
