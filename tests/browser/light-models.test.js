// Both renderers' pixels against the formulas of docs/lighting.md and of glTF, worked by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encodeHdr } from '../../scripts/samples/skies.mjs';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { toLinear, toSrgb } from '../support/color.js';
import { png } from '../support/files.js';

const hdr = (lightFrom) => ['image/vnd.radiance', encodeHdr({ width: 64, lightFrom })];
const primaries = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
  [0, 255, 255],
  [255, 0, 255],
];
const browser = useBrowser({
  routes: {
    '/even.hdr': hdr(() => [2, 2, 2]),
    '/east.hdr': hdr(([x]) => new Array(3).fill(x > 0 ? 1 : 2 ** -20)),
    ...Object.fromEntries(primaries.map((color, i) => [`/${i}.png`, ['image/png', png([[color]])]])),
  },
});
const start = async (t) => looker(await browser.start(t));
const cube = (material, more = '') => `<cube ${more}><material ${material}/></cube>`;
/** N.L is 0.6, and N and V are +Z. */
const sun = (more = '') => `<light type="directional" position="4 0 3" ${more}/>`;
const halfway = 1.6 / Math.hypot(0.8, 1.6);

test('Phong, Blinn and toon each have their own highlight', async (t) => {
  const look = await start(t);
  const finish = 'diffuse=".5 .5 .5" specular=".4 .4 .4" shininess="3"';
  assertColors(await look(sun() + cube(finish)), [0.3 + 0.4 * 0.6 ** 3]);
  assertColors(await look(sun() + cube(`model="blinn" ${finish}`)), [0.3 + 0.4 * halfway ** 3]);
  assertColors(await look(sun() + cube(`model="toon" ${finish}`)), [(0.5 * 2) / 3]);
  assertColors(await look(sun('intensity=".5"') + cube('model="toon" toonSteps="4" shininess="1"')), [
    0.5 * (3 / 4 + 1),
  ]);
});

test('Gouraud lights the corners and blends them, and flat takes the normal of the face', async (t) => {
  const look = await start(t);
  const lamp = '<light position="0 0 2" specular="black"/>';
  assertColors(await look(lamp + cube('model="gouraud"')), [1 / Math.sqrt(3)]);
  assertColors(await look(lamp + cube('model="phong"')), [1]);
  const leaning = (model) =>
    `<mesh positions="-3 -1 0 3 -1 0 0 3 0" normals=".8 0 .6 .8 0 .6 .8 0 .6"><material model="${model}" specular="black"/></mesh>`;
  assertColors(await look(sun() + leaning('flat')), [0.6]);
  assertColors(await look(sun() + leaning('phong')), [1]);
});

test("PBR follows glTF's formula, for a plastic and for a metal", async (t) => {
  const look = await start(t);
  const base = [0.9, 0.5, 0.2];
  const alpha = 0.6 ** 2;
  const distribution = alpha ** 2 / (Math.PI * (halfway ** 2 * (alpha ** 2 - 1) + 1) ** 2);
  const visibility = 0.5 / (0.6 + Math.sqrt(alpha ** 2 + (1 - alpha ** 2) * 0.36));
  for (const metallic of [0, 1]) {
    const expected = base.map(toLinear).map((color) => {
      const f0 = metallic ? color : 0.04;
      const fresnel = f0 + (1 - f0) * (1 - halfway) ** 5;
      return toSrgb(
        Math.PI * 0.6 * (((1 - fresnel) * color * (1 - metallic)) / Math.PI + fresnel * distribution * visibility),
      );
    });
    assertColors(
      await look(sun() + cube(`model="pbr" roughness=".6" metallic="${metallic}"`, `color="${base.join(' ')}"`)),
      [expected],
    );
  }
});

test('a hemisphere blends sky and ground by how far a surface faces up', async (t) => {
  const look = await start(t);
  const sky = (tilt) => `<light type="hemisphere" diffuse="1 0 0" ground="0 0 1" rotation="${tilt} 0 0"/><cube/>`;
  assertColors(await look(sky(0)), [[0.5, 0, 0.5]]);
  assertColors(await look(sky(30)), [[0.75, 0, 0.25]]);
});

test('in an even environment a white surface of any finish is as bright as the sky, above 1 too', async (t) => {
  const look = await start(t);
  const dim = 'environment="even.hdr" sky="even.hdr" exposure=".25"';
  for (const finish of ['metallic="1" roughness="0"', 'metallic="1" roughness="1"', 'roughness=".4"']) {
    const points = [
      [0, 0],
      [0.5, 0.3],
      [0.95, 0.95],
    ];
    assertColors(
      await look(`<sphere><material model="pbr" ${finish}/></sphere>`, points, dim),
      new Array(3).fill(toSrgb(0.5)),
    );
  }
});

test('an environment lights the side that faces it, shows in a mirror, and turns', async (t) => {
  const look = await start(t);
  const sides = [
    [0.6, 0],
    [-0.6, 0],
  ];
  // Half of the sky gives (1 + cos) / 2, where the cosine is of the angle to its middle.
  const ball = '<sphere segments="96" rings="48"/>';
  assertColors(await look(ball, sides, 'environment="east.hdr"'), [0.8, 0.2].map(toSrgb), 2.5);
  assertColors(
    await look(ball, [[0, 0]], 'environment="east.hdr" environmentRotation="-90" environmentIntensity=".5"'),
    [toSrgb(0.5)],
    2.5,
  );
  assertColors(
    await look('<sphere><material model="pbr" metallic="1" roughness="0"/></sphere>', sides, 'environment="east.hdr"'),
    [1, 0],
    4,
  );
});

