// Whatever names a node follows it through renaming, cloning, deleting and saving.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  loadScene,
  Material,
  renderPixels,
  Scene,
  SceneNode,
  Texture,
  writeArchive,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { Emitter } from 'fwgl/effects';
import { Behaviour, init as initGame, Vision } from 'fwgl/game';
import { NavMesh } from 'fwgl/navigation';
import { Body, Hinge, init as initPhysics } from 'fwgl/physics';
import { readSchema } from '../../scripts/lib/schema/read.mjs';
import { assertClose, folderWith } from '../support/expect.js';
import { hingedGate } from '../support/hinged-gate.js';
import { play } from '../support/physics.js';
import { messagesOf, nodesOf } from '../support/same-scene.js';

await Promise.all([initPhysics(), initGame()]);

function kept(t, scene) {
  scene.on('warning', () => {});
  t.after(() => scene.dispose());
  return scene;
}

const read = async (t, text, files = {}) =>
  kept(t, await loadScene(join(folderWith({ ...files, 'scene.xml': text }), 'scene.xml')));
const textOf = (scene) => new XMLWriter().write(scene);
const placeOf = (node) => node.worldMatrix.slice(12, 15);

/** Runs `check` on the scene as both formats read it back, and then on the scene itself. `at` gives a node's counterpart. */
async function everywhere(t, scene, check, files = {}) {
  const folder = folderWith({ ...files, 'a.fwgl': await writeArchive(scene) });
  const text = textOf(scene);
  const copies = [
    await new XMLReader().parseText(text, join(folder, 'a.xml')),
    await loadScene(join(folder, 'a.fwgl')),
  ].map((copy) => kept(t, copy));
  assert.equal(textOf(copies[0]), text);
  const nodes = nodesOf(scene);
  for (const each of [...copies, scene]) await check(each, (node) => nodesOf(each)[nodes.indexOf(node)]);
}

/** The nodes whose attributes name this one. */
const ownersOf = (node) => node.findReferences().map(({ owner }) => owner);
const assertSameNodes = (found, wanted) =>
  assert.ok(
    found.length === wanted.length && found.every((node, i) => node === wanted[i]),
    `${found.map((n) => n.id)}`,
  );

/** Ids that tell the node, that another node has too, that no list can hold, and none. */
const awkwardIds = ['new', 'twin', 'a b; c, "d"', '#2', ''];

const slide = (target) =>
  `<clip name="slide"><track target="${target}" property="position" times="0 1" values="0 0 0; 4 0 0"/></clip>`;

test('the gate still holds its door after its post is renamed, and a copy hangs on its own post', async (t) => {
  const scene = await read(t, hingedGate);
  scene.find('post').id = 'pillar';
  scene.find('cctv').id = 'watcher';
  assert.equal(textOf(scene), hingedGate.replaceAll('"post"', '"pillar"').replaceAll('cctv', 'watcher'));
  assert.equal(Hinge.of(scene.find('door')).to, 'pillar');

  const copy = scene.addObject(scene.find('gate').clone()).translate(0, 0, 5);
  copy.find('pillar').id = 'pillar2';
  const [door, secondDoor] = [scene.find('door'), copy.find('door')];
  await everywhere(t, scene, (each, at) => {
    assertSameNodes(ownersOf(each.find('pillar2')), [at(secondDoor)]);
    play(each, 1);
    assertClose([...placeOf(at(door)), ...placeOf(at(secondDoor))], [2.2, 2, 0, 2.2, 2, 5], 0.05);
    assert.equal(messagesOf(each), '');
  });
});

