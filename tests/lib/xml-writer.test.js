import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  GraphicObject,
  init,
  Light,
  loadModel,
  loadScene,
  Material,
  Scene,
  SceneNode,
  Texture,
  writeArchive,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { makers, sceneOfEveryKind } from '../support/every-kind.js';
import { folderWith, fwglError } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';
import { riggedGltf } from '../support/rigged.js';
import { assertSameScene, messagesOf, nodesOf } from '../support/same-scene.js';
import { schemaErrors } from '../support/validate.js';

await init();
const folder = folderWith({
  'q.png': quartersPng,
  'parts/sq.obj': `${squareObj('sq.mtl', 'm')}o twin\nf 1 2 3\n`,
  'parts/sq.mtl': 'newmtl m\nNs 10\nmap_Kd ../q.png',
  'rig.glb': riggedGltf().glb(),
  'inner.xml':
    '<scene><camera/><group id="g"><cube/><cube texture="q.png"/></group><model src="parts/sq.obj"/></scene>',
});
const read = (text) => new XMLReader().parseText(text, folder);
const write = (scene, options) => new XMLWriter().write(scene, options);

async function edited(text, edit) {
  const scene = await read(text);
  await edit(scene);
  const written = write(scene);
  await assertSameScene(await read(written), scene);
  return written;
}

const typed = `\ufeff<?xml version='1.0' encoding='utf-8'?>
<!DOCTYPE scene [ <!ENTITY far SYSTEM "none"> ]>
<!-- My scene -->
<Scene  xmlns:my="urn:mine" camera="eye">

\t<material id="gloss" shininess = '80.0'/>
\t<texture id="spare" src="q.png"/>
\t<camera id="eye" position="3 3 5" fovY="50"></camera>
\t<!-- The crate -->
\t<CUBE id="crate" position="1, 2, 3" colour="red" my:note="&lt;3"
\t      material="#gloss" texture="q.png">   <!-- heavy -->
\t\t<sphere id='ball' color="Tomato" scale="0,5" matrix="1 0 0 0  0 1 0 0  0 0 1 0  0 7 0 1" /> <!-- on top -->
\t\t<future><cube/></future>
\t</CUBE >
\t<plane id="floor"><texture src="q.png" wrap="clamp"/></plane>
\t<light type="spot" position="0 9 0"/>
\t<mesh id="one" geometry="g" positions="0 0 0 1 0 0 0 1 0"/><mesh id="two" geometry="g"/>
\t<model id="pair" src="parts/sq.obj">
\t\t<override part="twin" position="0 0 1"><material shininess="3"/></override>
\t\t<override part="gone"><cube/></override>
\t</model>
\t<include id="inner" src="inner.xml"/>
</Scene>
<!-- The end -->`;

test('a scene that has not changed is written byte for byte, however it was typed', async () => {
  for (const text of [
    typed,
    typed.replaceAll('\n', '\r\n'),
    typed.replaceAll('\n', '\r'),
    typed.replace(/>\s+</g, '><'),
    '<scene/>',
  ])
    assert.equal(write(await read(text)), text);
});

test('one change is one change to the text, in the style of what is there', async () => {
  const changes = [
    [(scene) => scene.find('crate').translate(0.5, 0, 0), '"1, 2, 3"', '"1.5, 2, 3"'],
    [(scene) => scene.find('ball').setPosition(1, 7, 0), '0 7 0 1" />', '0 7 0 1" position="1 7 0" />'],
    [
      (scene) => Object.assign(scene.find('ball'), { id: "it's", color: 'blue' }),
      `id='ball' color="Tomato"`,
      `id='it&apos;s' color="#0000ff"`,
    ],
    [(scene) => Object.assign(scene.find('eye'), { fovY: 70 }), 'fovY="50"', 'fovY="70"'],
    [(scene) => Object.assign(scene.find('crate').material, { shininess: 9 }), `'80.0'`, `'9'`],
    [(scene) => Object.assign(scene.find('floor').texture, { wrap: 'mirror' }), '"clamp"', '"mirror"'],
    [(scene) => scene.find('floor').setTexture(null), '<texture src="q.png" wrap="clamp"/>', ''],
    [(scene) => scene.find('twin').translate(0, 0, 1), 'position="0 0 1"', 'position="0 0 2"'],
    [(scene) => scene.addObject(new Cube({ size: 3 })), '\n</Scene>', '\n\t<cube size="3"/>\n</Scene>'],
    [(scene) => scene.find('floor').dispose(), '\n\t<plane id="floor"><texture src="q.png" wrap="clamp"/></plane>', ''],
    [
      (scene) => scene.find('one').dispose(),
      /<mesh id="one".*/,
      '<mesh id="two" geometry="g" positions="0 0 0 1 0 0 0 1 0" normals="0 0 1 0 0 1 0 0 1"/>',
    ],
  ];
  for (const [edit, before, after] of changes) assert.equal(await edited(typed, edit), typed.replace(before, after));
});