test('exposure and tone mapping follow their curves, and leave what is unlit alone', async (t) => {
  const look = await start(t);
  const curves = {
    none: 1,
    reinhard: 1.5 / 2.5,
    neutral: 1 - 0.24 ** 2 / (1.46 + 0.24 - 0.76),
    filmic: (1.5 * (2.51 * 1.5 + 0.03)) / (1.5 * (2.43 * 1.5 + 0.59) + 0.14),
  };
  const scene = `<light type="hemisphere" ground="white"/><cube size="1"/><cube position="1.6 0 0" color="#336699"><material model="unlit"/></cube>`;
  for (const [name, expected] of Object.entries(curves))
    assertColors(
      await look(
        scene,
        [
          [0, 0],
          [0.8, 0],
        ],
        `exposure="1.5" toneMapping="${name}"`,
      ),
      [toSrgb(expected), [0.2, 0.4, 0.6]],
    );
});

test('fog mixes in its colour by distance', async (t) => {
  const look = await start(t);
  // The cube's front is 4 from the camera.
  assertColors(await look('<cube color="red"/>', undefined, 'fog="linear" fogNear="3" fogFar="7" fogColor="blue"'), [
    [0.75, 0, 0.25],
  ]);
  assertColors(await look('<cube/>', undefined, 'fog="exponential" fogDensity=".2"'), [Math.exp(-0.8)]);
});

test("a sky box has its faces where a cube map's names say", async (t) => {
  const look = await start(t);
  const box = ['Right', 'Left', 'Top', 'Bottom', 'Front', 'Back'].map((face, i) => `sky${face}="${i}.png"`).join(' ');
  for (const [i, target] of ['1 0 0', '-1 0 0', '0 1 0', '0 -1 0', '0 0 -1', '0 0 1'].entries())
    assert.deepEqual(await look(`<camera position="0 0 0" target="${target}"/>`, undefined, box), [primaries[i]]);
});

test('each kind of light casts a soft shadow where geometry puts it, at any scale, with no speckles', async (t) => {
  const look = await start(t);
  // From (-3, 0, 4), the bar at z = 1 shades x from 0.65 to 0.85 of the wall; a lamp's rays spread, to 0.87 to 1.13.
  const lights = { directional: [0.75, 0.45], spot: [0.97, 0.7], point: [0.97, 0.7] };
  for (const size of [0.001, 1, 500]) {
    for (const [type, [inside, beside]] of Object.entries(lights)) {
      const scene = (shadows, bar = '', wall = '') => `
        <camera projection="orthographic" viewHeight="${2 * size}" position="0 0 ${5 * size}" near="${size}" far="${9 * size}"/>
        <group scale="${size}"><light type="${type}" position="-3 0 4" ambient=".2 .2 .2" diffuse=".7 .7 .7" specular="black" shadows="${shadows}"/>
        <plane rotation="90 0 0" size="3" ${wall}/><cube position="0 0 1" size=".2 3 .001" ${bar}/></group>`;
      const points = [inside, beside, -0.9, -0.71, -0.5, -0.33].map((x) => [x, x / 3]);
      const plain = await look(scene(false), points);
      assert.deepEqual(
        await look(scene(true), points, 'shadowResolution="1024"'),
        plain.with(0, [51, 51, 51]),
        `${type} at ${size}`,
      );
      if (size !== 1 || type !== 'spot') continue;
      assert.deepEqual(await look(scene(true, 'castsShadow="false"'), points), plain);
      assert.deepEqual(await look(scene(true, '', 'receivesShadow="false"'), points), plain);
      assertColors(await look(scene(true, 'color="#fff3"'), points.slice(0, 1)), [plain[0][0] / 255]);
    }
  }
  const edge = await browser.run(t, () => {
    const light = new Light({ type: 'directional', position: [-3, 0, 4], shadows: true, shadowSoftness: 4 });
    const scene = flatScene(
      light,
      new Plane({ rotation: [90, 0, 0], size: 20 }),
      new Cube({ position: [-1.75, 0, 1], size: [2, 3, 0.001] }),
    );
    scene.shadowResolution = 512;
    const canvas = drawn(scene, 101);
    return [0.3, 0.48, 0.5, 0.52, 0.7].map((x) => colorAt(canvas, x)[0]);
  });
  assert.ok(edge[0] === 0 && edge.slice(1).every((value, i) => value > edge[i]), String(edge));
});

test('a ball does not shade itself where it faces a lamp, off the axes of its maps', async (t) => {
  const look = await start(t);
  const scene = (shadows) => `<light position="3 3 3.5" specular="black" shadows="${shadows}" shadowSoftness="4"/>
    <sphere radius="1" segments="96" rings="64"/>`;
  const points = [0.4, 0.5, 0.55, 0.6].map((x) => [x, x]);
  assert.deepEqual(await look(scene(true), points, 'shadowResolution="1024"'), await look(scene(false), points));
});

test('a shadow follows its object, and goes with it', async (t) => {
  const seen = await browser.run(t, () => {
    const bar = new Cube({ position: [-0.75, 0, 1], size: 0.3 });
    const light = new Light({ type: 'directional', position: [-3, 0, 4], shadows: true, specularColor: 'black' });
    const scene = flatScene(light, new Plane({ rotation: [90, 0, 0] }), bar);
    const canvas = drawn(scene);
    const changes = [
      () => {},
      () => bar.translate(0, 0.6, 0),
      () => bar.translate(0, -0.6, 0),
      () => scene.removeObject(bar),
    ];
    return changes.map((change) => {
      change();
      scene.draw(canvas);
      return colorAt(canvas)[0];
    });
  });
  assert.deepEqual(seen, [0, 204, 0, 204]);
});
