// The wave with no canvas: its surface, its profile files, and its element.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, Cube, loadScene, renderPixels, Scene, writeArchive, XMLReader, XMLWriter } from 'fwgl/node';
import { Body, init as initPhysics } from 'fwgl/physics';
import { init, Wave } from 'fwgl/wave';
import { root } from '../../scripts/lib/shell.mjs';
import { waveProfiles } from '../../scripts/samples/waves.mjs';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { bobbingError } from '../support/physics.js';
import { schemaErrors } from '../support/validate.js';

test('use before init says the mend', async () => {
  assert.throws(() => new Wave(), fwglError('NOT_INITIALIZED', /from 'fwgl\/wave', and await init\(\)/));
  await Promise.all([init(), init()]);
});

const stored = join(root, 'tests/stored/profile-version-1.txt');
const reef = join(root, 'scenes/waves/reef.txt');
const text = readFileSync(stored, 'utf8');
/** The stored file's frames, each a list of x, y, foam, spray, vx and vy. */
const frames = text
  .split(/frame \d.*\n/)
  .slice(1)
  .map((lines) => lines.trim().split('\n'))
  .map((lines) => lines.map((line) => line.split(' ').map(Number)));

/** At time 0, place n of its sequence is at x = -5 n. */
const calm = (options) => new Wave({ src: stored, swell: [], spacing: 5, speed: 10, ...options }).ready();
const sectionAt = (wave, x, count = 8) => wave.profileAt(x, count).flatMap(([, y, z]) => [z, y]);
const shapeOf = (frame) => frames[frame - 1].flatMap((point) => point.slice(0, 2));
const mix = (a, b, part) => a.map((value, i) => value + (b[i] - value) * part);
/** A Catmull-Rom curve, half way from the second to the third. */
const halfWay = (a, b, c, d) => a.map((_, i) => (9 * (b[i] + c[i]) - a[i] - d[i]) / 16);
const file = (content) => new File([content], 'mine.txt');

function inScene(wave) {
  const scene = new Scene();
  scene.addObject(wave);
  return scene;
}

test('a stored profile of version 1 lies along the crest in its sequence, with every channel', async () => {
  const wave = await calm({ speed: 0 });
  assert.equal(wave.frameCount, 3);
  for (const [place, frame] of [1, 2, 3, 2, 1, 2].entries()) {
    for (const [i, [x, y, foam, spray, vx, vy]] of frames[frame - 1].entries()) {
      const point = wave.pointAt(-5 * place, -8 + (16 * i) / 7);
      assertClose([...point.position, point.foam, point.spray], [-5 * place, y, x, foam, spray]);
      assertClose(point.velocity, [0, vy, vx]);
    }
  }
});

test('between points and between frames it follows cubic curves', async () => {
  const wave = await calm();
  assertClose(sectionAt(wave, -7.5), halfWay(...[1, 2, 3, 2].map(shapeOf)));
  assertClose(sectionAt(wave, -5, 15).slice(14, 16), halfWay(...frames[1].slice(2, 6)).slice(0, 2));
});

test('open water is the sum of its sine and Gerstner waves', () => {
  const swells = [
    [1, 20, 0, 0],
    [0.4, 9, 60, 0.8],
  ];
  const wave = new Wave({ swell: swells.flat() });
  wave.time = 3.7;
  const expected = [4, 0, -7];
  for (const [height, length, degrees, steepness] of swells) {
    const [x, z, k] = [
      Math.sin((degrees * Math.PI) / 180),
      Math.cos((degrees * Math.PI) / 180),
      (2 * Math.PI) / length,
    ];
    const angle = k * (4 * x - 7 * z) - Math.sqrt(9.81 * k) * 3.7;
    expected[0] -= (height / 2) * steepness * x * Math.sin(angle);
    expected[1] += (height / 2) * Math.cos(angle);
    expected[2] -= (height / 2) * steepness * z * Math.sin(angle);
  }
  assertClose(wave.pointAt(4, -7).position, expected, 1e-9);
  assertClose(wave.sample(expected[0], expected[2]).height, expected[1], 1e-7);
  assert.deepEqual(wave.profileAt(0), []);
  assert.equal(wave.sample(1001, 0), null);
});