test('a node that moves takes its comments and unknown names along, and comments outlive their nodes', async () => {
  const text =
    '<scene>\r\n   <!-- A -->\r\n   <cube id="a" x="1"> <!-- in -->\r\n      <cone/>\r\n   </cube> <!-- after -->\r\n   <group id="b"/>\r\n</scene>';
  assert.equal(
    await edited(text, (scene) => scene.find('b').addObject(scene.find('a'))),
    '<scene>\r\n   <group id="b">\r\n      <!-- A -->\r\n      <cube id="a" x="1"> <!-- in -->\r\n         <cone/>\r\n      </cube> <!-- after -->\r\n   </group>\r\n</scene>',
  );
  assert.equal(
    await edited(text, (scene) => scene.find('a').dispose()),
    '<scene>\r\n   <!-- A -->\r\n   <!-- after -->\r\n   <group id="b"/>\r\n</scene>',
  );
});

test('edits inside a model are overrides, which change that model alone', async () => {
  const text = '<scene>\n  <model id="a" src="parts/sq.obj"/>\n  <model id="b" src="rig.glb"/>\n</scene>';
  const written = await edited(text, (scene) => {
    scene.find('square').material.shininess = 99;
    scene.find('square').texture.tiling = 2;
    scene.find('twin').dispose();
    scene.find('tip').setScale(2, 2, 2).addObject(new Cube());
  });
  assert.equal(
    written,
    `<scene>
  <model id="a" src="parts/sq.obj">
    <override part="square">
      <material shininess="99"/>
      <texture tiling="2"/>
    </override>
    <override part="twin" removed="true"/>
  </model>
  <model id="b" src="rig.glb">
    <override part="tip" scale="2">
      <cube/>
    </override>
  </model>
</scene>`,
  );
  const beside = await read(written.replace('</scene>', '<model id="c" src="parts/sq.obj"/></scene>'));
  assert.equal(beside.find('c').find('square').material.shininess, 10);
  assert.match(messagesOf(await read(typed)), /line 20: The model has no part "gone".*"square", "twin"/);
});

test('a scene made in code, with every kind of node, reads back the same and fits the schema', async () => {
  const scene = sceneOfEveryKind();
  const written = write(scene);
  await assertSameScene(await read(written), scene);
  assert.equal(write(await read(written)), written);
  assert.deepEqual([await schemaErrors([written]), messagesOf(scene)], [[], '']);
  assert.equal(written.match(/positions=/g).length, 5);
  assert.equal((await schemaErrors(['<scene><cube position="1 2" radius="1"/><light type="sun"/></scene>'])).length, 3);
});

test('every sample reads back the same from XML and from an archive, and fits the schema', async () => {
  const texts = [];
  for (const name of readdirSync(join(root, 'scenes')).filter((each) => each.endsWith('.xml'))) {
    const path = join(root, 'scenes', name);
    const scene = await loadScene(path);
    const written = write(scene);
    if (readFileSync(path, 'utf8').includes('<scene version')) assert.equal(written, readFileSync(path, 'utf8'));
    await assertSameScene(await new XMLReader().parseText(written, path), scene, name);
    await assertSameScene(await read(write(scene, { baseUrl: folder })), scene, name);
    const archive = await writeArchive(scene, { onWarning: assert.fail });
    await assertSameScene(await loadScene(join(folderWith({ 'a.fwgl': archive }), 'a.fwgl')), scene, name);
    texts.push(written);
  }
  assert.deepEqual(await schemaErrors(texts), []);
});

