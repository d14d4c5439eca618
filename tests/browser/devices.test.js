// What phones and other real devices need of the renderer, and scenes at the ends of its range.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser({ folders: { '/scenes/': join(root, 'scenes') } });
const red = [255, 0, 0];

/** Runs in the page, and gives it more globals. */
async function addHelpers() {
  Object.assign(window, await import('/support/minimal-context.js'), {
    /** Whether it comes true within 300 frames. */
    async eventually(isTrue) {
      for (let i = 0; i < 300 && !isTrue(); i++) await frames(1);
      return isTrue();
    },
    shows: (canvas, color) => eventually(() => colorAt(canvas).every((value, i) => Math.abs(value - color[i]) <= 1)),
    async drawsDuring(count) {
      const before = record.draws.length;
      await frames(count);
      return record.draws.length - before;
    },
    /** A ball on a floor, with each thing moved by `offset`. */
    yard(light = {}, offset = 0) {
      const at = (...point) => point.map((value) => value + offset);
      const scene = new Scene();
      scene.addCamera(new Camera(at(3.1, 3.3, 5.2), at(0, 0.3, 0)));
      scene.addLight(new Light({ position: at(-2.3, 4.1, 1.2), target: at(0, 0, 0), ambientColor: '#333', ...light }));
      scene.addObject(new Plane({ id: 'floor', size: 8, position: at(0, 0, 0) }));
      scene.addObject(new Sphere({ id: 'ball', radius: 0.7, position: at(0.1, 0.9, 0.2), color: 'tomato' }));
      return scene;
    },
  });
}

/** Runs `body` in a new page. With a list of `extensions` its contexts are minimal but for those, and it has their `record`. */
async function run(t, extensions, body, argument) {
  const page = await browser.start(t);
  await page.evaluate(addHelpers);
  if (extensions)
    await page.evaluate((extensions) => {
      window.record = useMinimalContexts(extensions);
    }, extensions);
  return page.evaluate(body, argument);
}

/** The share of pixels at which a channel differs by more than 8 in 255. */
function shareDiffering(picture, reference) {
  let count = 0;
  for (let at = 0; at < reference.length; at += 4)
    count += [0, 1, 2, 3].some((i) => Math.abs(picture[at + i] - reference[at + i]) > 8);
  return count / (reference.length / 4);
}

function assertSamePicture(picture, reference, most = 0.002) {
  assert.ok(new Set(reference).size > 20, 'the reference is blank');
  const share = shareDiffering(picture, reference);
  assert.ok(share <= most, `${(share * 100).toFixed(2)}% of the pixels differ`);
}

