import assert from 'node:assert/strict';
import { test } from 'node:test';
import { _runtime, Cube, init, renderPixels, Scene } from 'fwgl';

await init();

const calls = [];

function recorder(name) {
  const around =
    (phase) =>
    (...given) => {
      calls.push(`${name} before ${phase}`);
      const result = given.at(-1)();
      calls.push(`${name} after ${phase}`);
      return result;
    };
  return {
    fixedUpdate(_, seconds) {
      calls.push(`${name} fixed ${seconds}`);
      return seconds / 2;
    },
    afterAnimation: (scene) => calls.push(`${name} animated ${scene.time}`),
    lateUpdate: (_, seconds) => calls.push(`${name} late ${seconds}`),
    aroundDraw: around('draw'),
    aroundCopy: around('copy'),
  };
}

const first = recorder('a');
for (const plugin of [first, recorder('b'), first]) _runtime.addPlugin(plugin);

test("an update runs each phase for every plugin before the next, with the time that the fixed steps' phase leaves", () => {
  new Scene().update(8);
  assert.deepEqual(calls.splice(0), ['a fixed 8', 'b fixed 4', 'a animated 2', 'b animated 2', 'a late 2', 'b late 2']);
});

test('the first plugin is outermost around a draw and a copy', async () => {
  const nested = (phase) => [`a before ${phase}`, `b before ${phase}`, `b after ${phase}`, `a after ${phase}`];
  assert.equal((await renderPixels(new Scene(), { width: 2, height: 1 })).data.length, 8);
  assert.deepEqual(calls.splice(0), nested('draw'));
  assert.equal(new Cube({ id: 'box' }).clone().id, 'box');
  assert.deepEqual(calls.splice(0), nested('copy'));
});
