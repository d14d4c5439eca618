// The expected values are worked by hand from the 3MF Core, Materials and Production specifications.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { Camera, GraphicObject, init, loadModel, loadScene, renderPixels, writeArchive, writeGlb } from 'fwgl';
import { cornerMesh, meshOf, modelPart, relationships, schemas, squareMesh, threeMf, zipOf } from '../support/3mf.js';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose, fwglError } from '../support/expect.js';
import { png, quartersPng } from '../support/files.js';
import { assertSameScene, messagesOf } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();

const corner = `<object id="1" name="corner">${cornerMesh}</object>`;
const open = (resources, build, otherParts) => loadScene(threeMf(modelPart(resources, build), otherParts));
const boundsOf = (node) => Object.values(node.bounds()).flat();
const meshesIn = (node) => [...(node instanceof GraphicObject ? [node] : []), ...node.objects.flatMap(meshesIn)];
const bytesOf = ({ color }) => [...color.toArray(), color.a].map((channel) => Math.round(channel * 255));

/** The unlit colours at points of `squareMesh`, from -1 to 1. */
async function colorsAt(scene, ...points) {
  await scene.ready();
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 2, position: [0, 0, 5], target: [0, 0, 0] }));
  const { data } = await renderPixels(scene, { width: 42, height: 42 });
  return points.flatMap(([x, y]) => {
    const at = (Math.floor((1 - y) * 21) * 42 + Math.floor((1 + x) * 21)) * 4;
    return [...data.subarray(at, at + 3)];
  });
}
const [lowerRight, upperLeft] = [
  [0.5, -0.5],
  [-0.5, 0.5],
];

test('a model has Y up and flat shading, and keeps its unit unless it is wanted in metres', async () => {
  const scene = await open(corner);
  assertClose([...boundsOf(scene), scene.measure().area], [0, 0, -2, 1, 3, 0, 9]);
  assertClose(scene.raycast([0.1, 9, -0.1], [0, -1, 0]).normal, [6 / 7, 2 / 7, -3 / 7]);
  assert.deepEqual([meshesIn(scene).map(({ id }) => id), messagesOf(scene)], [['corner'], '']);
  const units = { '': 0.001, micron: 1e-6, millimeter: 0.001, centimeter: 0.01, inch: 0.0254, foot: 0.3048, meter: 1 };
  for (const [unit, metres] of Object.entries(units)) {
    const file = threeMf(modelPart(corner, undefined, unit && `unit="${unit}"`));
    const heights = [await loadModel(file), await loadModel(file, { units: 'metres' })].map(
      (each) => boundsOf(each)[4],
    );
    assertClose([heights[0], heights[1] / metres], [3, 3]);
  }
});

test('the root part is found through the relationships, and XML may be written in any way', async () => {
  const model = `\ufeff<!-- <model> --><c:model xmlns:c="${schemas}/core/2015/02" xmlns="urn:other"
    xmlns:k = '${schemas}/material/2015/02' requiredextensions="k">\r
    <c:metadata name="Title"><![CDATA[<c:build>]]></c:metadata>
    <c:resources><object id="1"/><k:colorgroup id="2"><k:color color="#ff8000"></k:color ></k:colorgroup>
    <c:object pindex='0' pid='2' id='1' name="nut &amp; b&#246;lt &gt; >">${cornerMesh.replace(/<(\/?)/g, '<$1c:').replace('x="1"', 'x=" 1,0e0 "')}</c:object>
    </c:resources><c:build><c:item objectid="1"/></c:build></c:model>`;
  const decoy = { '3D/3dmodel.model': modelPart('', '') };
  const scene = await loadScene(
    zipOf({ '_rels/.rels': relationships('./Parts/My%20Nut.xml'), 'parts/my nut.xml': model, ...decoy }),
  );
  const [mesh] = meshesIn(scene);
  assert.deepEqual([mesh.id, bytesOf(mesh), messagesOf(scene)], ['nut & bölt > >', [255, 128, 0, 255], '']);
  assertClose(scene.measure().area, 9);
});

