// Both engines load each model in one page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { corpus, corpusFiles, modelFiles, needsCorpus, urlOf } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';
import { useBrowserWithThree } from '../support/three-page.js';

/** three.js leaves 3DS with Z up, and turns MD2 by swapping two axes, which mirrors it. */
const upright = { box: ([x0, y0, z0, x1, y1, z1]) => [x0, z0, -y1, x1, z1, -y0] };
const unmirrored = { box: ([x0, y0, z0, x1, y1, z1]) => [x0, y0, -z1, x1, y1, -z0] };
const trianglesOnly = { box: () => undefined };

const differences = {
  'cube_with_diffuse_texture.3DS': upright,
  'fels.3ds': upright,
  'test1.3ds': upright,
  'faerie.md2': unmirrored,
  'sydney.md2': unmirrored,
  // three.js takes all of an object for lines if it has any. This file's faces are six quads.
  'testmixed.obj': { triangles: 12 },
  // three.js reads no keyframes of 3DS, which place this one.
  'RotatingCube.3DS': trianglesOnly,
  // three.js takes this file's unit, which has a decimal comma, for 0.
  'teapots.DAE': trianglesOnly,
  // three.js keeps four of a vertex's bone weights, and this file has more. fbx.test.js compares its vertices.
  'animation_with_skeleton.fbx': trianglesOnly,
  'box.fbx': { skip: 'three.js fails on it' },
};

async function measureBoth(url) {
  const { Box3, Mesh, Vector3 } = await import('three');
  const addon = async (path) =>
    Object.values(await import(`three/addons/${path}.js`)).find(
      (each) => each.name === path.split('/')[1] || each.supported,
    );
  const extension = url.split('.').pop().toLowerCase().replace('glb', 'gltf');
  const name = { dae: 'Collada', '3ds': 'TDS' }[extension] ?? extension.toUpperCase();
  const loader = new (await addon(`loaders/${name}Loader`))();
  if (name === 'GLTF') {
    window.draco ??= new (await addon('loaders/DRACOLoader'))().setDecoderPath('/three/examples/jsm/libs/draco/gltf/');
    loader.setDRACOLoader(window.draco).setMeshoptDecoder(await addon('libs/meshopt_decoder.module'));
  }
  const loaded = await loader.loadAsync(url);
  const top = loaded.isBufferGeometry ? new Mesh(loaded) : (loaded.scene ?? loaded);
  top.updateMatrixWorld(true);
  const box = new Box3();
  let triangles = 0;
  top.traverse((object) => {
    const { index, attributes } = object.geometry ?? {};
    if (!attributes) return;
    const count = (index ?? attributes.position).count;
    for (let copy = 0; copy < (object.isInstancedMesh ? object.count : 1); copy++) {
      const matrix = object.matrixWorld.clone();
      if (object.isInstancedMesh) matrix.multiply(matrix.clone().fromArray(object.instanceMatrix.array, copy * 16));
      if (object.isMesh) triangles += count / 3;
      for (let i = 0; i < count; i++) {
        const vertex = index ? index.getX(i) : i;
        const point = object.isMesh
          ? object.getVertexPosition(vertex, new Vector3())
          : new Vector3().fromBufferAttribute(attributes.position, vertex);
        box.expandByPoint(point.applyMatrix4(matrix));
      }
    }
  });
  const model = await loadModel(url);
  const ours = model.measure();
  model.dispose();
  return [
    { triangles: ours.triangles, box: Object.values(ours.bounds).flat() },
    { triangles, box: [...box.min, ...box.max] },
  ];
}

describe('in a browser', needsCorpus, () => {
  const browser = useBrowserWithThree();
  const offer = (names) => {
    for (const name of names)
      browser.server.routes[decodeURIComponent(urlOf(name))] = [
        'application/octet-stream',
        readFileSync(join(corpus, name)),
      ];
  };

  test("models have the triangles and bounds that three.js's loaders find", async (t) => {
    const page = await browser.start(t);
    const names = modelFiles().filter((name) => /\.(gltf|glb|obj|stl|ply|fbx|dae|3ds|md2)$/i.test(name));
    offer([...names, ...corpusFiles('gltf', /\.(bin|data)$/)]);
    for (const name of names) {
      const { skip, ...except } = differences[basename(name)] ?? {};
      await t.test(name, { skip }, async () => {
        const [ours, theirs] = await page.evaluate(measureBoth, urlOf(name));
        const size = Math.max(...theirs.box.map(Math.abs));
        assert.equal(ours.triangles, except.triangles ?? theirs.triangles);
        const box = except.box ? except.box(theirs.box) : theirs.box;
        if (box) assertClose(ours.box, box, size * 1e-3);
      });
    }
  });

  test('every image loads', async (t) => {
    const names = corpusFiles('images', /\.(png|jpg|gif|tga|bmp|hdr|webp|ktx2)$/);
    offer(names);
    const widths = await browser.run(
      t,
      (urls) => Promise.all(urls.map(async (url) => (await new Texture(url).ready()).width)),
      names.map(urlOf),
    );
    assert.ok(widths.length > 200 && widths.every((width) => width > 0));
  });
});
