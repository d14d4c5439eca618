// Bloom, ambient occlusion, depth of field, AgX and post effects, against values that follow from their formulas.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertColors, looker } from '../support/both-renderers.js';
import { useBrowser } from '../support/browser.js';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose } from '../support/expect.js';
import { assertSamePicture, runnerIn } from '../support/yard-page.js';

const browser = useBrowser();
const run = runnerIn(browser);
const flatCamera = (more = '') => `<camera projection="orthographic" viewHeight="2" ${more}/>`;
const unlit = '<material model="unlit"/>';
const lamp = (strength, more) =>
  `<cube color="black" ${more}><material model="pbr" emissive="white" emissiveStrength="${strength}"/></cube>`;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** Each pixel's red, in linear light. */
const lightOf = (pixels) => pixels.flatMap((value, i) => (i % 4 === 0 ? toLinear(value / 255) : []));

/** Runs in the page. */
async function picturesOf([texts, side]) {
  const canvas = makeCanvas(side);
  const pictures = [];
  for (const text of texts) {
    const scene = await new XMLReader().parseText(text, '/');
    await scene.ready();
    scene.draw(canvas);
    if (scene.warnings.length > 0) throw scene.warnings[0];
    pictures.push(pixelsIn(canvas));
  }
  return pictures;
}

/** With `extensions`, on a device that has only those and WebGL2's minimums. */
const draw = (t, texts, side, extensions = null) => run(t, extensions, picturesOf, [texts, side]);

test('AgX follows its curve on both renderers, and clear glass does not change an unlit colour', async (t) => {
  const look = looker(await browser.start(t));
  // For a grey, the matrices do nothing. 16.5 stops from 0.18 / 1024 go through the sigmoid, and a gamma of 2.2.
  const agx = (light) => {
    const x = Math.log2((light * 1024) / 0.18) / 16.5;
    return sum([-0.00232, 0.1191, 0.4298, -6.868, 31.96, -40.14, 15.5].map((term, i) => term * x ** i)) ** 2.2;
  };
  const white = '<light type="hemisphere" ground="white"/><cube/>';
  for (const light of [0.02, 0.18, 1, 8])
    assertColors(await look(white, [[0, 0]], `toneMapping="agx" exposure="${light}"`), [toSrgb(agx(light))]);
  // A pure red that is far too bright fades toward white, where clipping would keep it pure.
  const [[red, green, blue]] = await look(
    white.replace('<cube', '$& color="red"'),
    [[0, 0]],
    'toneMapping="agx" exposure="16"',
  );
  assert.ok(red > 250 && green > 170 && Math.abs(green - blue) < 20, `${[red, green, blue]}`);
  const glass = '<cube size="2 2 .1"><material model="pbr" roughness="0" transmission="1" ior="1"/></cube>';
  const card = `<light position="9 0 0"/><cube color=".3 .5 .6" position="0 0 -3">${unlit}</cube>`;
  assertColors(await look(card + glass, [[0, 0]], 'toneMapping="agx"'), [[0.3, 0.5, 0.6]]);
});