test('a zip may have Zip64 records, as slicers write', async () => {
  const [name, content] = [Buffer.from('3D/3dmodel.model'), Buffer.from(modelPart(corner))];
  const numbers = (size, ...values) =>
    Buffer.concat(values.map((value) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, size)));
  const large = 0xffffffff;
  const common = [numbers(2, 45, 0, 0, 0, 0), numbers(4, crc32(content), large, large), numbers(2, name.length)];
  const local = Buffer.concat([numbers(4, 0x04034b50), ...common, numbers(2, 0), name, content]);
  const extra = Buffer.concat([numbers(2, 0x5455, 2, 0, 1, 24), numbers(8, content.length, content.length, 0)]);
  const rest = [numbers(2, extra.length, 0, 0, 0), numbers(4, 0, large), name, extra];
  const entry = Buffer.concat([numbers(4, 0x02014b50), numbers(2, 45), ...common, ...rest]);
  const end = [
    [
      numbers(4, 0x06064b50),
      numbers(8, 44),
      numbers(2, 45, 45),
      numbers(4, 0, 0),
      numbers(8, 1, 1, entry.length, local.length),
    ],
    [numbers(4, 0x07064b50, 0), numbers(8, local.length + entry.length), numbers(4, 1)],
    [numbers(4, 0x06054b50, 0, large, large, large), numbers(2, 0)],
  ];
  assertClose((await loadModel(Buffer.concat([local, entry, ...end.flat()]))).measure().area, 9);
});

test('items and components apply their transforms, also across parts with other units', async () => {
  const quarterTurn = '0 1 0 -1 0 0 0 0 1';
  const scene = await open(
    `<object id="1" name="pair"><components><component objectid="2" transform="${quarterTurn} 10 0 0"/></components></object>
     <object id="2"><components><component p:path="/3D/Objects/a.model" objectid="1"/></components></object>
     <object id="3">${squareMesh()}</object>`,
    '<item objectid="1" transform="2 0 0 0 1 0 0 0 1 0 0 5"/><item objectid="1" p:path="/3D/Objects/a.model" transform="-1 0 0 0 1 0 0 0 1 0 0 0"/>',
    { '3D/Objects/a.model': modelPart(corner, '<item objectid="1"/>', 'unit="centimeter"') },
  );
  const [turned, mirrored] = meshesIn(scene);
  assertClose([...boundsOf(turned), ...boundsOf(mirrored)], [-20, 5, -10, 20, 35, 0, -10, 0, -20, 0, 30, 0], 1e-4);
  assert.equal(scene.measure().triangles, 8);
  assertClose(scene.raycast([-1, -9, -1], [0, 1, 0]).normal, [0, -1, 0]);
});

test('instances share their mesh', async () => {
  const scene = await open(corner, '<item objectid="1"/>'.repeat(3));
  const glb = Buffer.from(await writeGlb(scene));
  const { accessors, nodes } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  assert.deepEqual(
    [nodes.filter((node) => 'mesh' in node).length, accessors.filter(({ min }) => min?.length === 3).length],
    [3, 1],
  );
});

test('survey coordinates keep their shape', async () => {
  const far = [
    [500000.1, 5000000.1, 0],
    [500000.3, 5000000.1, 0],
    [500000.1, 5000000.4, 0],
  ];
  const scene = await open(`<object id="1">${meshOf(far, [[0, 1, 2]])}</object>`);
  assertClose([scene.measure().area, ...scene.bounds().min], [0.03, 500000.1, 0, -5000000.4], 1e-5);
});

const bases =
  '<basematerials id="5"><base name="Red" displaycolor="#FF0000"/><base name="Smoke" displaycolor="#0000FF80"/></basematerials>';

test('base materials and composites give each mesh a colour and a named material', async () => {
  const scene = await open(`${bases}<object id="1" pid="5" pindex="1">${squareMesh('p1="0"')}</object>`);
  assert.deepEqual(
    meshesIn(scene).map((mesh) => [mesh.id, ...bytesOf(mesh)]),
    [
      ['Red', 255, 0, 0, 255],
      ['Smoke', 0, 0, 255, 128],
    ],
  );
  const mixed = await open(`${bases}<m:compositematerials id="6" matid="5" matindices="1 0">
    <m:composite values="0.1 0.4 7"/><m:composite values="0"/></m:compositematerials>
    <object id="1" pid="6" pindex="0">${squareMesh('', 'p1="1"')}</object>`);
  assertClose(meshesIn(mixed).flatMap(bytesOf), [204, 0, 51, 229.6, 127.5, 0, 127.5, 191.5], 0.6);
});

