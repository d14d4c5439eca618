// Archives and GLB, as they are written.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  Cube,
  GraphicObject,
  init,
  Label,
  loadModel,
  loadScene,
  memoryUse,
  Scene,
  SceneNode,
  Sprite,
  Texture,
  writeArchive,
  writeGlb,
  XMLReader,
} from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { sceneOfEveryKind } from '../support/every-kind.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { openGlb } from '../support/gltf.js';
import { riggedGltf, rigIn } from '../support/rigged.js';
import { assertSameScene, messagesOf, nodesOf } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();
const rigged = riggedGltf().glb();

test('an archive holds every kind of node, keeps what is shared shared, and is written the same again', async () => {
  const scene = sceneOfEveryKind();
  const bytes = await writeArchive(scene);
  const again = await loadScene(bytes);
  await assertSameScene(again, scene);
  assert.equal(
    new Set(
      nodesOf(again)
        .map((node) => node.material)
        .filter(Boolean),
    ).size,
    3,
  );
  assert.deepEqual(await writeArchive(again), bytes);
  assert.equal(
    (await loadModel(await writeArchive(scene.find('all')))).measure().triangles,
    scene.measure().triangles / 2,
  );
});

test('an archive has no limit of depth, and frees all that it brought', async () => {
  const scene = new Scene();
  let last = scene;
  for (let depth = 0; depth < 50_000; depth++) last = last.addObject(new SceneNode({ position: [1, 0, 0] }));
  last.addObject(await loadModel(rigged));
  const bytes = await writeArchive(scene);
  scene.dispose();
  const before = memoryUse();
  const again = await loadScene(bytes);
  assert.equal(again.bounds().max[0], 50_001);
  again.dispose();
  for (const name of ['nodes', 'meshes', 'materials', 'textures', 'images'])
    assert.ok(memoryUse()[name] <= before[name], name);
});

test('the header has a magic number, a version, a length and the checksum that zlib gives', async () => {
  const bytes = Buffer.from(await writeArchive(sceneOfEveryKind()));
  const gzip = gzipSync(bytes.subarray(20));
  assert.equal(bytes.toString('latin1', 0, 8), '\x89FWGL\r\n\x1a');
  assert.deepEqual(
    [8, 12, 16].map((at) => bytes.readUInt32LE(at)),
    [6, bytes.length - 20, gzip.readUInt32LE(gzip.length - 8)],
  );

  const changed = (at, value) => loadScene(Buffer.from(bytes).fill(value, at, at + 1));
  await assert.rejects(changed(8, 7), fwglError('UNSUPPORTED_VERSION', /has version 7.*Update/));
  await assert.rejects(changed(500, bytes[500] ^ 1), fwglError('INVALID_ARCHIVE', /checksum/));
  await assert.rejects(
    loadScene(bytes.subarray(0, 99)),
    fwglError('INVALID_ARCHIVE', /has 99 bytes, but was written with/),
  );
  await assert.rejects(loadScene(Buffer.from(bytes.toString())), fwglError('INVALID_ARCHIVE', /as text/));
});

// These files are never written again: each stands for what users have stored.
test('a file of each format version still opens whole', async () => {
  const folder = join(root, 'tests/stored');
  // The systems' own tests open these.
  const names = readdirSync(folder).filter((name) => /(?<!effects|physics)\.(fwgl|xml)$/.test(name));
  assert.equal(
    names.join(),
    'version-1.fwgl,version-1.xml,version-2.fwgl,version-3.fwgl,with-animation.xml,with-renderer.xml',
  );
  const [archive, xml, second, third, animated, lit] = await Promise.all(
    names.map((name) => new XMLReader().parse(join(folder, name))),
  );
  const model = archive.find('rigged');
  assert.deepEqual(rigIn(openGlb(await writeGlb(model))), rigIn(openGlb(rigged)));
  assert.deepEqual([model.find('body').texture.width, model.find('body').material.maps.normal.width], [2, 2]);
  model.dispose();
  await assertSameScene(archive, xml);
  assert.deepEqual([messagesOf(archive), messagesOf(xml), xml.measure().nodes], ['', '', 39]);
  assert.deepEqual(xml.find('hinge').dofs, [{ pivot: [0, 1, 0], axis: [1, 0, 0], min: -10, max: 90, rest: 5 }]);
  assert.ok(readFileSync(join(folder, 'version-1.xml'), 'utf8').startsWith('<scene version="1"'));

  assert.deepEqual(second.find('shaded').material.getUniform('color'), [1, 0.5, 0]);
  await second.ready();
  assert.equal(second.find('shaded').material.shader.error, null);
  second.find('shaded').dispose();
  await assertSameScene(second, lit);
  assert.deepEqual([messagesOf(lit), lit.sky[5].width, lit.environment.width, lit.fog], ['', 6, 4, 'linear']);

  for (const scene of [third, animated]) {
    scene.update(0.5);
    const pose = [scene.find('door').position.x, scene.find('lamp').position.y, ...scene.find('hinge').angles];
    assert.deepEqual([messagesOf(scene), pose], ['', [1, 2, 30]]);
  }
});