test('it peels at its speed, repeats with no seam, and does not jump when its speed changes', async () => {
  const wave = await calm();
  const scene = inScene(wave);
  const before = sectionAt(wave, -3);
  scene.update(0.5);
  assertClose(sectionAt(wave, 2), before);
  wave.speed = -4;
  assertClose(sectionAt(wave, 2), before);
  scene.update(1);
  assertClose(sectionAt(wave, -2), before);
  assertClose(sectionAt(wave, 18), before);
  wave.time = 0;
  assertClose(wave.pointAt(1e-7, 0).normal, wave.pointAt(-1e-7, 0).normal);
  assert.deepEqual(wave.sample(121, 0).normal.map(Math.abs), [0, 1, 0], 'the sea is level beyond the crest');
});

test('a new sequence fades in while it runs, and a blend mixes two files of any sizes', async () => {
  const wave = await calm({ sequence: [1], fade: 2 });
  const scene = inScene(wave);
  wave.sequence = [3];
  assertClose(sectionAt(wave, 0), shapeOf(1));
  scene.update(1);
  assertClose(sectionAt(wave, 0), mix(shapeOf(1), shapeOf(3), 0.5));
  scene.update(1);
  assertClose(sectionAt(wave, 0), shapeOf(3));

  wave.blendSrc = join(folderWith({ 'shelf.txt': 'frame 1\n-8 1\n8 1' }), 'shelf.txt');
  wave.blend = 0.25;
  await wave.ready();
  const shelf = frames[0].flatMap((_, i) => [-8 + (16 * i) / 7, 1]);
  assertClose(sectionAt(wave, 0), mix(shapeOf(3), shelf, 0.25));
});

test('in a tube, a sample is the face with the lip as its ceiling, and from above it is the lip', async () => {
  const wave = await calm({ sequence: [2] });
  const curve = wave.profileAt(0, 20000);
  // Where the chords of the cross-section pass through z = 1.5.
  const [top, underside, face] = curve.slice(1).flatMap((point, i) => {
    const part = (1.5 - curve[i][2]) / (point[2] - curve[i][2]);
    return part >= 0 && part < 1 ? mix(curve[i], point, part)[1] : [];
  });
  const [inside, above] = [wave.sample(0, 1.5), wave.sample(0, 1.5, 5)];
  assertClose([inside.height, inside.ceiling, above.height], [face, underside, top]);
  assert.deepEqual(wave.sample(0, 1.5, 2), inside);
  assert.equal(above.ceiling, null);
  assert.equal(wave.sample(0, 5).ceiling, null);
});

test('samples are in the world, and their normals are the slopes of their heights', async () => {
  const wave = await new Wave({
    src: reef,
    start: 9,
    position: [3, 2, 1],
    rotation: [0, 40, 0],
    scale: [1, 2, 3],
  }).ready();
  const h = 1e-4;
  for (let i = 0; i < 50; i++) {
    const [x, z] = [i * 0.37 - 6, ((i * 7) % 23) - 9.3];
    const height = (dx, dz) => wave.sample(x + dx, z + dz).height;
    const [nx, ny, nz] = wave.sample(x, z).normal;
    const slopes = [height(h, 0) - height(-h, 0), height(0, h) - height(0, -h)].map((rise) => rise / (2 * h));
    // A sampled height is good to 1e-7, as the test of open water shows.
    assertClose([-nx / ny, -nz / ny], slopes, 1e-7 / h);
  }
  const [x, y, z] = wave.pointAt(5, -6).position;
  assertClose(wave.sample(x, z).height, y, 1e-6);
});

test('a body floats as deep as its buoyancy says, and rises and falls with the swell', async () => {
  await initPhysics();
  const wave = new Wave({ swell: [], position: [0, 3, 0] });
  const scene = inScene(wave);
  const raft = scene.addObject(new Cube({ position: [0, 4, 0], scale: [2, 0.4, 2] }));
  new Body(raft, { buoyancy: 4 });
  scene.update(8);
  const { min, max } = raft.bounds();
  // By Archimedes, a quarter of it is under water. That is to the millimetre once it has stopped bobbing.
  const draught = (max[1] - min[1]) / 4;
  assertClose(3 - min[1], draught, 1e-3);

  wave.swell = [2, 80, 0, 0];
  scene.update(8);
  const error = bobbingError(1, 80, draught);
  const heights = Array.from({ length: 40 }, () => {
    scene.update(0.2);
    const [x, y, z] = raft.position;
    assertClose(y - draught, wave.sample(x, z).height, error);
    return y - draught;
  });
  assertClose([Math.min(...heights), Math.max(...heights)], [2, 4], error);
});

