import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { orderBySimilarity } from '../../scripts/lib/function-order.mjs';

/** Bytes that do not compress. */
const noise = (seed, outputLength) => createHash('shake256', { outputLength }).update(seed).digest();

test("functions that are alike are brought within gzip's window, and none is lost", () => {
  const [families, shared, own] = [30, 2000, 100];
  const bodies = Array.from({ length: families * 3 }, (_, i) =>
    Buffer.concat([noise(`family ${i % families}`, shared), noise(`function ${i}`, own)]),
  );
  bodies.push(Buffer.of(0, 11));
  const order = orderBySimilarity(bodies);
  assert.deepEqual(
    order.toSorted((a, b) => a - b),
    [...bodies.keys()],
  );
  assert.ok(gzipSync(Buffer.concat(bodies)).length > families * 3 * shared);
  const distinct = families * (shared + 3 * own);
  assert.ok(gzipSync(Buffer.concat(order.map((i) => bodies[i]))).length < distinct * 1.05);
});
