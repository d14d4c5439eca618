// COLLADA that Assimp refuses or misreads unless it is repaired first.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene, Mesh } from 'fwgl';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { quartersPng, squareX } from '../support/files.js';
import { messagesOf } from '../support/same-scene.js';

await init();

function source(id, values, ...params) {
  const [array, type] = typeof values[0] === 'string' ? ['Name_array', 'name'] : ['float_array', 'float'];
  return `<source id="${id}"><${array} id="${id}-array" count="${values.length}">${values.join(' ')}</${array}>
    <technique_common><accessor source="#${id}-array" count="${values.length / params.length}" stride="${params.length}">
    ${params.map((name) => `<param name="${name}" type="${type}"/>`).join('')}</accessor></technique_common></source>`;
}

const vertexInput = '<input semantic="VERTEX" source="#vertices" offset="0"/>';
const triangles = `<triangles count="1" material="m">${vertexInput}<p>0 1 2</p></triangles>`;

function geometry(primitives = triangles, positions = [0, 0, 0, 2, 0, 0, 0, 3, 0]) {
  return `<library_geometries><geometry id="shape"><mesh>${source('positions', positions, 'X', 'Y', 'Z')}
    <vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices>${primitives}</mesh></geometry></library_geometries>`;
}

const binding =
  '<bind_material><technique_common><instance_material symbol="m" target="#paint"/></technique_common></bind_material>';
const shape = `<instance_geometry url="#shape">${binding}</instance_geometry>`;
const node = (id, content = shape) => `<node id="${id}"><translate sid="at">0 0 0</translate>${content}</node>`;

function material(shading, parameters = '') {
  return `<library_effects><effect id="effect"><profile_COMMON>${parameters}<technique sid="t"><phong>${shading}</phong></technique>
    </profile_COMMON></effect></library_effects>
    <library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>`;
}