const withoutComment = text.replace(/ #.*/, '');
const parted = (separator) => withoutComment.replace(/(?<=^(?!A ridge).*) /gm, separator);
const spellings = {
  tabs: parted('\t'),
  'no-break spaces': parted('\u00a0'),
  commas: parted(','),
  'commas and spaces': parted(', '),
  'commas, indented, with comments after a tab': parted(',').replace(/^.+$/gm, '\t$&\t# note'),
  'semicolons with decimal commas': parted(';').replaceAll('.', ','),
  'spaces with decimal commas': withoutComment.replaceAll('.', ','),
  'blank lines and comments': text.replaceAll('\n', ' // 1, 2\n\n# 3 4\n'),
  'no title, version or header': text.replace(/^(A ridge|version|x y).*\n/gm, ''),
  'Windows line ends': text.replaceAll('\n', '\r\n'),
  'old Mac line ends': text.replaceAll('\n', '\r'),
  'UTF-16': Buffer.from(`\ufeff${text}`, 'utf16le'),
  "a spreadsheet's padding and quotes": parted('","').replace(/^.+$/gm, '"$&",,'),
  'one table, with a column of frames': `sequence 1 2 3 2\nFrame,Y,X,foam,spray,vx,vy\n${frames
    .flatMap((points, i) => points.map(([x, y, ...others]) => [i + 1, y, x, ...others]))
    .join('\n')}`,
  'points from the front to the back': `sequence 1 2 3 2\n${frames
    .map((points) => `frame\n${points.toReversed().join('\n')}\n`)
    .join('')}`,
};

for (const [name, content] of Object.entries(spellings)) {
  test(`a profile reads the same with ${name}`, async () => {
    const pointsOf = (wave) => Array.from({ length: 99 }, (_, i) => wave.pointAt(-i * 0.21, (i % 17) - 8));
    const wave = await calm({ src: null });
    assert.deepEqual(pointsOf(await wave.load(file(content))), pointsOf(await calm()));
  });
}

const faults = [
  ['-1 1.5 0 0 0 0\n', '', /^mine.txt, line 16: Frame 2 has 7 points, but frame 1 has 8/],
  ['5 0 0.5 0 0 0\n', '', /^mine.txt, line 26: Frame 3 has 7 points/],
  ['-3 3', '-3 3o', /^mine.txt, line 18: "3o" is not a number/],
  ['-3 3', '-3 NaN', /line 18: "NaN" is not a number/],
  ['-3 3', '-3 1e9', /line 18: "1e9" is too large/],
  ['-3 3 0', '-3 3', /line 18: A point takes 6 numbers in this file, but this has 5/],
  ['-3 3 0', '-3 3 40', /line 18: Foam and spray go from 0 to 1/],
  ['1 2 3 2', '1 2 4 2', /^mine.txt, line 3: The sequence names frame 4, but the frames are 1 to 3/],
  ['frame 3', 'frame 4', /line 26: .* must be 3, not 4/],
  ['foam', 'fome', /line 4: There is no column "fome"/],
  [text, '', /^mine.txt: It has no points/],
  ['version 1', 'version 2', /line 2: It is version 2/, 'UNSUPPORTED_VERSION'],
];

test('a bad profile is an error with its line, whatever the line ends, and changes nothing', async () => {
  const wave = await calm({ sequence: [3] });
  for (const [good, bad, message, code = 'INVALID_MODEL'] of faults)
    for (const end of ['\n', '\r\n', '\r'])
      await assert.rejects(wave.load(file(text.replace(good, bad).replaceAll('\n', end))), fwglError(code, message));
  await assert.rejects(wave.load(join(root, 'missing.txt')), fwglError('FILE_NOT_FOUND', /missing.txt/));
  assert.deepEqual([wave.src, wave.sequence], [stored, [3]]);
  assertClose(sectionAt(wave, 0), shapeOf(3));
});

test('a bad value is refused, and changes nothing', async () => {
  const wave = await calm({ sequence: [3] });
  const bad = [
    ['sequence', [1, 4], /names frame 4, but the frames are 1 to 3/],
    ['sequence', [1.5], /names frame 1.5/],
    ['sequence', [], /at least one frame/],
    ['swell', [1, 10, 0], /four numbers/],
    ['swell', [4, 10, 0, 1], /crests would loop/],
    ['blend', 2, /blend/],
    ['time', Number.NaN, /time/],
  ];
  for (const [name, value, message] of bad)
    assert.throws(() => Object.assign(wave, { [name]: value }), fwglError('INVALID_ARGUMENT', message));
  assert.throws(() => wave.sample(0), fwglError('INVALID_ARGUMENT', /sample's z/));
  assert.throws(() => new Wave({ sped: 1 }), fwglError('INVALID_ARGUMENT', /sped/));
  assert.deepEqual([wave.sequence, wave.swell], [[3], []]);
  assertClose(sectionAt(wave, 0), shapeOf(3));
  wave.dispose();
  assert.throws(() => wave.sample(0, 0), fwglError('DISPOSED', /disposed/));
});

test('a scene file finds its profile beside it, and is written back as it was typed', async () => {
  const xml = `<scene version="1">
  <wave id="surf" src="curl.txt" sequence="2 3" swell="0 9 0 0" spacing="5" position="0 0 0">
    <cube id="buoy"/>
  </wave>
</scene>
`;
  const scene = await loadScene(join(folderWith({ 'sea.xml': xml, 'curl.txt': text }), 'sea.xml'));
  const wave = scene.find('surf');
  assert.ok(wave instanceof Wave);
  assert.deepEqual(scene.warnings, []);
  assertClose(sectionAt(wave, -5), shapeOf(3));
  assertClose(sectionAt(await wave.clone().ready(), -5), shapeOf(3));
  wave.spacing = 4;
  assert.equal(new XMLWriter().write(scene), xml.replace('"5"', '"4"'));
  assert.deepEqual(await schemaErrors([xml]), []);
});

test("a fault in a scene's profile or sequence is a warning with its line", async () => {
  const files = {
    'sea.xml': '<scene>\n<wave src="bad.txt"/>\n<wave src="curl.txt" sequence="1 9"/>\n</scene>',
    'bad.txt': 'frame 1\n0 0\n1 x',
    'curl.txt': text,
  };
  const { warnings } = await loadScene(join(folderWith(files), 'sea.xml'));
  const [first, second] = warnings.map(({ message }) => message).toSorted();
  assert.match(first, /sea.xml, line 2, .*bad.txt, line 3: "x" is not a number/);
  assert.match(second, /sea.xml, line 3, .*names frame 9/);
  await assert.rejects(
    new XMLReader().parseText('<scene>\n<wave blend="3"/></scene>'),
    fwglError('INVALID_SCENE', /line 2: .*blend/),
  );
});

test('a dropped profile is saved inside XML and archives', async () => {
  const scene = inScene(await new Wave({ id: 'surf', swell: [], spacing: 5 }).load(file(text)));
  const folder = folderWith({ 'sea.xml': new XMLWriter().write(scene), 'sea.fwgl': await writeArchive(scene) });
  for (const name of ['sea.xml', 'sea.fwgl'])
    assertClose(sectionAt((await loadScene(join(folder, name))).find('surf'), -5), shapeOf(2));
});

test("the manual's profile has a tube", async () => {
  const [, example] = readFileSync(join(root, 'docs/waves.md'), 'utf8').match(/```text\n(.*?)```/s);
  const { ceiling, height } = (await (await calm()).load(file(example))).sample(-5, 1);
  assert.ok(ceiling - height > 2, 'a surfer can stand in it');
});

test('the CPU renderer draws its outline', async () => {
  const wave = await calm({ sequence: [2], size: 30 });
  const scene = inScene(wave);
  scene.background = 'red';
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 10, position: [0, 0, 20] }));
  const { data } = await renderPixels(scene, { width: 10, height: 100 });
  const firstWet = Array.from({ length: 100 }, (_, row) => data[(row * 10 + 5) * 4 + 2] > 0).indexOf(true);
  // A row of pixels is 0.1 high.
  assertClose(5 - firstWet / 10, Math.max(...wave.profileAt(0).map(([, y]) => y)), 0.1);
});

test('the two shipped profiles are what their script writes, and each makes a tube', async () => {
  for (const [name, content] of Object.entries(waveProfiles())) {
    const src = join(root, `scenes/waves/${name}.txt`);
    assert.equal(readFileSync(src, 'utf8'), content);
    const { ceiling, height } = (await calm({ src, sequence: [18] })).sample(0, 1.2);
    assert.ok(ceiling - height > 1, `a surfer can crouch in ${name}`);
  }
});