for (const id of awkwardIds) {
  test(`a track, a mask and a bone follow a node that is renamed to "${id}"`, async (t) => {
    const scene = await read(
      t,
      `<scene><group id="rig"><cube id="twin"/><cube id="arm"/><cube id="leg"/>
        <clip name="both">
          <track target="arm" property="position" times="0 1" values="0 0 0; 4 0 0"/>
          <track target="leg" property="position" times="0 1" values="0 0 0; 4 0 0"/>
        </clip>
        <play clip="both" mask="twin; arm"/><emitter bone="arm" rate="0" speed="0"/>
      </group></scene>`,
    );
    const [twin, arm, leg] = scene.find('rig').objects;
    arm.id = id;
    const clone = scene.addObject(scene.find('rig').clone());
    await everywhere(t, scene, (each, at) => {
      each.update(0.25);
      assertClose(
        [twin, arm, leg, ...clone.objects].map((node) => at(node).position.x),
        [0, 1, 0, 0, 1, 0],
      );
      const emitter = Emitter.of(each.find('rig'));
      emitter.emit(1);
      assertClose(emitter.positions(), [1, 0, 0]);
      assert.equal(messagesOf(each), '');
    });
  });

  test(`a reach and an action follow nodes that are renamed to "${id}"`, async (t) => {
    const files = {
      'nod.xml': `<action action_name="nod" speed="1" cycle="false"><joint_movement joint_name="neck" duration="1">
        <interpolation type="linear"/><dof_movement dofID="FLEX" initialTime="0" finalTime="1" finalPosition="1"/>
      </joint_movement></action>`,
    };
    const scene = await read(
      t,
      `<scene><joint id="twin"><dof/>
        <joint id="elbow"><dof/><group position="1 0 0"><reach target="ball" from="elbow"/></group></joint>
      </joint><sphere id="ball" position="0 1 0"/><joint id="neck"><dof min="0" max="40"/></joint>
      <play action="nod.xml"/></scene>`,
      files,
    );
    const [twin, elbow, ball, neck] = ['twin', 'elbow', 'ball', 'neck'].map((each) => scene.find(each));
    for (const node of [elbow, ball, neck]) node.id = id;
    const check = (each, at) => {
      at(ball).position = [-1, 1, 0];
      each.update(1);
      assertClose(
        [twin, elbow, neck].map((joint) => at(joint).angles[0]),
        [0, 135, 40],
        0.1,
      );
      assert.equal(messagesOf(each), '');
    };
    await everywhere(t, scene, check, files);
  });

  test(`a hinge, a vision, a navmesh and a behaviour follow a node that is renamed to "${id}"`, async (t) => {
    Behaviour.register('aim', { tint: '', at: null }, (_, parameters) => parameters);
    const scene = await read(
      t,
      `<scene><navmesh ignore="post"/><plane size="20" position="0 -1 0"/>
        <cube id="twin" position="-3 0 5"><body type="static"/></cube>
        <cube id="post" position="3 0 5" size="2 4 2"><body type="static"/></cube>
        <cube id="door" position="6 9 5"><body/><hinge to="post"/></cube>
        <group id="guard"><vision targets="post" aim="any" angle="170"/>
          <behaviour name="aim" parameters="tint: #f00; at: #post"/></group>
      </scene>`,
    );
    const post = scene.find('post');
    post.id = id;
    await everywhere(t, scene, (each, at) => {
      const guard = each.find('guard');
      play(each, 0.5);
      assertSameNodes(Vision.of(guard).seen, [at(post)]);
      assertSameNodes([Behaviour.of(guard).instance.at], [at(post)]);
      assert.equal(Behaviour.of(guard).instance.tint, '#f00');
      assertClose(placeOf(each.find('door')), [6, 9, 5], 0.05);
      assert.ok(ownersOf(at(post)).includes(each.find('door')));
      NavMesh.of(each).bake();
      assertClose(NavMesh.of(each).nearest([3, -1, 5]), [3, -1, 5], 0.2);
      assert.equal(messagesOf(each), '');
    });
  });
}

test('every attribute that a system marks as a reference is one to the engine', async (t) => {
  const marked = Object.entries((await readSchema()).systemComponents).flatMap(([element, { attributes, on }]) =>
    Object.keys(attributes)
      .filter((name) => attributes[name].type === 'reference')
      .map((name) => ({ element, name, on })),
  );
  assert.ok(marked.length >= 7);
  for (const { element, name, on } of marked) {
    const tag = element === 'behaviour' ? '<behaviour name="x" parameters="at: #old"/>' : `<${element} ${name}="old"/>`;
    const [outer, inner] = on === 'scene' ? [tag, ''] : ['', tag];
    const text = `<scene>${outer}<group>${inner}<cube id="old"/></group></scene>`;
    const scene = await read(t, text);
    scene.find('old').id = 'new';
    assert.equal(textOf(scene), text.replaceAll('old', 'new'));
  }
});

