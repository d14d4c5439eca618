// Each test model of a glTF material extension is drawn beside three.js, and compared in regions of 10 by 10 pixels.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { corpus, modernCorpus, needsModernCorpus } from '../support/corpus.js';
import { useBrowserWithThree } from '../support/three-page.js';

/** The most that a region's mean may differ by, of 255. */
const tolerance = 22;
const toleranceOfCpu = 32;

/** What turns each model's extension off in three.js. That must fail the comparison, or it would prove nothing. */
const models = {
  AnisotropyRotationTest: { anisotropy: 0 },
  AnisotropyStrengthTest: { anisotropy: 0 },
  AttenuationTest: { thickness: 0 },
  ClearCoatCarPaint: { clearcoat: 0 },
  GlamVelvetSofa: { sheen: 0 },
  GlassVaseFlowers: { transmission: 0 },
  IridescenceSuzanne: { iridescence: 0 },
  SpecularTest: { specularIntensity: 1, specularIntensityMap: null, specularColor: 'white', specularColorMap: null },
  TransmissionRoughnessTest: { roughness: 0 },
  TransmissionTest: { transmission: 0 },
};

/** These have rough metals, whose direct light three.js brightens for multiple scattering, unlike glTF's own model. */
const withoutSun = ['AnisotropyStrengthTest', 'TransmissionRoughnessTest'];

describe('material extensions beside three.js', needsModernCorpus, () => {
  const browser = useBrowserWithThree({ '/corpus/': corpus, '/modern/': modernCorpus });

  test('agree region by region', async (t) => {
    const tab = await browser.open(t, '/');
    for (const [name, without] of Object.entries(models)) {
      await t.test(name, async () => {
        const { differences, warnings } = await tab.evaluate(
          async ([url, without, sun]) => {
            const { drawAll, regionsOf } = await import('/support/beside-three.js');
            // three.js tone maps a plain background where it shows through glass, so the sky is drawn.
            const options = { from: [0.1, 0.2, 1.9], sun, showsSky: true, without };
            const { pictures, warnings } = await drawAll(url, options);
            const [ours, ...others] = pictures.map(regionsOf);
            const largest = (other) => Math.max(...ours.map((value, i) => Math.abs(value - other[i])));
            return { differences: others.map(largest), warnings };
          },
          [`/modern/gltf/${name}/glTF-Binary/${name}.glb`, without, withoutSun.includes(name) ? null : [1, 2, 3]],
        );
        const [fromThree, fromCpu, fromTurnedOff] = differences;
        assert.deepEqual(warnings, []);
        assert.ok(fromThree <= tolerance, `A region differs from three.js's by ${fromThree}.`);
        assert.ok(fromCpu <= toleranceOfCpu, `A region of the CPU's differs by ${fromCpu}.`);
        assert.ok(fromTurnedOff > tolerance, `Without the extension, it would differ by only ${fromTurnedOff}.`);
      });
    }
  });
});