describe('bloom', () => {
  const glowing = (bloom, content) => `<scene background="black" bloom="${bloom}">${flatCamera()}${content}</scene>`;
  // A pixel is 1/64 wide, so this lamp covers 2 by 2.
  const small = (strength, x = 0) => lamp(strength, `size=".03125" position="${x / 64} 0 0"`);

  for (const [device, extensions, tolerance] of [
    ['with half floats', null, 0.06],
    ["with WebGL2's minimums", [], 0.2],
  ])
    test(`spreads its share of a light's energy, wherever that lies, ${device}`, async (t) => {
      const cases = [
        [0.5, 12, 0],
        [0.5, 12, 1],
        [0.5, 12, 3],
        [1, 3, 0],
      ];
      const texts = cases.map(([bloom, strength, x]) => glowing(bloom, small(strength, x)));
      const pictures = await draw(t, texts, 128, extensions);
      for (const [i, [bloom, strength]] of cases.entries()) {
        // The lamp's own pixels are clipped. What falls on them is about what falls on the four brightest others.
        const around = lightOf(pictures[i])
          .sort((a, b) => b - a)
          .slice(4);
        assertClose((sum(around) + sum(around.slice(0, 4))) / (bloom * strength * 4), 1, tolerance);
      }
    });

  test('leaves unlit colours, the background, lit surfaces and the middle of an emissive one as they are', async (t) => {
    const plain = `<light type="hemisphere"/><sphere radius=".4"/><cube size=".5" position=".6 .6 0" rotation="0 0 20">${unlit}</cube>`;
    const panel = '<cube color="black"><material emissive=".9 .5 .2"/></cube>';
    const scene = (bloom, content) => glowing(bloom, content).replace('"black"', '"#fafcfe" toneMapping="neutral"');
    const [off, on, panelOff, panelOn] = await draw(
      t,
      [plain, panel].flatMap((each) => [scene(0, each), scene(1, each)]),
      64,
    );
    assert.deepEqual(on, off);
    assertClose(panelOn, panelOff, 2);
  });

  test('makes no firefly of a highlight, however bright', async (t) => {
    const speck = (exposure) =>
      glowing(1, '<light type="hemisphere" ground="white"/><cube size=".03125"/>').replace(
        'bloom',
        `exposure="${exposure}" $&`,
      );
    const [bright, blinding] = (await draw(t, [speck(4), speck(5000)], 128)).map((each) => sum(lightOf(each)) - 4);
    // The excess over white, e, glows with e / (1 + e / 6).
    assertClose([bright / 4 / 2, blinding / 4 / 6], [1, 1], 0.15);
  });
});

describe('ambient occlusion', () => {
  const matte = '<material model="pbr" specularIntensity="0" roughness="1"/>';
  /** A floor at y = 0, and a wall of this height along x = 0, under an even white sky, seen from the right and above. */
  const corner = ({ settings, height = 1, projection = 'orthographic', scale = 1 }) => {
    const times = (...numbers) => numbers.map((each) => each * scale).join(' ');
    return `<scene background="black" ${settings}><light type="hemisphere" ground="white"/>
      <camera projection="${projection}" viewHeight="${times(4)}" position="${times(3.5, 3.5, 0)}" near="${times(0.1)}" far="${times(100)}"/>
      <plane size="${times(40)}">${matte}</plane>
      <cube size="${times(0.01, height, 40)}" position="${times(-0.005, height / 2, 0)}">${matte}</cube></scene>`;
  };
  /** The mean of the middle of a row of a picture that is 128 pixels wide. */
  const rowOf = (picture, row) => sum(lightOf(picture).slice(row * 128 + 48, row * 128 + 80)) / 32;

  test('is the form factor of a wall: a half in the corner, and less with distance', async (t) => {
    const [picture] = await draw(t, [corner({ settings: 'ambientOcclusion="1" ambientOcclusionRadius="50"' })], 128);
    for (const row of [67, 75, 86]) {
      const distance = ((row + 0.5 - 64) / 32) * Math.SQRT2;
      // An endless wall that rises to an angle a hides (1 - cos a) / 2 of the cosine-weighted sky.
      assertClose(rowOf(picture, row), (1 + Math.cos(Math.atan2(1, distance))) / 2, 0.07);
    }
  });

  for (const projection of ['orthographic', 'perspective'])
    test(`needs no tuning at any scale, and leaves open ground alone, in ${projection}`, async (t) => {
      const scenes = [1, 0.001, 1000].map((scale) => corner({ settings: 'ambientOcclusion="1"', projection, scale }));
      const [off, usual, ...scaled] = await draw(t, [corner({ settings: '', projection }), ...scenes], 128, []);
      assert.ok(rowOf(usual, 65) < 0.75, `${rowOf(usual, 65)}`);
      assert.deepEqual(usual.slice(100 * 128 * 4), off.slice(100 * 128 * 4));
      for (const picture of scaled) assertSamePicture(picture, usual, 0.005);
    });

  test('leaves no halo around what stands clear of a wall, and does not darken unlit or emissive surfaces', async (t) => {
    const light = `<light type="hemisphere" ground="white"/>${flatCamera()}`;
    const step = (material) =>
      `<cube position="0 0 -1" color="black">${material}</cube><cube size=".8" position="0 0 -.2" color="black">${material}</cube>`;
    const contents = [
      '<cube position="0 0 -3" color="gray"/><sphere radius=".5"/>',
      step('<material model="unlit" diffuse="gray"/>'),
      step('<material emissive="gray"/>'),
    ];
    const texts = contents.flatMap((each) =>
      [0, 1].map((on) => `<scene ambientOcclusion="${on}">${light}${each}</scene>`),
    );
    const pictures = await draw(t, texts, 96);
    for (let i = 0; i < pictures.length; i += 2) assertClose(pictures[i + 1], pictures[i], 2);
  });
});

