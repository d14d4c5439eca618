// What phones and other real devices need of the renderer.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { assertSamePicture, runnerIn } from '../support/yard-page.js';

const run = runnerIn(useBrowser({ folders: { '/scenes/': join(root, 'scenes') } }));
const red = [255, 0, 0];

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