test('colours are opaque, and are interpolated unless a corner lacks one', async () => {
  const colors = ['#00000000', '#FF0000', '#00FF00'].map((color) => `<m:color color="${color}"/>`).join('');
  const square = squareMesh('pid="2" p1="0" p2="1" p3="2"', 'pid="2" p1="2" p2="1"');
  const scene = await open(`<m:colorgroup id="2">${colors}</m:colorgroup><object id="1">${square}</object>`);
  assertClose(await colorsAt(scene, lowerRight, upperLeft), [127.5, 64, 0, 0, 255, 0], 2);
});

const textureGroup = (id, path, style = '') =>
  `<m:texture2d id="${id + 100}" path="${path}" contenttype="image/png" filter="nearest" ${style}/>
   <m:texture2dgroup id="${id}" texid="${id + 100}">
   <m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0"/><m:tex2coord u="1" v="1"/><m:tex2coord u="0" v="1"/></m:texture2dgroup>`;
const mappedSquare = (group) =>
  `<object id="1" pid="${group}" pindex="0">${squareMesh('p1="0" p2="1" p3="2"', 'p1="0" p2="2" p3="3"')}</object>`;
const clear = [0, 0, 255, 0];
const images = {
  '3D/Textures/q.png': quartersPng,
  '3D/Textures/decal.png': png([[[255, 255, 255, 255], clear]]),
};

test('a texture starts at its lower left, is opaque, and is saved with the model', async () => {
  const scene = await open(
    textureGroup(2, '/3D/Textures/q.png', 'tilestyleu="mirror" tilestylev="clamp"') + mappedSquare(2),
    undefined,
    images,
  );
  assertClose(await colorsAt(scene, upperLeft, lowerRight), [255, 0, 0, 255, 255, 0], 1);
  const [{ texture }] = meshesIn(scene);
  assert.deepEqual(
    [texture.wrapU, texture.wrapV, texture.filter, messagesOf(scene)],
    ['mirror', 'clamp', 'nearest', ''],
  );
  await assertSameScene(await loadScene(await writeArchive(scene)), scene);
  await assertValidGlb(await writeGlb(scene));
  const decal = await open(textureGroup(2, 'Textures/decal.png') + mappedSquare(2), undefined, images);
  assertClose(await colorsAt(decal, lowerRight), [0, 0, 255], 1);
});

test('multiproperties blend their layers', async () => {
  const groups = `${bases}${textureGroup(2, '/3D/Textures/q.png')}${textureGroup(3, '/3D/Textures/decal.png')}
    <m:colorgroup id="4"><m:color color="#00FF0080"/></m:colorgroup>`;
  const layered = (ids, methods = '') => {
    const indices = (i) => ids.map((id) => (id < 4 ? i : 0)).join(' ');
    const multis = [0, 1, 2, 3].map((i) => `<m:multi pindices="${indices(i)}"/>`).join('');
    const multi = `<m:multiproperties id="9" pids="${ids.join(' ')}" blendmethods="${methods}">${multis}</m:multiproperties>`;
    return open(groups + multi + mappedSquare(9), undefined, images);
  };
  const colorsOf = async (...given) => colorsAt(await layered(...given), upperLeft, lowerRight);
  const half = [127, 128].map((share) => 255 * toSrgb(share / 255));
  assertClose(await colorsOf([5, 4]), [...half, 0, ...half, 0], 1);
  assertClose(await colorsOf([5, 4], 'multiply'), [0, 255, 0, 0, 255, 0], 1);
  assertClose(await colorsOf([5, 3]), [255, 255, 255, 255, 0, 0], 1);
  assertClose(await colorsOf([2, 3]), [255, 255, 255, 255, 255, 0], 1);
  assertClose(await colorsOf([2, 4], 'multiply'), [0, 0, 0, 0, 255, 0], 1);
  assert.match(messagesOf(await layered([2, 4])), /a colour that is blended over a texture/);
});