function collada(libraries, nodes = node('a')) {
  return `<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">${libraries}
    <library_visual_scenes><visual_scene id="scene">${nodes}</visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;
}

/** Moves a node along X and Y, from 0 to `distance`. */
function animation(id, target, seconds, distance, name = '') {
  const channel = (axis) => `<sampler id="${id}-${axis}"><input semantic="INPUT" source="#${id}-times"/>
    <input semantic="OUTPUT" source="#${id}-values"/></sampler><channel source="#${id}-${axis}" target="${target}/at.${axis}"/>`;
  return `<animation id="${id}" ${name && `name="${name}"`}>${source(`${id}-times`, [0, seconds], 'TIME')}
    ${source(`${id}-values`, [0, distance], 'X')}${channel('X')}${channel('Y')}</animation>`;
}
const animations = (...list) => `<library_animations>${list.join('')}</library_animations>`;

const open = (text) => loadScene(Buffer.from(text));

function playFor(scene, clip, seconds) {
  scene.objects[0].play(clip);
  scene.update(seconds);
  return ['a', 'b'].map((id) => scene.find(id).position.x);
}

test('space and comments around values, short colours and other encodings make no difference', async () => {
  const text = collada(
    `<asset><unit meter="0.5"/><up_axis>\n Z_UP\n</up_axis></asset>${geometry(triangles.replace('0 1', '0 <!-- first --> 1'))}
     ${material('<diffuse><color>  1 0.5 0 </color></diffuse>')}`,
  );
  for (const file of [text, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    const scene = await open(file);
    assertClose(
      [scene.measure().area, ...scene.bounds().min, ...scene.find('a').color.toArray()],
      [0.75, 0, 0, -1.5, 1, 0.5, 0],
    );
    assert.equal(messagesOf(scene), '');
  }
});

test('meshes may have extras, several lists of triangles and holes, and the scene may be unnamed', async () => {
  const extra = '<extra><technique profile="x"><flag/></technique></extra>';
  const primitives = `<triangles count="2">${vertexInput}<p>0 1 2</p><p>2 1 0</p>${extra}</triangles>
    <polygons count="1">${vertexInput.replace('#vertices', '#positions')}<ph><p>0 1 2</p><h>0 1 2</h></ph></polygons>`;
  const text = collada(
    geometry(primitives).replace('</vertices>', `${extra}$&`),
    node('a', `${shape}<instance_geometry url="b.dae#c"/>`),
  );
  const scene = await open(text.replace(/<scene>.*<\/scene>/, ''));
  assertClose(scene.measure().area, 9);
  assert.match(messagesOf(scene), /holes in its polygons[\s\S]*from other files/);
});

test('version 1.5 has its textures, and their coordinates may have three numbers', async () => {
  const uvs = source('uvs', [0, 0, 0, 1, 0, 0, 0, 1, 0], 'S', 'T', 'P');
  const mapped = uvs + triangles.replace('<p>', '<input semantic="TEXCOORD" source="#uvs" offset="0" set="0"/>$&');
  const text = collada(
    `<library_images><image id="picture"><init_from><ref>q.png</ref></init_from></image></library_images>${geometry(mapped)}
     ${material('<diffuse><texture texture="s" texcoord="uv"/></diffuse>', '<newparam sid="s"><sampler2D><instance_image url="#picture"/></sampler2D></newparam>')}`,
  ).replace('1.4.1', '1.5.0');
  const scene = await loadScene(join(folderWith({ 'a.dae': text, 'q.png': quartersPng }), 'a.dae'));
  await scene.ready();
  assert.deepEqual([scene.find('a').texture.width, messagesOf(scene)], [2, '']);
  assertClose(scene.raycast([1, 0.75, 1], [0, 0, -1]).uv, [0.5, 0.25]);
});

test('a mesh with morph targets shows its base shape, with a warning', async () => {
  const morph =
    '<library_controllers><controller id="morph"><morph source="#shape"><targets/></morph></controller></library_controllers>';
  const [unused, used] = await Promise.all(
    [shape, '<instance_controller url="#morph"/>'].map((content) =>
      open(collada(geometry() + morph, node('a', content))),
    ),
  );
  assert.deepEqual([unused.measure().area, used.measure().area, messagesOf(unused)], [3, 3, '']);
  assert.match(messagesOf(used), /without its morph targets/);
});

test('animations that Assimp cannot tell apart become one clip, and others keep the names that it gives', async () => {
  const withNames = (first, second) =>
    open(
      collada(
        geometry() + animations(animation('one', 'a', 1, 4, first), animation('two', 'b', 2, 4, second)),
        node('a') + node('b'),
      ),
    );
  const scene = await withNames();
  assert.deepEqual([scene.objects[0].animations, messagesOf(scene)], [[{ name: 'animation', duration: 2 }], '']);
  assertClose(playFor(scene, 'animation', 0.5), [2, 1]);
  assert.deepEqual(
    (await withNames('slide', 'lift')).objects[0].animations.map(({ name }) => name),
    ['slide_slide', 'slide_lift'],
  );
});

test("a file's clips have their own names and animations", async () => {
  const clip = (name, id) => `<animation_clip name="${name}"><instance_animation url="#${id}"/></animation_clip>`;
  const clips = `<library_animation_clips>${clip('a', 'one')}${clip('café', 'two')}</library_animation_clips>`;
  const scene = await open(
    collada(
      geometry() + clips + animations(animation('one', 'a', 1, 4), animation('two', 'b', 2, 4)),
      node('a') + node('b'),
    ),
  );
  assert.deepEqual(
    scene.objects[0].animations.map(({ name }) => name),
    ['a', 'café'],
  );
  assertClose(playFor(scene, 'café', 0.5), [0, 1]);
});

test('survey coordinates keep their shape, in vertices and in nodes', async () => {
  const far = [500000.1, 5000000.1, 0, 500000.3, 5000000.1, 0, 500000.1, 5000000.4, 0];
  const moved = collada(
    geometry(triangles, [0, 0, 0, 0.2, 0, 0, 0, 0.3, 0]),
    node('a').replace('0 0 0', '500000.1 5000000.1 0'),
  );
  for (const text of [collada(geometry(triangles, far)), moved]) {
    const scene = await open(text);
    assertClose([scene.measure().area, ...scene.bounds().min], [0.03, 500000.1, 5000000.1, 0], 1e-5);
    assert.equal(messagesOf(scene), '');
  }
});

test('a building in millimetres is not taken for a survey, so its parts stay as overrides name them', async () => {
  const millimetres = '<asset><unit meter="0.001"/></asset>';
  const far = collada(millimetres + geometry(triangles, [70000.3, 0, 0, 70900.3, 0, 0, 70000.3, 2000, 0]));
  const moved = collada(
    millimetres + geometry(triangles, [0, 0, 0, 900, 0, 0, 0, 2000, 0]),
    node('a').replace('0 0 0', '70000.3 0 0'),
  );
  for (const text of [far, moved]) {
    const scene = await open(text);
    assert.deepEqual([scene.find('a') instanceof Mesh, messagesOf(scene)], [true, '']);
    assertClose([scene.measure().area, scene.bounds().min[0]], [0.9, 70.0003], 1e-4);
  }
});

test('a far mesh that cannot be moved is a warning', async () => {
  const far = squareX('q.png').replace(/(-?1);(-?1);0;/g, (_, x, y) => `${5e6 + Number(x)};${y};0;`);
  assert.match(messagesOf(await loadScene(Buffer.from(far), { url: 'far.x' })), /lost precision/);
});

test('a file with nothing to draw says so, and keeps its clips', async () => {
  const scene = await open(collada(animations(animation('one', 'a', 1, 4)), node('a', node('b', ''))));
  assert.match(messagesOf(scene), /nothing to draw, only animation/);
  assertClose([scene.measure().triangles, ...playFor(scene, undefined, 0.5)], [0, 2, 0]);
  assert.match(messagesOf(await open('<COLLADA version="1.4.1"></COLLADA>')), /nothing to draw\./);
});

test('what Assimp leaves out is a warning that names it', async () => {
  const maps = ['specular', 'reflective', 'transparent'].map(
    (name) => `<${name}><texture texture="s" texcoord="uv"/></${name}>`,
  );
  const libraries = geometry() + material(maps.join('')) + animations(animation('one', 'paint', 1, 4));
  const messages = messagesOf(await open(collada(libraries, node('a', `${shape}<instance_light url="#lamp"/>`))));
  for (const words of [
    'lights',
    'specular maps',
    'reflection maps',
    'transparency maps',
    "anything but its nodes' transforms",
  ])
    assert.ok(messages.includes(words), words);
});

test('a file that has been cut short is refused', async () => {
  const text = collada(geometry());
  await assert.rejects(open(text.slice(0, text.indexOf('</triangles>'))), fwglError('INVALID_MODEL', /Assimp/));
});