describe('depth of field', () => {
  /** The view is 2 high at the distance of 4 that is in focus, so a pixel there is 1/128 wide. */
  const fov = (2 * Math.atan(1 / 4) * 180) / Math.PI;
  const through = (lens, content) =>
    `<scene background="black"><camera position="0 0 4" fov="${fov}" ${lens}/>${content}</scene>`;
  /** A white half and a black half, at a distance from the camera. */
  const edge = (distance) =>
    [
      [-10, 'white'],
      [10, 'black'],
    ]
      .map(([x, color]) => `<cube size="20 20 .001" position="${x} 0 ${4 - distance}" color="${color}">${unlit}</cube>`)
      .join('');

  test("blurs by the thin lens's circle of confusion, behind the plane of focus and in front", async (t) => {
    const cases = [
      [0.25, 8],
      [0.18, 16],
      [0.12, 2],
      [0.1, 8],
    ];
    const texts = cases.map(([aperture, distance]) => through(`aperture="${aperture}"`, edge(distance)));
    const pictures = await draw(t, texts, 256);
    for (const [i, [aperture, distance]] of cases.entries()) {
      const radius = ((aperture * Math.abs(distance - 4)) / distance / 2) * 128;
      // A disc of radius r carries light across an edge that adds up to 2 r / (3 pi) pixels.
      const crossed = sum(lightOf(pictures[i]).slice(128 * 256 + 128, 129 * 256));
      assertClose((crossed * 3 * Math.PI) / 2, radius, 0.9);
    }
  });

  test('leaves what is in focus as it is, edges included, by its distance, the target or the middle', async (t) => {
    const card = `<cube size="1 1 .001" rotation="0 0 20" color="tomato">${unlit}</cube>`;
    const lenses = [
      '',
      'aperture=".2"',
      'aperture=".2" target="0 0 -9" focusDistance="4"',
      'aperture=".2" rotation="0 0 0"',
    ];
    const [sharp, ...others] = await draw(
      t,
      lenses.map((lens) => through(lens, card)),
      128,
    );
    // An edge pixel that is a quarter covered may have the background's depth, and spreads that little light.
    for (const picture of others) assertClose(lightOf(picture), lightOf(sharp), 0.03);
  });

  test('spreads the foreground over what is in focus', async (t) => {
    const near = `<cube size="20 20 .001" position="-10 0 2">${unlit}</cube>`;
    const [picture] = await draw(t, [through('aperture=".12"', `${near}<cube position="0 0 -1" color="black"/>`)], 256);
    const crossed = sum(lightOf(picture).slice(128 * 256 + 128, 129 * 256));
    assertClose((crossed * 3 * Math.PI) / 2, 0.06 * 128, 1.5);
  });
});