/** Each runs in the page, and adds to the yard. */
const features = {
  'one light': () => {},
  '600 lights': (scene) => {
    for (let i = 0; i < 600; i++)
      scene.addLight(
        new Light({ position: [(i % 25) / 3 - 4, 0.2, Math.floor(i / 25) / 3 - 4], range: 0.4, intensity: 0.3 }),
      );
  },
  '3,000 objects, with a material each': (scene) => {
    for (let i = 0; i < 3000; i++) {
      const material = new Material({ tint: [(i % 7) / 7, (i % 11) / 11, i / 3000], model: i % 2 ? 'pbr' : 'phong' });
      scene.addObject(new Cube({ size: 0.1, position: [(i % 60) / 8 - 4, 0, Math.floor(i / 60) / 7 - 4], material }));
    }
  },
  'every map, a custom shader, shadows, an environment and fog, on a skinned model': async (scene) => {
    const image = (name) => new Texture(`/scenes/textures/${name}.png`);
    const maps = ['metallicRoughnessMap', 'occlusionMap', 'emissiveMap', 'layer1', 'layer2', 'layerMask'];
    const material = new Material({
      ...Object.fromEntries(maps.map((name, i) => [name, image(['bricks', 'tiles', 'planet'][i % 3])])),
      model: 'pbr',
      normalMap: image('bricks-normal'),
      shader: new Shader(`uniform sampler2D first;
        uniform sampler2D second;
        void vertex(inout Vertex v) { v.custom = v.color; }
        void surface(inout Surface s) { s.color.rgb *= 0.5 + texture(first, s.uv).r * texture(second, s.custom.xy).g; }`),
      uniforms: { first: image('tiles'), second: image('crate') },
    });
    const model = scene.addObject(await loadModel('/scenes/models/humanoid.glb'));
    model.setPosition(1.5, 0, 1.5).play('walk');
    const dress = (node) => {
      if (node instanceof GraphicObject) Object.assign(node, { material, texture: image('crate') });
      node.objects.forEach(dress);
    };
    [model, scene.addObject(new Cube({ size: 1, position: [-1.5, 0.5, 1] }))].forEach(dress);
    for (const type of ['directional', 'point', 'spot'])
      scene.addLight(new Light({ type, position: [2, 4, type.length - 6], intensity: 0.2, shadows: true }));
    for (let i = 0; i < 40; i++)
      scene.addLight(new Light({ position: [i / 5 - 4, 0.3, 2], range: 0.6, intensity: 0.2 }));
    scene.environment = scene.sky = new Texture('/scenes/skies/evening.hdr');
    Object.assign(scene, { fog: 'exponential', toneMapping: 'neutral', exposure: 0.5 });
  },
  'shadow maps and an image that are larger than the device allows': (scene) => {
    scene.shadowResolution = 4096;
    scene.addLight(
      new Light({ type: 'directional', position: [2, 4, 1], intensity: 0.4, shadows: true, shadowSoftness: 0 }),
    );
    const data = Uint8Array.from({ length: 4096 * 4 * 4 }, (_, i) => (i % 4 === 0 ? (i % 16384) >> 6 : 255));
    scene.addObject(
      new Cube({ size: 1, position: [2, 0.5, 0], texture: new Texture({ width: 4096, height: 4, data }) }),
    );
  },
  'lines, points, a label, transparency, each classic model and a render target': (scene) => {
    scene.addObject(new Lines({ positions: [-2, 1, 2, 2, 2, 1], width: 5 }));
    scene.addObject(new Points({ positions: [1, 1, 2, 2, 1, 2], size: 6 }));
    scene.addObject(new Label({ text: 'Yard', position: [0, 2, 0] }));
    for (const [i, model] of ['unlit', 'blinn', 'gouraud', 'flat', 'toon'].entries()) {
      const material = new Material({ model, opacity: i % 2 ? 0.5 : 1 });
      scene.addObject(new Sphere({ radius: 0.3, position: [i * 0.7 - 1, 0.3, 2], material }));
    }
    const overhead = scene.addCamera(new Camera([0, 8, 1], [0, 0, 0]));
    scene.addObject(new Cube({ size: 1, position: [2, 0.5, -1], texture: new Texture(overhead, { resolution: 64 }) }));
  },
  'particles and a wave': async (scene) => {
    const [effects, waves] = await Promise.all([import('fwgl/effects'), import('fwgl/wave')]);
    await Promise.all([effects.init(), waves.init()]);
    new effects.Emitter(scene.addObject(new SceneNode({ position: [2, 0, 1] })), { rate: 2000, warmUp: 1, seed: 1 });
    const wave = new waves.Wave({ src: '/scenes/waves/reef.txt', size: 60, spray: 0, position: [0, -6, -10] });
    scene.addObject(await wave.ready());
  },
};

const drawYardWith = (feature) => `(async () => {
  const scene = yard();
  await (${feature})(scene);
  await scene.ready();
  scene.update(0.25);
  const picture = pixelsIn(drawn(scene, 96));
  const { refusals, programs, usesFirstVertex } = window.record ?? {};
  const flat = programs?.flatMap(({ varyings }) => varyings.filter(({ isFlat }) => isFlat).map(({ name }) => name));
  return { picture, warnings: scene.warnings.map(String), refusals, flat, usesFirstVertex };
})()`;