test('an archive of version 5 opens with its material extensions, variants, XMP and eight bone weights', async () => {
  const scene = await loadScene(join(root, 'tests/stored/extensions/version-5.fwgl'));
  const { transmission, thickness, ior, attenuationDistance, iridescenceThicknessRange, bumpMap, anisotropyMap } =
    scene.find('glass').material;
  assert.deepEqual(
    [
      transmission,
      thickness,
      ior,
      attenuationDistance,
      iridescenceThicknessRange.y,
      bumpMap.width,
      anisotropyMap.width,
    ],
    [0.9, 2, 1.33, 3, 250, 2, 3],
  );
  const chair = scene.find('chair');
  assert.deepEqual([chair.variants, chair.variant], [['Oak', 'Walnut'], 'Oak']);
  chair.variant = 'Walnut';
  assertClose([chair.find('leg').material.roughness], [0.4]);
  assert.deepEqual(openGlb(await writeGlb(chair)).json.extensions.KHR_xmp_json_ld.packets, [{ 'dc:title': 'Chair' }]);
  scene.find('bone0').setPosition(36, 0, 0);
  assertClose([scene.find('skin').bounds().min[0]], [0]);
  assert.equal(messagesOf(scene), '');
});

test('an archive of version 6 opens with its effects, node styles and procedural shapes', async () => {
  const scene = await loadScene(join(root, 'tests/stored/effects/version-6.fwgl'), { waitForTextures: true });
  const { environment, toneMapping, bloom, ambientOcclusion, contactShadow, postEffects } = scene;
  assert.deepEqual(
    [environment.source, toneMapping, bloom, ambientOcclusion, contactShadow, postEffects.length],
    ['studio', 'agx', 0.5, 1.5, 0.25, 1],
  );
  const [eye, cut] = [scene.find('eye'), scene.find('cut')];
  assert.deepEqual([eye.aperture, eye.focusDistance, eye.layers], [0.125, 3, ['default', 'guides']]);
  assert.deepEqual(
    [cut.opacity, cut.onTop, cut.layers, cut.clipPlanes.length, cut.data, cut.pickable, cut.alt],
    [0.5, true, ['guides'], 1, { sku: 7 }, false, 'Cut'],
  );
  const colors = [cut.outline, scene.find('box').tint, scene.find('name').halo];
  assertClose(
    colors.flatMap((color) => color.toArray().slice(0, 3)),
    [1, 0, 0, 0, 1, 0, 1, 1, 1],
  );
  assert.deepEqual([scene.find('floor').segments, scene.find('floor').material.model], [4, 'shadow']);
  assertClose(scene.find('wall').measure().area, 2 * (6 * 3 - 1) + (18 + 4) * 0.5);
  assert.deepEqual(
    ['pipe', 'vase', 'normal', 'grid'].map((id) => scene.find(id).constructor.name),
    ['Tube', 'Lathe', 'Arrow', 'Grid'],
  );
  assert.equal(messagesOf(scene), '');
});

