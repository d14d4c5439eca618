import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Plane, Scene, SceneNode } from 'fwgl';
import { Body, Character, Cloth, Hinge, init, physicsMemoryUse, raycast } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { box, logOf, play, step, where, yard } from '../support/physics.js';

await init();

/** Never disposed. No finalizer can run before the test ends. */
function dropScenes(count) {
  for (let i = 0; i < count; i++) {
    const scene = new Scene();
    new Body(scene.addObject(new Plane({ size: 9 })));
    const crate = box(scene, [0, 0.6, 0]);
    play(scene, 0.25);
    assertClose(where(crate), [0, 0.5, 0], 0.02);
    assert.deepEqual(scene.warnings, []);
  }
}

test('scenes that are dropped in a loop all work, and their memory does not pile up', () => {
  dropScenes(20);
  const { bytes } = physicsMemoryUse();
  dropScenes(150);
  const each = (physicsMemoryUse().bytes - bytes) / 150;
  assert.ok(each < 20_000, `${each} bytes for each`);
});

test('a scene that waits while many others start goes on to the last bit as it would have', (t) => {
  const [waited, straight] = [10, 0].map((others) => {
    const scene = yard(t);
    const crates = Array.from({ length: 12 }, (_, i) => box(scene, [i * 0.1, 0.6 + i * 1.1, 0], {}, { id: `c${i}` }));
    const links = [0, 1, 2, 3].map((i) => box(scene, [9 + i * 1.1, 6, 0], {}, { id: `link${i}` }));
    const hinge = ({ node }, i) =>
      new Hinge(node, { to: i ? `link${i - 1}` : '', anchor: [-0.55, 0, 0], axis: [0, 0, 1] });
    const spare = new Hinge(crates[11].node);
    const hinges = links.map(hinge);
    const hero = new Character(scene.addObject(new SceneNode({ position: [-3, 0, 0] })));
    const cloth = new Cloth(scene.addObject(new SceneNode({ position: [0, 3, 9] })), { segments: 3, pin: 'top-left' });
    const log = logOf(crates[0]);
    hero.move([2, 0, 0]);
    const touches = [
      () => spare.dispose(),
      () => crates[3].applyImpulse([0, 0, 2]),
      () => Object.assign(hinges[0], { speed: 30 }),
      () => Object.assign(cloth, { wind: [0, 0, 3] }),
      () => Object.assign(crates[1], { mass: 3 }),
      () => log.push(hero.grounded),
      () => log.push(raycast(scene, [0, 30, 0], [0, -1, 0]).distance),
      () => crates[5].node.translate(0, 0, 3),
      () => box(scene, [0, 9, 0]),
    ];
    for (const touch of touches) {
      play(scene, step * 15);
      dropScenes(others);
      touch();
    }
    play(scene, 1);
    return [log, cloth.points(), ...[...crates, ...links, hero].map(({ node }) => node.worldMatrix)];
  });
  assert.deepEqual(waited, straight);
});