describe("with only WebGL2's minimums", () => {
  test('the wrapped context itself takes what is at each limit, and refuses one more', async (t) => {
    const { linked, refusals, flat } = await run(t, [], () => {
      const gl = makeCanvas().getContext('webgl2');
      const link = (vertex, fragment, value) => {
        const program = gl.createProgram();
        const sources = [
          [gl.VERTEX_SHADER, `${vertex}\nvoid main() { gl_Position = vec4(0); }`],
          [gl.FRAGMENT_SHADER, `${fragment}\nout vec4 color; void main() { color = ${value}; }`],
        ];
        for (const [type, source] of sources) {
          const shader = gl.createShader(type);
          gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
          gl.compileShader(shader);
          gl.attachShader(program, shader);
        }
        gl.linkProgram(program);
        return gl.getProgramParameter(program, gl.LINK_STATUS);
      };
      const sum = (count, term) => Array.from({ length: count }, (_, i) => term(i)).join('+');
      const linked = [0, 1].map((more) => {
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 2048 + more, 1);
        return [
          link(
            '',
            `uniform sampler2D s[${16 + more}];`,
            sum(16 + more, (i) => `texture(s[${i}], vec2(0))`),
          ),
          link('', `uniform vec4 u[${224 + more}];`, 'u[int(gl_FragCoord.x)]'),
          link('', `layout(std140) uniform B { vec4 u[${1024 + more}]; };`, 'u[int(gl_FragCoord.x)]'),
          link(
            `#define OUT flat out\n#ifdef OUT\nOUT vec4 v[${15 + more}];\n#else\nout vec4 w;\n#endif`,
            '',
            'vec4(0)',
          ),
        ];
      });
      return { linked, refusals: record.refusals, flat: record.programs.at(-1).varyings };
    });
    assert.deepEqual(linked, [Array(4).fill(true), Array(4).fill(false)]);
    assert.equal(refusals.length, 5);
    assert.deepEqual(flat, [{ name: 'v', type: 'vec4', count: 16, isFlat: true }]);
  });

  for (const [name, feature] of Object.entries(features))
    test(`a scene looks as it does on any device, with ${name}`, async (t) => {
      const reference = await run(t, null, drawYardWith(feature));
      const { picture, refusals, warnings } = await run(t, [], drawYardWith(feature));
      assert.deepEqual([refusals, warnings, reference.warnings], [[], [], []]);
      // A smaller shadow map moves a shadow's edge.
      assertSamePicture(picture, reference.picture, 0.005);
    });
});