test('display properties make PBR materials', async () => {
  const materialWith = async (kind, entry) => {
    const resources = `<m:${kind}displayproperties id="7"><m:${kind}/><m:${kind} ${entry}/></m:${kind}displayproperties>
      ${bases.replace('id="5"', 'id="5" m:displaypropertiesid="7"')}<object id="1" pid="5" pindex="1">${cornerMesh}</object>`;
    return meshesIn(await open(resources))[0].material;
  };
  const metal = await materialWith('pbmetallic', 'metallicness="1" roughness="0.25"');
  assert.deepEqual([metal.model, metal.metallic, metal.roughness], ['pbr', 1, 0.25]);
  const glossy = await materialWith('pbspecular', 'specularcolor="#FF0000" glossiness="0.75"');
  assertClose([glossy.glossiness, ...glossy.specularColor.toArray()], [0.75, 1, 0, 0]);
  const glass = await materialWith('translucent', 'attenuation="100 0 50" refractiveindex="1.4 1.5 1.6"');
  assertClose([glass.transmission, glass.ior, glass.thickness], [1, 1.5, 1]);
  // After 20 mm.
  const left = glass.attenuationColor.toArray().map((channel) => toLinear(channel) ** (20 / glass.attenuationDistance));
  assertClose(left, [Math.exp(-2), 1, Math.exp(-1)]);
});

const metadata = (values) =>
  Object.entries(values)
    .map(([key, value]) => `<metadata key="${key}" value="${value}"/>`)
    .join('');
const namesAndColors = (scene) => meshesIn(scene).map((mesh) => [mesh.id, ...bytesOf(mesh).slice(0, 3)].join());

test("a Bambu Studio project has its parts' names and filament colours, and no modifiers", async () => {
  const part = (subtype, values) => `<part id="1" subtype="${subtype}">${metadata(values)}</part>`;
  const components = '<component p:path="/3D/Objects/object_1.model" objectid="1"/>'.repeat(4);
  const scene = await open(`<object id="2"><components>${components}</components></object>`, '<item objectid="2"/>', {
    '3D/Objects/object_1.model': modelPart(`<object id="1">${squareMesh('paint_color="8"')}</object>`, ''),
    'Metadata/model_settings.config': `<config><object id="2">${metadata({ name: 'Sign', extruder: 2 })}
      ${part('normal_part', { name: 'Plate' })}${part('modifier_part', {})}${part('normal_part', { name: 'Text', extruder: 1 })}
      ${part('negative_part', {})}</object><plate/></config>`,
    'Metadata/project_settings.config': JSON.stringify(
      { default_filament_colour: [''], filament_colour: ['#FF0000', '#00AE42'] },
      null,
      4,
    ),
  });
  assert.deepEqual([namesAndColors(scene), scene.find('Sign').objects.length], [['Plate,0,174,66', 'Text,255,0,0'], 2]);
  assert.match(messagesOf(scene), /painted on it in a slicer[\s\S]*negative volumes/);
});

test("a PrusaSlicer project's volumes are ranges of triangles", async () => {
  const volume = (first, last, values) => `<volume firstid="${first}" lastid="${last}">${metadata(values)}</volume>`;
  const scene = await open(corner, undefined, {
    'Metadata/Slic3r_PE_model.config': `<config><object id="1">${volume(0, 0, { name: 'Foot', volume_type: 'ModelPart' })}
      ${volume(1, 2, { name: 'Sides', extruder: 2 })}${volume(3, 3, { volume_type: 'SupportBlocker' })}</object></config>`,
    'Metadata/Slic3r_PE.config': '; extruder_colour = "";#0000FF\n; filament_colour = #FF8000;#FFFFFF\n',
  });
  assert.deepEqual([namesAndColors(scene), messagesOf(scene)], [['Foot,255,128,0', 'Sides,0,0,255'], '']);
  assertClose(scene.measure().area, 5.5);
});

