import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { Cube, init, Material, Scene, SceneNode } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { quartersPng } from '../support/files.js';

await init();

test("the package's declarations accept and refuse what tests/types says", () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target es2022 --jsx react-jsx'.split(' ');
  const files = ['tests/types/library.ts', 'tests/types/react.tsx'];
  const { stdout, status } = spawnSync('node_modules/.bin/tsc', [...options, ...files], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.deepEqual([stdout, status], ['', 0]);
});

test('as in XML, an address stands for a texture, and a matrix sets the transform', async () => {
  const address = `data:image/png;base64,${quartersPng.toString('base64')}`;
  const scene = new Scene({ sky: address, environment: new URL(address) });
  const cube = scene.addObject(new Cube({ texture: address, material: new Material({ normalMap: address }) }));
  await scene.ready();
  for (const texture of [scene.sky, scene.environment, cube.texture, cube.material.normalMap])
    assert.deepEqual([texture.source, texture.state], [address, 'ready']);
  cube.texture = '';
  assert.equal(cube.texture, null);

  const matrix = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 4, 5, 6, 1];
  for (const node of [new SceneNode({ matrix }), Object.assign(new SceneNode(), { matrix })])
    assert.deepEqual([...node.position, ...node.scaling], [4, 5, 6, 2, 2, 2]);
});