describe('on a phone', () => {
  test('no program has a flat varying, unless the first vertex is made the provoking one', async (t) => {
    const all = `async (scene) => { for (const add of [${Object.values(features).slice(3)}]) await add(scene); }`;
    const { flat, usesFirstVertex } = await run(t, ['WEBGL_provoking_vertex'], drawYardWith(all));
    assert.deepEqual(usesFirstVertex ? [] : [...new Set(flat)], []);
  });

  for (const extensions of [[], ['KHR_parallel_shader_compile']])
    test(`a context that is lost while a program links heals, with the extensions [${extensions}]`, async (t) => {
      const outcome = await run(t, extensions, async () => {
        let restore;
        record.onLink = (gl) => {
          restore ??= loseContext(gl);
        };
        const [scene, canvas] = [flatScene(new Cube({ color: 'red' })), makeCanvas()];
        const error = await thrownBy(() => scene.draw(canvas));
        await restore();
        return error ?? { healed: await shows(canvas, [255, 0, 0]), another: colorAt(drawn(scene)) };
      });
      assert.deepEqual(outcome, { healed: true, another: red });
    });

  /** Runs in the page. An unlit white square on black, whose edges are grey only where they are antialiased. */
  function drawSquare(antialias) {
    const scene = flatScene(new Cube({ size: 1, color: 'white', rotation: [0, 0, 20] }));
    scene.antialias = antialias;
    const isSmooth = pixelsIn(drawn(scene)).some((value) => value > 0 && value < 255);
    return { ...record, stored: [...record.stored], isSmooth };
  }

  test('no multisampled or depth buffer is stored after a frame, whose edges are still smooth', async (t) => {
    const { contexts, stored, isSmooth } = await run(t, [], drawSquare, true);
    const keeping = contexts.filter(
      (each) => each.preserveDrawingBuffer && (each.antialias || each.depth || each.stencil),
    );
    assert.deepEqual({ keeping, stored, isSmooth }, { keeping: [], stored: [], isSmooth: true });
  });

  test('with antialias off, nothing is multisampled and there are no more draws', async (t) => {
    const [smooth, jagged] = [await run(t, [], drawSquare, true), await run(t, [], drawSquare, false)];
    assert.equal(jagged.isSmooth, false);
    assert.deepEqual(
      [...jagged.draws, ...jagged.renderbuffers].filter(({ samples }) => samples > 1),
      [],
    );
    assert.ok(
      jagged.draws.length <= smooth.draws.length,
      `${jagged.draws.length} draws against ${smooth.draws.length}`,
    );
  });

  test('toDataURL has the picture, long after a draw and in a loop that has nothing to draw', async (t) => {
    const colors = await run(t, [], async () => {
      const scene = flatScene(new Cube({ color: 'red' }));
      const canvases = [drawn(scene), makeCanvas()];
      scene.run(canvases[1]);
      await frames(10);
      await new Promise((resolve) => setTimeout(resolve));
      const decode = async (url) => colorAt(await createImageBitmap(await (await fetch(url)).blob()));
      return Promise.all(canvases.map((canvas) => decode(canvas.toDataURL())));
    });
    assert.deepEqual(colors, [red, red]);
  });

  for (const [maxPixelRatio, ratio] of [
    [undefined, 2],
    [1, 1],
    [4, 3],
  ])
    test(`at a device pixel ratio of 3, a maxPixelRatio of ${maxPixelRatio} gives ${ratio}`, async (t) => {
      const body = async (maxPixelRatio) => {
        Object.defineProperty(window, 'devicePixelRatio', { value: 3 });
        const scene = flatScene(new Points({ positions: [5, 0, 0], size: 10, color: 'white' }));
        const camera = scene.addCamera(new Camera([5, 0, 5], [5, 0, 0]));
        const canvas = makeCanvas();
        canvas.style = 'width: 50px; height: 40px';
        scene.run(canvas, null, maxPixelRatio ? { camera, maxPixelRatio } : camera);
        await shows(canvas, [255, 255, 255]);
        const area = pixelsIn(canvas).reduce((sum, value, i) => sum + (i % 4 === 0 ? value / 255 : 0), 0);
        return [canvas.width, canvas.height, Math.round(Math.sqrt(area))];
      };
      // A point's size is in CSS pixels.
      assert.deepEqual(await run(t, [], body, maxPixelRatio), [50 * ratio, 40 * ratio, 10 * ratio]);
    });

  test('an additive effect shows on a transparent canvas, and in its screenshots', async (t) => {
    const colors = await run(t, null, async () => {
      const effects = await import('fwgl/effects');
      await effects.init();
      const scene = flatScene();
      scene.background = null;
      const looks = { look: 'square', size: 1, color: 'red', opacity: 0.6, blending: 'additive' };
      new effects.Emitter(scene.addObject(new SceneNode()), { ...looks, rate: 0, speed: 0 }).emit(1);
      scene.update(0.1);
      const canvas = drawn(scene);
      const files = [await (await fetch(canvas.toDataURL())).blob(), await scene.snapshot()];
      const images = await Promise.all(files.map((file) => createImageBitmap(file)));
      return [canvas, ...images].map((image) => [pixelAt(image), pixelAt(image, 0.05, 0.05)]);
    });
    for (const [[r, g, b, alpha], corner] of colors) {
      // Over a black page, it is the light that it adds.
      assertClose(
        [r, g, b].map((value) => (value * alpha) / 255),
        [0.6 * 255, 0, 0],
        2,
      );
      assert.equal(corner[3], 0);
    }
  });

  test('decoded images take no wasm memory until something reads them, and outlive a lost context', async (t) => {
    const side = 2048;
    const body = async (side) => {
      const imageOf = async (color) => {
        const painter = new OffscreenCanvas(side, side).getContext('2d');
        painter.fillStyle = color;
        painter.fillRect(0, 0, side, side);
        return new Texture(URL.createObjectURL(await painter.canvas.convertToBlob()));
      };
      const before = memoryUse().heapBytes;
      const material = new Material({ model: 'pbr', emissive: 'white', emissiveMap: await imageOf('#f00') });
      const maps = { normalMap: '#8080ff', occlusionMap: '#fff', metallicRoughnessMap: '#0f0' };
      for (const [name, color] of Object.entries(maps)) material[name] = await imageOf(color);
      const scene = flatScene(new Cube({ material, texture: await imageOf('#00f') }));
      await scene.ready();
      const canvas = drawn(scene);
      const first = colorAt(canvas);
      await loseContext(canvas.getContext('webgl2'))();
      const healed = await shows(canvas, first);
      const grown = memoryUse().heapBytes - before;
      const { data } = await renderPixels(scene, { width: 1, height: 1 });
      return { grown, first, healed, onCpu: [...data.subarray(0, 3)] };
    };
    const { grown, ...colors } = await run(t, null, body, side);
    // With no lights, a pixel is its emissive colour plus its base colour.
    assert.deepEqual(colors, { first: [255, 0, 255], healed: true, onCpu: [255, 0, 255] });
    assert.ok(grown < side * side * 4, `five images took ${grown} bytes, which is more than one's pixels`);
  });
});