describe('a post effect', () => {
  test('is given colour, depth and uv, runs in order, and follows its uniforms and the time', async (t) => {
    const seen = await run(t, [], async () => {
      const scene = flatScene(new Cube({ color: [0.2, 0.4, 0.8] }));
      const probe = new PostEffect(
        'void post(inout Pixel p) { p.color.rgb = vec3(p.color.b, p.depth / 10.0, p.uv.y); }',
      );
      const gain = new PostEffect(
        'uniform float gain; void post(inout Pixel p) { p.color.rgb = colorAt(1.0 - p.uv).rgb * gain + p.time; }',
        { uniforms: { gain: 0.5 } },
      );
      scene.postEffects = [probe];
      await scene.ready();
      const canvas = drawn(scene, 50);
      const colors = [colorAt(canvas, 0.5, 0.1)];
      const changes = [
        () => Object.assign(scene, { postEffects: [probe, gain] }),
        () => gain.setUniform('gain', 0.25),
        () => scene.update(0.1),
        () => Object.assign(scene, { postEffects: [] }),
      ];
      scene.run(canvas, null, { refine: false }).paused = true;
      for (const change of changes) {
        change();
        await eventually(() => String(colorAt(canvas, 0.5, 0.1)) !== String(colors.at(-1)));
        colors.push(colorAt(canvas, 0.5, 0.1));
      }
      return colors;
    });
    const flipped = (gain, time = 0) => [0.8, 0.4, 0.11].map((value) => value * gain + time);
    assertColors(seen, [[0.8, 0.4, 0.89], flipped(0.5), flipped(0.25), flipped(0.25, 0.1), [0.2, 0.4, 0.8]]);
  });

  test("that does not compile is a warning with the user's line, and the others still run", async (t) => {
    const { color, warnings } = await browser.run(t, async () => {
      const scene = flatScene(new Cube({ color: 'red' }));
      scene.on('warning', () => {});
      scene.postEffects = [
        'void post(inout Pixel p) {\n  p.color = tint;\n}',
        'void post(inout Pixel p) { p.color = p.color.gbra; }',
        'void vertex(inout Vertex v) {}',
      ].map((glsl) => new PostEffect(glsl));
      await scene.ready();
      return {
        color: colorAt(drawn(scene)),
        warnings: scene.warnings.map(({ code, message }) => `${code} ${message}`),
      };
    });
    assert.deepEqual(color, [0, 0, 255]);
    assert.match(warnings[0], /^INVALID_SHADER .*line 2: .*tint.*\n +p\.color = tint;/);
    assert.match(warnings[1], /needs void post/);
  });
});

