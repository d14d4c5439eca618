// Generated tangents, judged by the MikkTSpace module that three.js ships.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadModel, writeGlb } from 'fwgl';
import * as mikk from 'three/examples/jsm/libs/mikktspace.module.js';
import { assertClose, folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';
import { Gltf, openGlb } from '../support/gltf.js';
import { assertValidGlb } from '../support/validate.js';

await init();
await mikk.ready;

/** A curved sheet whose UVs are skewed, and mirrored about its middle, where the vertices are shared. */
function sheet(side = 6) {
  const lists = { positions: [], normals: [], uvs: [], indices: [] };
  for (let row = 0; row <= side; row++) {
    for (let column = 0; column <= side; column++) {
      const [x, y] = [(2 * column) / side - 1, (2 * row) / side - 1];
      lists.positions.push([x, y, (x * x + x * y) / 2]);
      const slope = [-x - y / 2, -x / 2, 1];
      lists.normals.push(slope.map((each) => each / Math.hypot(...slope)));
      lists.uvs.push([Math.abs(x) + y / 4, 1 - y / 2 + (x * x) / 8]);
      const at = row * (side + 1) + column;
      if (row < side && column < side) lists.indices.push(at, at + 1, at + side + 2, at, at + side + 2, at + side + 1);
    }
  }
  return lists;
}

/** `edit` gets the file, its primitive, its material and a texture. */
function sheetGltf(edit, { positions, normals, uvs, indices } = sheet()) {
  const file = new Gltf();
  const texture = { index: file.texture(quartersPng) };
  const material = { normalTexture: texture };
  const primitive = {
    attributes: {
      POSITION: file.accessor(positions, 'VEC3'),
      NORMAL: file.accessor(normals, 'VEC3'),
      TEXCOORD_0: file.accessor(uvs, 'VEC2'),
    },
    indices: file.accessor(Uint32Array.from(indices), 'SCALAR'),
    material: file.add('materials', material),
  };
  edit?.({ file, primitive, material, texture });
  file.show(primitive);
  return file.glb();
}

/** Gives `at(name, width)`, an attribute of the model's first mesh for each corner of its triangles. */
async function cornersOf(model) {
  const bytes = await writeGlb(model);
  await assertValidGlb(bytes);
  const { json, read } = openGlb(bytes);
  const { attributes, indices, targets } = json.meshes[0].primitives[0];
  const at = (name, width, owner = attributes) => {
    if (owner[name] === undefined) return null;
    const numbers = read(owner[name]);
    return Float32Array.from(read(indices).flatMap((i) => numbers.slice(i * width, (i + 1) * width)));
  };
  return { at, targets, vertices: json.accessors[attributes.POSITION].count };
}

function assertMikkTSpace({ at }, uvSet = 0) {
  // glTF's V axis points down the image, and a normal map's green points up it.
  const uvs = at(`TEXCOORD_${uvSet}`, 2).map((value, i) => (i % 2 ? 1 - value : value));
  assertClose(at('TANGENT', 4), mikk.generateTangents(at('POSITION', 3), at('NORMAL', 3), uvs), 1e-4);
}

const cornersOfSheet = async (...given) => cornersOf(await loadModel(sheetGltf(...given)));

test('a normal map gets tangents, and only the vertices of a mirror seam are split', async () => {
  const corners = await cornersOfSheet();
  assertMikkTSpace(corners);
  assert.equal(corners.vertices, 7 * 7 + 7);
});

test('an upright image has its tangent along +X and its bitangent along +Y, from glTF and from OBJ', async () => {
  const file = new Gltf();
  file.show(file.square({ material: file.add('materials', { normalTexture: { index: file.texture(quartersPng) } }) }));
  const folder = folderWith({
    'a.obj': squareObj('a.mtl', 'm'),
    'a.mtl': 'newmtl m\nnorm q.png',
    'q.png': quartersPng,
  });
  for (const source of [file.glb(), join(folder, 'a.obj')]) {
    const { at } = await cornersOf(await loadModel(source));
    assertClose(at('TANGENT', 4), new Array(6).fill([1, 0, 0, 1]).flat());
  }
});

test("tangents follow the normal map's UV set", async () => {
  const turned = sheet().uvs.map(([u, v]) => [v, -u]);
  const corners = await cornersOfSheet(({ file, primitive, material, texture }) => {
    primitive.attributes.TEXCOORD_1 = file.accessor(turned, 'VEC2');
    material.normalTexture = { ...texture, texCoord: 1 };
  });
  assertMikkTSpace(corners, 1);
});

test('a clear coat normal map and anisotropy need tangents too, and nothing else does', async () => {
  const withOnly = (extensionsOf) =>
    cornersOfSheet(({ material, texture }) => {
      delete material.normalTexture;
      material.extensions = extensionsOf(texture);
    });
  assertMikkTSpace(await withOnly(() => ({ KHR_materials_anisotropy: { anisotropyStrength: 0.5 } })));
  assertMikkTSpace(
    await withOnly((texture) => ({ KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: texture } })),
  );
  assert.equal((await withOnly(() => ({}))).at('TANGENT', 4), null);
});