describe('a render loop', () => {
  test('draws nothing while nothing changes, still calls onFrame, and draws each kind of change', async (t) => {
    const { idleCalls, idleDraws, stale } = await run(t, [], async () => {
      const [material, texture] = [new Material(), new Texture({ width: 1, height: 1, data: [255, 255, 255, 255] })];
      const [cube, light] = [new Cube({ size: 1, material, texture }), new Light([1, 2, 4])];
      const [scene, canvas] = [flatScene(cube, light), makeCanvas()];
      let calls = 0;
      scene.run(canvas, () => calls++);
      const changes = {
        start: () => {},
        rotation: () => cube.rotate(20, 30, 0),
        material: () => Object.assign(material, { tint: 'gold' }),
        pixels: () => texture.update({ width: 1, height: 1, data: [255, 0, 0, 255] }),
        light: () => Object.assign(light, { intensity: 0.5 }),
        camera: () => Object.assign(scene.activeCamera, { viewHeight: 3 }),
        background: () => Object.assign(scene, { background: 'navy' }),
        child: () => cube.addObject(new Sphere({ radius: 0.6 })),
        tween: () => cube.tween({ position: [0.5, 0, 0] }, 0.05),
        size: () => Object.assign(canvas.style, { width: '48px', height: '48px' }),
        visibility: () => Object.assign(cube, { visible: false }),
      };
      const [stale, idleDraws] = [[], {}];
      for (const [name, change] of Object.entries(changes)) {
        const before = String(pixelsIn(canvas));
        await change();
        if (!(await eventually(() => String(pixelsIn(canvas)) !== before))) stale.push(name);
        await frames(5);
        idleDraws[name] = await drawsDuring(3);
      }
      calls = 0;
      await frames(5);
      return { idleCalls: calls, idleDraws, stale };
    });
    assert.deepEqual({ idleCalls, stale }, { idleCalls: 5, stale: [] });
    assert.deepEqual(
      Object.entries(idleDraws).filter(([, count]) => count > 0),
      [],
    );
  });

  test('keeps drawing a shader that reads the time', async (t) => {
    const draws = await run(t, [], async () => {
      const shader = new Shader('void surface(inout Surface s) { s.color.rgb = vec3(1.0, 0.0, fract(s.time)); }');
      flatScene(new Cube({ material: new Material({ shader }) })).run(makeCanvas());
      await frames(10);
      return [await drawsDuring(2), await drawsDuring(2)];
    });
    assert.ok(
      draws.every((count) => count > 0),
      `${draws}`,
    );
  });

  for (const [where, style] of Object.entries({ 'below the window': 'margin-top: 5000px', hidden: 'display: none' }))
    test(`draws nothing while its canvas is ${where}, and catches up when it is back`, async (t) => {
      const body = async (style) => {
        const [cube, canvas] = [new Cube({ color: 'red' }), makeCanvas()];
        let calls = 0;
        flatScene(cube).run(canvas, () => cube.rotate(0, 0, ++calls));
        await shows(canvas, [255, 0, 0]);
        canvas.style = style;
        // An observer reports in a task of its own, some frames later.
        for (let i = 0; i < 20 && (await drawsDuring(3)) > 0; i++);
        cube.color = 'blue';
        calls = 0;
        const away = { draws: await drawsDuring(5), calls };
        canvas.style = '';
        return { ...away, caughtUp: await shows(canvas, [0, 0, 255]) };
      };
      assert.deepEqual(await run(t, [], body, style), { draws: 0, calls: 5, caughtUp: true });
    });

  test('takes a new light and fog without waiting for a program or dropping a frame', async (t) => {
    const outcome = await run(t, ['KHR_parallel_shader_compile'], async () => {
      const sun = () => new Light({ type: 'directional', position: [0, 0, 1], intensity: 0.4, specularColor: 'black' });
      const cube = new Cube({ color: 'white' });
      const [scene, canvas] = [flatScene(cube, sun()), makeCanvas()];
      const drawsAtFrame = [];
      scene.run(canvas, () => {
        cube.rotate(0, 0, 1);
        drawsAtFrame.push(record.draws.length);
      });
      const grey = (value) => shows(canvas, Array(3).fill(value * 255));
      const shown = [await grey(0.4)];
      drawsAtFrame.length = record.blockingQueries.length = 0;
      scene.addLight(sun());
      shown.push(await grey(0.8));
      // The cube's face is 4 from the camera, which is half way into the fog.
      Object.assign(scene, { fog: 'linear', fogNear: 0, fogFar: 8 });
      shown.push(await grey(0.4));
      const dropped = drawsAtFrame.filter((count, i) => count === drawsAtFrame[i - 1]).length;
      return { blocking: record.blockingQueries, shown, dropped };
    });
    assert.deepEqual(outcome, { blocking: [], shown: [true, true, true], dropped: 0 });
  });
});