test('references that were made in code follow a rename that comes straight after', (t) => {
  const scene = kept(t, new Scene());
  const [post, door] = ['post', 'door'].map((id) => scene.addObject(new Cube({ id })));
  const hinge = new Hinge(door, { to: 'post' });
  const vision = new Vision(door, { targets: ['post'] });
  scene.addClip({ name: 'c', tracks: [{ target: 'post', property: 'visible', times: [0], values: [true] }] });
  post.id = 'pillar';
  hinge.friction = 2;
  assert.deepEqual([hinge.to, vision.targets], ['pillar', ['pillar']]);
  assert.doesNotMatch(textOf(scene), /post/);

  // Setting it again looks afresh, though the text is the one that it first had.
  const other = scene.addObject(new Cube({ id: 'post' }));
  hinge.to = 'post';
  assertSameNodes(ownersOf(other), [door]);
});

test('an id in a list stands for every node that has it, and one that is renamed stays in the list', async (t) => {
  const scene = await read(t, '<scene><group><vision targets="foe"/></group><cube id="foe"/><cube id="foe"/></scene>');
  const [guard, first, second] = scene.objects;
  const vision = Vision.of(guard);
  first.id = 'boss';
  assert.deepEqual(vision.targets, ['foe', 'boss']);
  second.id = 'boss';
  assert.deepEqual(vision.targets, ['boss']);
  first.dispose();
  assert.equal(messagesOf(scene), '');
  second.dispose();
  assert.match(messagesOf(scene), /"boss", is still named by <vision targets> of a group with no id/);
  const late = scene.addObject(new Cube({ id: 'boss', position: [0, 1, 5] }));
  play(scene, 0.1);
  assertSameNodes(vision.seen, [late]);
});

test("a clone's hinge keeps a post outside it, unless it is put beside another of that id", async (t) => {
  const scene = await read(t, hingedGate);
  const [gate, post, door] = ['gate', 'post', 'door'].map((id) => scene.find(id));
  const second = scene.addObject(gate.clone());
  const [beside, elsewhere] = [gate, second].map((parent) => parent.addObject(door.clone()));
  post.id = 'pillar';
  assertSameNodes(ownersOf(post), [door, beside]);
  assert.ok(ownersOf(second.find('post')).includes(elsewhere));
});

test('a track goes on moving a node that has left the node with the clip', async (t) => {
  const scene = await read(t, `<scene><group><cube id="arm"/>${slide('arm')}<play/></group></scene>`);
  scene.addObject(scene.find('arm'));
  await everywhere(t, scene, (each) => {
    each.update(0.5);
    assertClose(each.find('arm').position, [2, 0, 0]);
  });
});

test('deleting a named node is a warning, and no namesake takes its place, though a new node may', async (t) => {
  const scene = await read(t, hingedGate);
  const [gate, door] = ['gate', 'door'].map((id) => scene.find(id));
  scene.addObject(gate.clone()).dispose();
  assert.equal(messagesOf(scene), '');
  const second = scene.addObject(gate.clone()).translate(0, 0, 5);
  gate.find('post').dispose();
  assert.equal(messagesOf(scene), 'The deleted node, "post", is still named by <hinge to> of "door".');
  assert.equal(scene.warnings[0].code, 'UNKNOWN_NAME');
  await everywhere(t, scene, (each, at) => {
    assertSameNodes(ownersOf(each.find('post')), [at(second.find('door'))]);
  });

  const post = new Body(gate.addObject(new Cube({ id: 'post' }))).node;
  assertSameNodes(ownersOf(post), [door]);
  scene.find('cctv').dispose();
  assert.match(messagesOf(scene), /"cctv", is still named by <texture src> of "screen"/);
});

test('no later deletion, rename or clone hands a hinge to a namesake of its deleted post', async (t) => {
  const posts = '<cube id="post"><body/></cube>'.repeat(4);
  const scene = await read(t, `<scene><group><cube><body/><hinge to="post"/></cube>${posts}</group></scene>`);
  const [group] = scene.objects;
  const [door, first, second, third] = group.objects;
  first.dispose();
  second.dispose();
  third.id = 'other';
  const [copy] = scene.addObject(group.clone()).objects;
  assert.deepEqual([Hinge.of(door).to, Hinge.of(copy).to], ['post#0', 'post#0']);
});