test('after seeded random edits, what is written reads back the same, and is then written the same', async () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pick = (list) => list[below(list.length)];
  const triple = () => [below(5) - 2, below(3) * 45, below(7) / 2];
  const shapeOr = (node, edit) => node instanceof GraphicObject && edit();
  const edits = [
    (node) => node.setPosition(...triple()),
    (node) => node.setRotation(...triple()),
    (node) => node.rotate(10, 20, 0),
    (node) => node.lookAt([7, 8, 9]),
    (node) => node.setMatrix([1, 0, 0, 0, below(2), 1, 0, 0, 0, 0, 2, 0, ...triple(), 1]),
    (node) => Object.assign(node, { id: pick(['', 'eye', 'twin', 'x']), visible: below(3) > 0 }),
    (node) => node.addObject(pick(makers)()),
    (node, other) => other.addObject(node.clone()),
    (node, other) =>
      node !== other && !nodesOf(node).includes(other) && node.parentNode !== other && other.addObject(node),
    (node) => node.objects.length < 3 && node.dispose(),
    (node, other) =>
      shapeOr(node, () => Object.assign(node, { material: other.material ?? null, texture: other.texture ?? null })),
    (node) =>
      shapeOr(node, () =>
        Object.assign(node, { material: new Material({ opacity: 0.5 }), texture: new Texture(join(folder, 'q.png')) }),
      ),
    (node) => node.material && Object.assign(node.material, { shininess: below(9), specular: pick([null, 'red']) }),
    (node) =>
      node.texture && Object.assign(node.texture, { [pick(['wrap', 'wrapU', 'wrapV'])]: pick(['repeat', 'mirror']) }),
    (_, __, scene) =>
      Object.assign(
        nodesOf(scene).find((node) => node instanceof Light) ?? {},
        pick([{ type: pick(['point', 'spot']) }, { target: pick([null, [1, 1, 1]]) }]),
      ),
    (_, __, scene) => {
      const camera = pick([...nodesOf(scene).filter((node) => node instanceof Camera), scene.addCamera(new Camera())]);
      scene.activeCamera = Object.assign(camera, { target: pick([null, [0, 0, 0], [1, 2, 3]]) });
    },
  ];
  for (let round = 0; round < Number(process.env.FWGL_EDIT_ROUNDS ?? 40); round++) {
    let text = typed;
    for (let generation = 0; generation < 2; generation++) {
      const scene = await read(text);
      for (let i = 0; i < 8; i++) pick(edits)(pick(nodesOf(scene)), pick(nodesOf(scene)), scene);
      text = write(scene);
      const again = await read(text);
      await assertSameScene(again, scene, `${text}\nround ${round}`, true);
      assert.equal(write(again), text);
      for (const each of [scene, again]) each.dispose();
    }
  }
});

test('addresses start from where the file is going, and its declaration says UTF-8', async () => {
  mkdirSync(join(folder, 'a b'));
  writeFileSync(
    join(folder, 'a b/old.xml'),
    '<?xml version="1.0" encoding="ISO-8859-1"?><scene><cube id="é" texture="../q.png"/></scene>',
    'latin1',
  );
  const scene = await loadScene(join(folder, 'a b/old.xml'));
  scene.addObject(await loadModel(join(folder, 'parts/sq.obj')));
  assert.equal(
    write(scene, { baseUrl: join(folder, 'parts/new.xml') }),
    '<?xml version="1.0" encoding="UTF-8"?><scene><cube id="é" texture="../q.png"/><model src="sq.obj"/></scene>',
  );
});

test('an empty address stays empty in a scene that is saved to another folder', async () => {
  const text =
    '<scene><cube><clip name="walk"><track property="position" times="0 1" values="0 0 0; 1 0 0"/></clip><play clip="walk" action=""/></cube></scene>';
  const folder = folderWith({ 'a/s.xml': text });
  const scene = await loadScene(join(folder, 'a/s.xml'));
  assert.match(write(scene, { baseUrl: join(folder, 'b/s.xml') }), /action=""/);
});

test('a model with no file is written inline, and what could not be read back is refused', async () => {
  const scene = new Scene();
  scene.addObject(await loadModel(new File([riggedGltf().glb()], 'dropped.glb')));
  await scene.ready();
  const again = await read(write(scene));
  assert.deepEqual([again.measure().area, (await again.find('body').texture.ready()).width], [4, 2]);
  assert.equal((await again.find('body').material.normalMap.ready()).width, 2);
  assert.deepEqual([again.objects[0].animations, messagesOf(scene)], [[{ name: 'wave', duration: 2 }], '']);

  const deep = new Scene();
  let last = deep;
  for (let depth = 0; depth < 495; depth++)
    last = last.addObject(depth < 494 ? new SceneNode() : new Cube({ material: new Material() }));
  assert.equal((await read(write(deep))).measure().nodes, 495);
  last.addObject(new SceneNode());
  assert.throws(() => write(deep), fwglError('LIMIT_EXCEEDED', /\.fwgl archive/));
  assert.throws(() => write(last), fwglError('INVALID_ARGUMENT', /a Scene/));
});