test("a variant's normal map gets tangents, though the default material has none", async () => {
  const corners = await cornersOfSheet(({ file, primitive }) => {
    file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'bumpy' }] } };
    primitive.extensions = { KHR_materials_variants: { mappings: [{ material: primitive.material, variants: [0] }] } };
    primitive.material = file.add('materials', {});
  });
  assertMikkTSpace(corners);
});

test("a file's tangents are kept, unless it has no normals", async () => {
  const give = ({ file, primitive }) => {
    primitive.attributes.TANGENT = file.accessor(new Array(49).fill([0, 1, 0, -1]), 'VEC4');
  };
  assertClose((await cornersOfSheet(give)).at('TANGENT', 4).slice(0, 4), [0, 1, 0, -1]);
  const flat = await cornersOfSheet((parts) => {
    give(parts);
    delete parts.primitive.attributes.NORMAL;
  });
  assertMikkTSpace(flat);
});

test('a split vertex keeps its morph targets and its bone weights', async () => {
  const { positions } = sheet();
  const { at, targets, vertices } = await cornersOfSheet(({ file, primitive }) => {
    primitive.targets = [0.125, -0.25].map((k) => ({
      POSITION: file.accessor(
        positions.flat().map((each) => each * k),
        'VEC3',
      ),
    }));
    for (const set of [0, 1]) {
      const joints = positions.flatMap(([, y]) => [0, 1, 2, 3].map((k) => Math.round(y * 3 + 3) * 8 + set * 4 + k));
      primitive.attributes[`JOINTS_${set}`] = file.accessor(Uint8Array.from(joints), 'VEC4');
      primitive.attributes[`WEIGHTS_${set}`] = file.accessor(new Array(49 * 4).fill(0.125), 'VEC4');
    }
  });
  assert.equal(vertices, 56);
  const placed = at('POSITION', 3);
  assertClose(
    at('POSITION', 3, targets[1]),
    placed.map((each) => each * -0.25),
  );
  const rows = placed.filter((_, i) => i % 3 === 1).map((y) => Math.round(y * 3 + 3));
  for (const set of [0, 1])
    assertClose(
      at(`JOINTS_${set}`, 4).filter((_, i) => i % 4 === 0),
      rows.map((row) => row * 8 + set * 4),
    );
});

test('a rotated map, or a morph target that turns the surface, is left to the tangents of each pixel', async () => {
  const rotated = await cornersOfSheet(({ material, texture }) => {
    material.normalTexture = { ...texture, extensions: { KHR_texture_transform: { rotation: 1 } } };
  });
  const quarterTurn = sheet().positions.map(([x, y]) => [-y - x, x - y, 0]);
  const twisted = await cornersOfSheet(({ file, primitive }) => {
    primitive.targets = [{ POSITION: file.accessor(quarterTurn, 'VEC3') }];
  });
  assert.deepEqual([rotated.at('TANGENT', 4), twisted.at('TANGENT', 4)], [null, null]);
});

test('degenerate triangles change no other tangent, and a huge fan gets none', async () => {
  const lists = sheet();
  const plain = (await cornersOfSheet()).at('TANGENT', 4);
  const padded = await cornersOfSheet(null, { ...lists, indices: [0, 0, 1, 3, 3, 3, ...lists.indices] });
  assertClose(padded.at('TANGENT', 4).slice(24), plain);

  const rim = Array.from({ length: 3000 }, (_, i) => [Math.cos(i / 500), Math.sin(i / 500), 0]);
  const positions = [[0, 0, 0], ...rim];
  const fan = await cornersOfSheet(null, {
    positions,
    normals: positions.map(() => [0, 0, 1]),
    uvs: positions.map(([x, y]) => [x, y]),
    indices: rim.slice(1).flatMap((_, i) => [0, i + 1, i + 2]),
  });
  assert.equal(fan.at('TANGENT', 4), null);
});