test('a clip and a mask that have lost a node go on moving the others, for as long as before', async (t) => {
  const scene = kept(t, new Scene());
  const rig = scene.addObject(new SceneNode('rig'));
  const [arm, leg] = ['arm', 'leg'].map((id) => rig.addObject(new Cube({ id })));
  const track = (target, end) => ({ target, property: 'position', times: [0, end], values: [0, 0, 0, 4, 0, 0] });
  rig.addClip({ name: 'kick', tracks: [track('arm', 2), track('leg', 1)] });
  rig.setController({ layers: [{ name: 'all', mask: ['arm', 'leg'], states: [{ name: 'kick' }] }] });
  arm.dispose();
  const clone = scene.addObject(rig.clone());
  await everywhere(t, scene, (each, at) => {
    each.update(0.25);
    assertClose([at(leg).position.x, at(clone).objects[0].position.x, at(rig).animations[0].duration], [1, 1, 2]);
  });
});

test("a layer's mask follows a renamed bone, also when it is given after the layer's states", (t) => {
  const scene = kept(t, new Scene());
  const arm = scene.addObject(new Cube({ id: 'arm' }));
  scene.setController({ layers: [{ states: [{ name: 'idle', clip: null }], mask: 'arm' }] });
  arm.id = 'limb';
  assert.match(textOf(scene), /<layer mask="limb">/);
});

test('saving says when a named node is not in the file', async (t) => {
  const scene = await read(t, hingedGate);
  scene.find('gate').removeObject(scene.find('post'));
  assert.match(textOf(scene), /<hinge to="post"/);
  assert.match(messagesOf(scene), /<hinge to> of "door" names "post", which is outside/);
});

for (const id of awkwardIds) {
  test(`a texture keeps its camera when that is renamed to "${id}"`, async (t) => {
    const scene = await read(
      t,
      `<scene><texture id="feed" src="camera:cctv" resolution="8"/><material id="m" emissiveMap="camera:cctv"/>
        <camera id="twin"/><camera id="cctv"/><cube texture="camera:cctv"/><cube texture="#feed"/><cube material="m"/>
      </scene>`,
    );
    const camera = scene.find('cctv');
    scene.addObject(new Cube({ texture: new Texture(camera) }));
    camera.id = id;
    await everywhere(t, scene, (each, at) => {
      assertSameNodes(ownersOf(at(camera)), each.objects.slice(2));
      assert.equal(messagesOf(each), '');
    });
  });
}

test('a screen goes on showing its camera when another takes the id, and a clone shows its own', async (t) => {
  const scene = await read(
    t,
    `<scene><camera position="0 0 4"/><group id="room">
      <group id="booth"><camera id="cctv" position="0 50 3" target="0 50 0"/>
        <cube id="screen" texture="camera:cctv"><material model="unlit"/></cube></group></group>
      <cube position="0 50 0" color="red" size="4"><material model="unlit"/></cube>
      <cube position="20 50 0" color="blue" size="4"><material model="unlit"/></cube>
    </scene>`,
  );
  const [room, booth] = [scene.find('room'), scene.find('booth')];
  const copy = room.addObject(booth.clone()).translate(20, 0, 0);
  room.addObject(booth);
  const colorAt = async (each, x) => {
    each.activeCamera.setPosition(x, 0, 4).lookAt(x, 0, 0);
    const { data } = await renderPixels(each, { width: 1, height: 1 });
    return [...data.subarray(0, 3)];
  };
  assert.notEqual(copy.find('screen').texture, booth.find('screen').texture);
  await everywhere(t, scene, async (each) => {
    assert.deepEqual(await colorAt(each, 0), [255, 0, 0]);
    assert.deepEqual(await colorAt(each, 20), [0, 0, 255]);
  });
});

test("a clone whose material shows its camera gets a material of its own, and shares the others'", (t) => {
  const booth = kept(t, new Scene()).addObject(new SceneNode());
  const camera = booth.addObject(new Camera());
  booth.addObject(new Cube({ material: new Material({ emissiveMap: new Texture(camera), roughness: 0.25 }) }));
  booth.addObject(new Cube({ material: new Material() }));
  const [own, screen, wall] = booth.clone().objects;
  assertSameNodes(ownersOf(own), [screen]);
  assert.deepEqual([screen.material.roughness, wall.material === booth.objects[2].material], [0.25, true]);
});