describe('scene.prepare', () => {
  /** Runs in the page. The scene needs several programs, and has an image of a size that nothing else has. */
  async function prepareAndDraw(prepares) {
    const scene = yard({ type: 'directional', shadows: true });
    const texture = new Texture({ width: 37, height: 37, data: new Uint8Array(37 * 37 * 4).fill(255) });
    scene.addObject(new Cube({ size: 1, position: [2, 0.5, 0], texture, material: new Material({ model: 'pbr' }) }));
    const canvas = makeCanvas(96);
    const counts = () => [record.programs.length, record.textures.filter(({ width }) => width === 37).length];
    if (prepares) await scene.prepare(canvas);
    const prepared = counts();
    scene.draw(canvas);
    const { blockingQueries, mostLinking } = record;
    return { picture: pixelsIn(canvas), prepared, drawn: counts(), blockingQueries, mostLinking };
  }

  for (const extensions of [[], ['KHR_parallel_shader_compile']])
    test(`leaves the next draw nothing to link or upload, with the extensions [${extensions}]`, async (t) => {
      const { picture, prepared, drawn, blockingQueries, mostLinking } = await run(t, extensions, prepareAndDraw, true);
      assert.deepEqual(drawn, prepared);
      assert.ok(prepared.every((count) => count > 0));
      assertSamePicture(picture, (await run(t, [], prepareAndDraw, false)).picture, 0);
      if (extensions.length === 0) return;
      assert.deepEqual(blockingQueries, []);
      assert.ok(mostLinking > 1, 'the programs linked one after another');
    });
});

