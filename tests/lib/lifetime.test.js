import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Cube, init, Material, Mesh, memoryUse, Scene, Texture } from 'fwgl';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');
await init();

/** Collects garbage until the engine's counts are these, or gives up. */
async function settlesAt(expected) {
  const counts = () => Object.fromEntries(Object.keys(expected).map((name) => [name, memoryUse()[name]]));
  for (let round = 0; round < 100 && (round < 3 || JSON.stringify(counts()) !== JSON.stringify(expected)); round++) {
    await pause(5);
    gc();
  }
  assert.deepEqual(counts(), expected);
}

const dot = () => new Texture({ width: 1, height: 1, data: [1, 2, 3, 255] });

test('nodes that have been looked up are still collected once they are removed', async () => {
  const scene = new Scene();
  (() => {
    for (let i = 0; i < 100; i++) scene.addObject(new Cube({ id: `n${i}` }));
    for (let i = 99; i > 0; i--) scene.removeObject(scene.find(`n${i}`));
  })();
  await settlesAt({ nodes: 1 });
  scene.dispose();
});

test('bullets that are only removed are collected, and what can be reached is not', async () => {
  const scene = new Scene();
  scene.addObject(new Cube({ id: 'stays', texture: dot(), material: new Material({ shininess: 7 }) }));
  const held = new Cube({ id: 'unnamed parent' }).addObject(new Cube());
  (() => {
    for (let i = 0; i < 1000; i++) {
      const bullet = scene.addObject(new Cube({ texture: dot(), material: new Material() }));
      bullet.addObject(new Cube());
      scene.removeObject(bullet);
    }
  })();
  await settlesAt({ nodes: 3, textures: 1, images: 1, materials: 1 });
  assert.equal(held.parentNode.id, 'unnamed parent');
  assert.deepEqual([scene.find('stays').material.shininess, scene.find('stays').texture.width], [7, 1]);
  held.parentNode.dispose();
  scene.dispose();
  await settlesAt({ nodes: 0, textures: 0, images: 0, materials: 0 });
});

test('a node that waited alone and was then added lives with its scene, and a dropped scene is collected', async () => {
  let scene = new Scene();
  await (async () => {
    const late = new Cube({ id: 'late' });
    await pause();
    scene.addObject(late);
  })();
  await settlesAt({ nodes: 1 });
  assert.equal(scene.objects.length, 1);
  scene = undefined;
  await settlesAt({ nodes: 0 });
});

test('endless spawning and disposing keeps memory flat', () => {
  const scene = new Scene();
  const live = [];
  const churn = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      live[i % 200]?.dispose();
      live[i % 200] = scene.addObject(new Mesh({ id: `n${i}`, positions: [0, 0, 0, 1, 0, 0, 0, i + 1, 0] }));
      if (i % 100 === 0) scene.update(0);
    }
    return memoryUse().bytes;
  };
  const early = churn(5000);
  assert.ok(churn(50_000) < early * 1.02);
});
