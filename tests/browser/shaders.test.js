import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const paint = 'uniform vec3 color;\r\nvoid surface(inout Surface s) { s.color.rgb = color; } // café\r\n';
const browser = useBrowser({
  routes: {
    '/paint.glsl': ['text/plain', `\ufeff${paint}`],
    '/broken.glsl': ['text/plain', '/* one\n two */\nvoid vertex(inout Vertex v) {\n  v.position.y += wobble;\n}'],
  },
});

test("a surface function keeps the engine's lights, and its objects are one draw", async (t) => {
  const [colors, draws] = await browser.run(
    t,
    (paint) => {
      const material = new Material({ shader: new Shader(paint), uniforms: { color: [1, 0.5, 0] }, specular: 'black' });
      const scene = flatScene(new Light({ type: 'directional', position: [4, 0, 3] }));
      for (let i = 0; i < 100; i++) scene.addObject(new Cube({ material, position: [0, 0, -i] }));
      const before = colorAt(drawn(scene));
      material.setUniform('color', 'blue');
      return [[...before, ...colorAt(drawn(scene))], scene.stats.drawCalls];
    },
    paint,
  );
  assertClose(colors, [153, 76.5, 0, 0, 0, 153], 1);
  assert.equal(draws, 1);
});

test('a vertex function moves the surface and its shadow, by the time, even from out of sight', async (t) => {
  const seen = await browser.run(t, () => {
    const shader = new Shader('void vertex(inout Vertex v) { v.position.y -= v.time; }');
    const bar = new Cube({
      material: new Material({ shader, model: 'unlit' }),
      color: 'red',
      position: [-0.75, 1.4, 1],
      size: 0.3,
    });
    const light = new Light({ type: 'directional', position: [-3, 0, 4], shadows: true, specularColor: 'black' });
    const scene = flatScene(light, new Plane({ rotation: [90, 0, 0] }), bar);
    const canvas = drawn(scene);
    const before = [colorAt(canvas, 0.125), colorAt(canvas)];
    scene.update(1.4);
    scene.draw(canvas);
    return [...before, colorAt(canvas, 0.125), colorAt(canvas)];
  });
  assert.deepEqual(seen, [
    [204, 204, 204],
    [204, 204, 204],
    [255, 0, 0],
    [0, 0, 0],
  ]);
});

test('every type of uniform arrives, with any lighting model, whatever the names', async (t) => {
  const colors = await browser.run(t, () => {
    const shader = new Shader(`
      uniform float time, size; uniform int position; uniform bool lights; uniform vec2 uv; uniform highp vec4 color;
      uniform mat3 turn; uniform mat4 shift; uniform sampler2D image, noise;
      float shade(float x) { return x; }
      void vertex(inout Vertex v) { v.custom = shift * color; }
      void surface(inout Surface s) {
        s.color.r = lights ? shade(time) * float(position) + size + dFdx(0.0) : 0.0;
        s.color.g = (turn * vec3(uv, 0.0)).x + s.custom.x;
        s.color.b = texture(image, s.uv).b - texture(noise, s.uv).b;
      }`);
    const blue = (value) => new Texture({ width: 1, height: 1, data: [0, 0, value, 255] });
    const uniforms = {
      ...{ time: 0.2, position: 3, lights: true, uv: [0, 0.3], color: [0, 0, 0, 1], image: blue(255), noise: blue(51) },
      turn: [0, 0, 0, 1, 0, 0, 0, 0, 0],
      shift: new Array(16).fill(0).with(12, 0.1),
    };
    return ['phong', 'gouraud', 'toon', 'pbr'].map((model) =>
      colorAt(drawn(flatScene(new Cube({ material: new Material({ model, shader, uniforms }) })))),
    );
  });
  assertClose(colors.flat(), new Array(4).fill([153, 102, 204]).flat(), 1);
});

test("a compile error gives the user's own line, once, and the object is still drawn", async (t) => {
  const [warnings, color] = await browser.run(t, async () => {
    const scene = await new XMLReader().parseText(
      '<scene><cube color="red"><material shader="broken.glsl"/></cube></scene>',
    );
    await scene.ready();
    drawn(scene);
    const color = colorAt(drawn(scene));
    return [scene.warnings.map(({ code, message }) => `${code} ${message}`), color];
  });
  assert.equal(warnings.length, 1);
  assert.match(
    warnings[0],
    /^INVALID_SHADER Shader .*broken\.glsl, line 4: 'wobble'.*undeclared.*\n +v\.position\.y \+= wobble;$/,
  );
  assert.deepEqual(color, [255, 0, 0]);
});

test("a scene file's shader and uniforms are drawn, saved, and checked against each other", async (t) => {
  const { colors, xml, warning } = await browser.run(t, async () => {
    const read = (uniforms) =>
      new XMLReader().parseText(`<scene><cube><material shader="paint.glsl" uniforms="${uniforms}"/></cube></scene>`);
    const scene = await read('color: lime');
    await scene.ready();
    const scenes = [scene, await loadScene(await writeArchive(scene)), await read('colour: 1 0 0')];
    await Promise.all(scenes.map((each) => each.ready()));
    const colors = scenes.map((each) => colorAt(drawn(each)));
    scene.objects[0].material.setUniform('color', [0, 0.5, 1]);
    return { colors, xml: new XMLWriter().write(scene), warning: scenes[2].warnings[0].message };
  });
  assert.deepEqual(colors, [
    [0, 255, 0],
    [0, 255, 0],
    [0, 0, 0],
  ]);
  assert.equal(xml, '<scene><cube><material shader="paint.glsl" uniforms="color: 0 0.5 1"/></cube></scene>');
  assert.match(warning, /paint\.glsl: The shader has no uniform "colour"\. It has color\./);
});