const parts = {
  'parts/gate.xml': `<scene>
    <camera id="cctv"/><cube id="screen" texture="camera:cctv"/><cube id="monitor" texture="camera:outer"/>
    <cube id="post"><body type="static"/><sound src="creak.wav"/></cube>
    <cube id="door"><body/><hinge to="post"/><hinge to="wall" max="90"/></cube>
    <cube id="flag"/>${slide('flag')}<controller><state name="slide"/></controller>
  </scene>`,
};
const twoGates = `<scene>
  <camera id="outer"/><cube id="wall"><body type="static"/></cube>
  <include id="a" src="parts/gate.xml"/>
  <include id="b" src="parts/gate.xml"/>
</scene>`;

test("an included scene's references follow its parts, with no word of them in the file", async (t) => {
  const scene = await read(t, twoGates, parts);
  assert.equal(textOf(scene), twoGates);
  const b = scene.find('b');
  const [cctv, screen, , post, door, flag] = b.objects;
  for (const node of [cctv, post, flag]) node.id += '2';
  assert.doesNotMatch(textOf(scene), /hinge|clip|texture|without/);
  const check = (each, at) => {
    assertSameNodes([cctv, post].map(at).flatMap(ownersOf), [screen, door].map(at));
    each.update(0.01);
    assertClose(at(flag).position.x, 0.04);
  };
  await everywhere(t, scene, check, parts);
});

test("an included scene's references follow nodes outside it, and parts that leave it", async (t) => {
  const scene = await read(t, twoGates, parts);
  const [outer, wall, a, b] = scene.objects;
  const flag = scene.addObject(b.find('flag'));
  outer.id = 'outer2';
  wall.id = 'wall2';
  const check = (each, at) => {
    const inBoth = (id) => [a, b].map((gate) => at(gate.find(id)));
    assertSameNodes(ownersOf(at(outer)), inBoth('monitor'));
    assert.deepEqual(
      inBoth('door').map((door) => Hinge.allIn(door).map(({ to, max }) => `${to} ${max}`)),
      new Array(2).fill(['post 180', 'wall2 90']),
    );
    each.update(0.01);
    assertClose(at(flag).position.x, 0.04);
  };
  await everywhere(t, scene, check, parts);
});

test('what is taken from an included scene stays away, and what is changed there is not doubled', async (t) => {
  const scene = await read(t, twoGates, parts);
  const [, , a, b] = scene.objects;
  Body.of(a.find('post')).dispose();
  Hinge.allIn(a)[1].dispose();
  a.setController(null);
  Hinge.allIn(b)[0].max = 45;
  Body.of(b.find('door')).mass = 3;
  b.find('post').components[1].volume = 0.5;
  const clone = scene.addObject(a.clone());
  const text = textOf(scene);
  for (const wanted of [/id="a" [^>]*without="controller"/, /part="door" without="hinge#2"/, /src="parts\/creak.wav"/])
    assert.match(text, wanted);
  const check = (_, at) => {
    const summaryOf = (gate) => ({
      post: at(gate.find('post')).components.map(({ elementName }) => elementName),
      hinges: Hinge.allIn(at(gate))
        .map(({ max }) => max)
        .sort(),
      mass: Body.of(at(gate.find('door'))).mass,
      isControlled: at(gate).controller !== null,
    });
    const emptied = { post: ['sound'], hinges: [180], mass: 1, isControlled: false };
    const changed = { post: ['body', 'sound'], hinges: [45, 90], mass: 3, isControlled: true };
    assert.deepEqual([a, clone, b].map(summaryOf), [emptied, emptied, changed]);
  };
  await everywhere(t, scene, check, parts);
});

test('"without" warns of what the model does not have', async (t) => {
  const scene = await read(t, '<scene><include src="parts/gate.xml" without="body"/></scene>', parts);
  assert.match(messagesOf(scene), /line 1: The model's file has no "body" there/);
});

test('after many named nodes are deleted, no reference finds one of them or a node in its slot', (t) => {
  const scene = kept(t, new Scene());
  const links = Array.from({ length: 60 }, (_, i) => scene.addObject(new Cube({ id: `link${i}` })));
  const hinges = links.map((_, i) => new Hinge(scene.addObject(new Cube()), { to: `link${i}` }));
  for (const link of links.slice(0, 50)) link.dispose();
  const replacement = new Cube({ id: 'link49' });
  assert.deepEqual(
    hinges.map(({ to }) => to),
    hinges.map((_, i) => `link${i}`),
  );
  assert.deepEqual([replacement.findReferences().length, links[50].findReferences().length], [0, 1]);
  assert.equal(scene.addObject(replacement).findReferences()[0].owner, hinges[49].node);
});