test('what is left out is a warning that names it, or an error if the file requires it', async () => {
  const beams = `xmlns:b="${schemas}/beamlattice/2017/02"`;
  const lattice = corner.replace('</mesh>', '<b:beamlattice><b:beams/></b:beamlattice></mesh>');
  assert.match(messagesOf(await loadScene(threeMf(modelPart(lattice, undefined, beams)))), /without its beam lattices/);
  await assert.rejects(
    loadModel(threeMf(modelPart(lattice, undefined, `${beams} requiredextensions="p b"`))),
    fwglError('UNSUPPORTED_FORMAT', /requires the extension .*beamlattice/),
  );
  const warned = {
    'not in the file': `${bases}<object id="1" pid="5" pindex="2">${cornerMesh}</object>`,
    '"/gone.png" is missing': textureGroup(2, '/gone.png') + mappedSquare(2),
    'tile style "none"':
      textureGroup(2, '/3D/Textures/q.png', 'tilestyleu="none"').replace('u="1"', 'u="2"') + mappedSquare(2),
    'metallic or specular maps':
      textureGroup(2, '/3D/Textures/q.png').replace('texid', 'displaypropertiesid="7" texid') + mappedSquare(2),
    'painted on it': `<object id="1" xmlns:s="urn:slicer">${squareMesh('s:mmu_segmentation="4"')}</object>`,
  };
  for (const [words, resources] of Object.entries(warned))
    assert.match(messagesOf(await open(resources, undefined, images)), new RegExp(words));
});

test('a bad file is an error that says what is wrong', async () => {
  const holding = (id) => `<object id="1"><components><component objectid="${id}"/></components></object>`;
  const refused = {
    'nothing to draw': modelPart(corner, ''),
    'has no object 7': modelPart(holding(7)),
    'Object 1 contains itself': modelPart(holding(1)),
    'Two resources have the id 1': modelPart(corner + corner),
    'line \\d+: A triangle uses vertex 4': modelPart(corner.replace('v3="3"', 'v3="4"')),
    'line 3: <vertex> needs a number for x, not "NaN"': modelPart(corner.replace('x="0"', 'x="NaN"')),
    '12 numbers, not 3': modelPart(corner, '<item objectid="1" transform="1 2 3"/>'),
    '"/a.model" is missing': modelPart(corner, '<item objectid="1" p:path="/a.model"/>'),
    'does not match': modelPart(corner.replace('</vertices>', '')),
    'not in UTF-8': Buffer.from(`\ufeff${modelPart(corner)}`, 'utf16le'),
  };
  for (const [words, model] of Object.entries(refused))
    await assert.rejects(loadModel(threeMf(model)), fwglError('INVALID_MODEL', new RegExp(words)));
  await assert.rejects(loadModel(zipOf({ 'a.obj': 'v 0 0 0' })), fwglError('UNSUPPORTED_FORMAT', /Unpack it first/));
  const changed = Buffer.from(threeMf(modelPart(corner), {}, { level: 0 }));
  changed.write('7', changed.indexOf('z="3"') + 3);
  await assert.rejects(loadModel(changed), fwglError('INVALID_MODEL', /damaged/));
});

test('zip bombs and component bombs are refused', async () => {
  const padded = Buffer.from(threeMf(modelPart(corner) + ' '.repeat(2 ** 25), {}, { level: 1 }));
  const sizeAt = padded.lastIndexOf('PK\x01\x02') + 24;
  for (const [size, code] of [
    [2 ** 30, 'LIMIT_EXCEEDED'],
    [1000, 'INVALID_MODEL'],
  ]) {
    padded.writeUInt32LE(size, sizeAt);
    await assert.rejects(loadModel(padded), fwglError(code, /unpacks to|damaged/));
  }
  const nested = (depth, copies) => {
    const level = (_, i) =>
      `<object id="${i + 2}"><components>${`<component objectid="${i + 1}"/>`.repeat(copies)}</components></object>`;
    return open(corner + Array.from({ length: depth }, level).join(''), `<item objectid="${depth + 1}"/>`);
  };
  await assert.rejects(nested(60, 2), fwglError('LIMIT_EXCEEDED', /1048576 nodes/));
  await assert.rejects(nested(257, 1), fwglError('LIMIT_EXCEEDED', /256 deep/));
  assert.equal((await nested(256, 1)).measure().triangles, 4);
});

test('every truncation is refused', async () => {
  const file = threeMf(modelPart(corner));
  for (let length = 1; length < file.length; length++)
    await assert.rejects(loadModel(file.subarray(0, length), { url: 'cut.3mf' }), fwglError('INVALID_MODEL', /zip/));
});
