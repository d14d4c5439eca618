// glTF's material extensions on a device with only WebGL2's minimums.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

test('a material with every map fits 16 samplers, looks as on the CPU, and survives a lost context', async (t) => {
  const { refusals, onCpu, onGpu, restored, changed } = await browser.run(t, async () => {
    const { loseContext, useMinimalContexts } = await import('/support/minimal-context.js');
    const record = useMinimalContexts();
    const names = Object.entries(Object.getOwnPropertyDescriptors(Material.prototype)).flatMap(([name, { set }]) =>
      /Map$|^layer(\d|Mask)$/.test(name) && !set.isHint ? name : [],
    );
    // Each map has two texels of its own, and is wrapped in its own way.
    const maps = names.map((name, i) => {
      const texels = /normal|anisotropy/i.test(name)
        ? [140, 128, 250, 255, 110, 135, 250, 255]
        : [250, 150 + i * 5, 60, 255, 90 + i * 7, 240, 200 - i * 8, 255];
      const settings = { wrap: ['repeat', 'clamp', 'mirror'][i % 3], tiling: 2, filter: 'nearest' };
      return [name, new Texture({ width: 2, height: 1, data: new Uint8Array(texels) }, settings)];
    });
    const material = new Material({
      ...Object.fromEntries(maps),
      ...{
        model: 'pbr',
        metallic: 0.2,
        roughness: 0.6,
        emissive: [0.2, 0.2, 0.2],
        layer1Opacity: 0.3,
        layer2Opacity: 0.3,
      },
      ...{
        transmission: 0.6,
        thickness: 1,
        attenuationColor: 'pink',
        attenuationDistance: 1,
        dispersion: 1,
        bumpScale: 0,
      },
      ...{ clearcoat: 1, clearcoatRoughness: 0.6, sheenColor: 'white', iridescence: 1, anisotropy: 0.7 },
      shader: new Shader(`uniform sampler2D first;
        uniform sampler2D second;
        void surface(inout Surface s) { s.color.a *= texture(first, s.uv).a * texture(second, s.uv).a; }`),
      uniforms: { first: maps[0][1], second: maps[1][1] },
    });
    const texture = new Texture({ width: 1, height: 1, data: new Uint8Array([200, 220, 240, 255]) });
    const scene = flatScene(new Cube({ material, texture }));
    scene.environment = texture;
    scene.background = 'teal';
    scene.exposure = 0.5;
    scene.addLight(new Light({ type: 'directional', position: [1, 1, 2], shadows: true }));
    for (let i = 0; i < 12; i++) scene.addLight(new Light({ position: [i / 6 - 1, 0, 2], range: 2, intensity: 0.05 }));
    await scene.ready();

    const across = (picture) => [1, 3, 5, 7].flatMap((eighth) => colorAt(picture, eighth / 8));
    const canvas = drawn(scene);
    const onGpu = across(canvas);
    await loseContext(canvas.getContext('webgl2'))();
    const restored = across(canvas);
    const cpuPicture = async () => {
      const { data } = await renderPixels(scene, { width: 64, height: 64 });
      return across(await createImageBitmap(new ImageData(data, 64)));
    };
    const onCpu = await cpuPicture();
    material.sheenColorMap = material.iridescenceMap = new Texture({
      width: 1,
      height: 1,
      data: new Uint8Array([0, 0, 0, 255]),
    });
    scene.draw(canvas);
    return { refusals: record.refusals, onCpu, onGpu, restored, changed: [across(canvas), await cpuPicture()] };
  });
  assert.deepEqual(refusals, []);
  assertClose(onGpu, onCpu, 2);
  assert.deepEqual(restored, onGpu);
  assertClose(changed[0], changed[1], 2);
  assert.notDeepEqual(changed[0], onGpu);
});