test("a GLB of every kind of node passes Khronos's validator, and has each shown object where it was", async () => {
  const scene = sceneOfEveryKind();
  const warnings = [];
  const bytes = await writeGlb(scene, { onWarning: ({ message }) => warnings.push(message) });
  await assertValidGlb(bytes);
  const losses = ['sky', 'sprites or labels', 'layers', 'hemisphere', 'ambient light', 'smooth falloff'];
  assert.match(warnings.join('\n'), new RegExp(`^.*${losses.join('.*\n.*')}.*$`));
  for (const node of nodesOf(scene)) {
    if (node instanceof Sprite || node instanceof Label) node.size = 0;
  }
  const again = await loadScene(bytes);
  const hidden = (top) => nodesOf(top).flatMap(({ id, visible }) => (visible ? [] : id));
  assert.deepEqual([hidden(again), hidden(scene).length], [hidden(scene), 2]);
  for (const node of [scene, again].flatMap(nodesOf)) node.visible = true;
  const boxes = (top) =>
    nodesOf(top)
      .filter((node) => node instanceof GraphicObject && node.objects.length === 0 && !('anchor' in node))
      .map((node) => Object.values(node.bounds()).flat());
  const found = boxes(again);
  for (const box of boxes(scene))
    assert.ok(
      found.some((each) => each.every((value, i) => Math.abs(value - box[i]) < 1e-4)),
      `${box}`,
    );
  const ofCards = 2 * nodesOf(scene).filter((node) => 'anchor' in node).length;
  assertClose(
    [again.measure().area, again.measure().triangles],
    [scene.measure().area, scene.measure().triangles - ofCards],
    1e-3,
  );
});

test('a GLB of each sample, and of nothing, is valid', async () => {
  for (const name of readdirSync(join(root, 'scenes')).filter((each) => each.endsWith('.xml'))) {
    const scene = await loadScene(join(root, 'scenes', name));
    const bytes = await writeGlb(scene);
    await assertValidGlb(bytes, name);
    // It is saved at rest, and glTF has no labels.
    for (const node of [scene, ...nodesOf(scene)]) {
      node.stop();
      for (const component of node.components) component.dispose();
    }
    for (const node of nodesOf(scene)) if (node instanceof Label) node.dispose();
    const { area } = (await loadScene(bytes)).measure();
    // The file also has the cloth and the sea, which `measure` leaves out. The swell adds a little to a flat sea.
    const expected = scene.measure().area + ({ 'physics.xml': 2.6 ** 2, 'wave.xml': 2000 ** 2 }[name] ?? 0);
    assertClose(area, expected, area * (name === 'wave.xml' ? 1e-3 : 1e-5));
  }
  await assertValidGlb(await writeGlb(new Scene()));
});

test('skins, morphs, clips and maps come through a clone, an include, an archive and GLB', async () => {
  const folder = folderWith({ 'rig.glb': rigged, 'inner.xml': '<scene><cube/><model src="rig.glb"/></scene>' });
  const scene = await new XMLReader().parseText('<scene><cone/><include src="inner.xml"/></scene>', folder);
  scene.addObject(scene.objects[1].clone());
  const bytes = await writeGlb(await loadScene(await writeArchive(scene)));
  await assertValidGlb(bytes);
  const written = openGlb(bytes);
  assert.deepEqual(rigIn(written), rigIn(openGlb(rigged)));
  assert.equal(new Set(written.json.skins.flatMap(({ joints }) => joints)).size, 4);
  const { normalTexture, pbrMetallicRoughness } = written.json.materials.find(({ name }) => name === 'skin');
  assert.deepEqual([normalTexture.texCoord, normalTexture.scale, pbrMetallicRoughness.metallicFactor], [1, 0.5, 0.25]);
});

test('what cannot be saved is a warning, and the file is still valid', async () => {
  const scene = new Scene();
  scene
    .addObject(await loadModel(rigged))
    .find('tip')
    .dispose();
  scene.addObject(new Cube({ texture: new Texture(join(folderWith({}), 'gone.png')) }));
  await assertValidGlb(await writeGlb(scene));
  assert.match(messagesOf(scene), /gone\.png" could not be loaded/);
  await assert.rejects(writeGlb('scene'), fwglError('INVALID_ARGUMENT', /a Scene or a node/));
});
