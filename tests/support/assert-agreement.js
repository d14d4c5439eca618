import assert from 'node:assert/strict';
import { agrees, cases } from './agreement.js';

export function assertAgreement(t, results) {
  assert.deepEqual(Object.keys(results), Object.keys(cases), results.error);
  t.diagnostic(
    Object.entries(results)
      .map(([name, { mean }]) => `${name} ${mean.toFixed(2)}`)
      .join(', '),
  );
  assert.deepEqual(
    Object.entries(results).filter(([, result]) => !(agrees(result) && result.isClean && result.isDistinct)),
    [],
  );
}