describe('range', () => {
  for (const type of ['directional', 'point']) {
    test(`a scene with a ${type} light draws and picks 1,000,000 from the origin as it does there`, async (t) => {
      const body = (type) =>
        [0, 1e6].map((offset) => {
          const scene = yard({ type, shadows: true }, offset);
          const picture = pixelsIn(drawn(scene, 128));
          const hits = [scene.pick(64, 50), scene.pick(70, 56), scene.pick(40, 90)];
          const points = hits.flatMap((hit) => [...hit.point].slice(0, 3).map((value) => value - offset));
          return { picture, ids: hits.map((hit) => hit.object.id), points };
        });
      const [near, far] = await run(t, null, body, type);
      assertSamePicture(far.picture, near.picture);
      assert.deepEqual([near.ids, far.ids], Array(2).fill(['ball', 'ball', 'floor']));
      assertClose(far.points, near.points, 1e-3);
    });

    test(`one unseen far object leaves a ${type} light's nearby shadows as they were`, async (t) => {
      const body = (type) => {
        const scene = yard({ type, shadows: true });
        const canvas = drawn(scene, 192);
        const alone = pixelsIn(canvas);
        scene.addObject(new Cube({ position: [-100_000, 0, 0] }));
        scene.draw(canvas);
        return [pixelsIn(canvas), alone];
      };
      assertSamePicture(...(await run(t, null, body, type)));
    });
  }

  for (const [device, extensions] of Object.entries({ 'this device': null, 'a minimal device': [] }))
    test(`a 2 mm plate on a building in millimetres shows at every zoom, on ${device}`, async (t) => {
      const spoilt = await run(t, extensions, () => {
        const scene = new Scene();
        const camera = scene.addCamera(new Camera({ farPlaneDistance: 200_000 }));
        scene.addObject(new Cube({ size: 20_000, position: [0, 0, -10_000], color: 'white' }));
        scene.addObject(new Cube({ size: [8000, 8000, 2], position: [0, 0, 1], color: 'red' }));
        const canvas = makeCanvas(128);
        return [100, 1000, 5000, 12_000, 30_000, 60_000].filter((distance) => {
          camera.position = [0.4, 0.3, 0.87].map((part) => part * distance);
          scene.draw(canvas);
          // The middle 8 x 8 pixels are all on the plate.
          const isMiddle = (at) => at >= 60 && at < 68;
          const greens = pixelsIn(canvas).filter((_, i) => i % 4 === 1);
          return greens.some((green, i) => green > 0 && isMiddle(i % 128) && isMiddle(i >> 7));
        });
      });
      assert.deepEqual(spoilt, []);
    });

  test('each of nine point lights has its shadow', async (t) => {
    const [height, range, aside] = [2, 4, 1.125];
    const body = ([height, range, aside]) => {
      const scene = new Scene();
      scene.addCamera(
        new Camera({ projection: 'orthographic', viewHeight: 24, position: [0, 10, 0], upVec: [0, 0, -1] }),
      );
      scene.addObject(new Plane({ size: 24, color: 'white' }));
      const places = [-8, 0, 8].flatMap((x) => [-8, 0, 8].map((z) => [x, z]));
      for (const [x, z] of places) {
        scene.addLight(new Light({ position: [x, height, z], range, specularColor: 'black', shadows: true }));
        scene.addObject(new Cube({ size: 0.4, position: [x + 0.5, height / 2, z] }));
      }
      const canvas = drawn(scene, 96);
      return places.map(([x, z]) =>
        [-aside, aside].map((step) => colorAt(canvas, (x + step) / 24 + 0.5, z / 24 + 0.5)[0]),
      );
    };
    const found = await run(t, null, body, [height, range, aside]);
    // The pixel's centre is an eighth from the light's row.
    const distance = Math.hypot(height, aside, 0.125);
    const lit = 255 * (height / distance) * (1 - (distance / range) ** 2) ** 2;
    assertClose(found.flat(), Array(9).fill([lit, 0]).flat(), 2);
  });
});