describe('all effects together', () => {
  /** Runs in the page. */
  async function withEverything() {
    const scene = Object.assign(yard({ type: 'directional', shadows: true }), { background: null, toneMapping: 'agx' });
    const add = (position, options) =>
      scene.addObject(new Sphere({ radius: 0.5, position, material: new Material({ model: 'pbr', ...options }) }));
    add([-1, 2, -2], { emissive: 'orange', emissiveStrength: 2 });
    add([1.5, 0.5, 1.5], { transmission: 1, roughness: 0.1 });
    add([-1, 0.5, 2], { opacity: 0.5 });
    Object.assign(scene, { bloom: 0.6, ambientOcclusion: 1 });
    scene.postEffects = [new PostEffect('void post(inout Pixel p) { p.color.rgb *= p.depth > 0.0 ? 1.3 : 0.0; }')];
    scene.activeCamera.aperture = 0.3;
    await scene.ready();
    return scene;
  }
  /** `body` is given that function. */
  const runWith = (t, extensions, body) => run(t, extensions, `(${body})(${withEverything})`);

  test("look the same with WebGL2's minimums and after a lost context, and no colour exceeds its alpha", async (t) => {
    const body = async (make) => {
      const canvas = drawn(await make(), 96);
      const gl = canvas.getContext('webgl2');
      const read = () => {
        const bytes = new Uint8Array(96 * 96 * 4);
        gl.readPixels(0, 0, 96, 96, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        return [...bytes];
      };
      const picture = read();
      if (!window.record) return { picture };
      await loseContext(gl)();
      return { picture, restored: read(), refusals: record.refusals };
    };
    const [usual, minimal] = [await runWith(t, null, body), await runWith(t, [], body)];
    assert.deepEqual(minimal.refusals, []);
    assert.deepEqual(minimal.restored, minimal.picture);
    assertSamePicture(minimal.picture, usual.picture, 0.08);
    assert.ok(usual.picture.every((value, i) => value <= usual.picture[i | 3]));
    assert.ok(usual.picture.some((value, i) => i % 4 === 3 && value < 10));
  });

  test('are the same on each of 32 canvases, and free what they have made when they are switched off', async (t) => {
    const { pictures, freed } = await runWith(t, null, async (make) => {
      const scene = await make();
      const canvases = Array.from({ length: 32 }, (_, i) => drawn(scene, i % 2 ? 70 - i : 40));
      const pictures = canvases.filter(({ width }) => width === 40).map(pixelsIn);
      Object.assign(scene, { bloom: 0, ambientOcclusion: 0, postEffects: [] }).activeCamera.aperture = 0;
      let textures = 0;
      const gl = canvases[0].getContext('webgl2');
      gl.deleteTexture = (texture) => WebGL2RenderingContext.prototype.deleteTexture.call(gl, texture, textures++);
      scene.draw(canvases[0]);
      return { pictures, freed: textures };
    });
    for (const picture of pictures) assert.deepEqual(picture, pictures[0]);
    assert.ok(freed > 10, `${freed}`);
  });

  test('leave a contact shadow, an outline, a label and surfaces that cross as they are', async (t) => {
    const veil = (color, angle) =>
      `<cube size="1.5 1.5 .01" position="0 1 1" rotation="0 ${angle} 0" color="${color}"><material model="unlit" opacity=".5"/></cube>`;
    const scene = (settings) => `<scene background="none" contactShadow=".8" ${settings}><camera position="0 3 6"/>
      <light type="hemisphere" intensity=".8"/><sphere radius=".6" position="-1.5 .6 0" outline="gold"/>
      <label text="Hi" position="1.5 1 0"/>${veil('red', 30)}${veil('blue', -30)}</scene>`;
    const [off, on] = await draw(t, [scene(''), scene('bloom="1" ambientOcclusion="1"')], 96);
    assertSamePicture(on, off, 0.002);
  });

  test("are in a camera's render target, the right way up", async (t) => {
    const [direct, onScreen] = await runWith(t, null, async (make) => {
      const scene = await make();
      scene.postEffects = [...scene.postEffects, new PostEffect('void post(inout Pixel p) { p.color.g *= p.uv.y; }')];
      // The sampling patterns are upside down there, which a small picture would show in a strong blur.
      scene.background = 'navy';
      scene.activeCamera.aperture = 0.1;
      const texture = new Texture(scene.activeCamera, { resolution: 96, filter: 'nearest', mipmaps: false });
      return [scene, flatScene(new Cube({ texture }))].map((each) => pixelsIn(drawn(each, 96)));
    });
    assertSamePicture(onScreen, direct, 0.06);
  });
});

test('the part is downloaded by the first effect, and a picture that was drawn without it is drawn again', async (t) => {
  const seen = await run(t, null, async () => {
    const isFetched = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('fwgl-post'));
    const scene = flatScene(
      new Cube({ size: 0.5, material: new Material({ emissive: 'white', emissiveStrength: 8 }) }),
    );
    scene.toneMapping = 'agx';
    await scene.ready();
    const canvas = drawn(scene);
    const before = isFetched();
    scene.bloom = 1;
    scene.draw(canvas);
    return [before, await eventually(() => colorAt(canvas, 0.3)[0] > 50), isFetched()];
  });
  assert.deepEqual(seen, [false, true, true]);
});
