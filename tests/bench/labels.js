// What many labels cost in memory, draws and time.
import { figure, median, printTable } from './report.js';

/** Runs in the page. GPU memory is the size of every texture that is given storage while the labels are drawn. */
async function measure(count) {
  const { Camera, Cube, init, Label, memoryUse, Scene } = await import('fwgl');
  await init();
  const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 768 });
  const scene = new Scene();
  scene.addCamera(new Camera({ position: [0, 0, 130] }));
  const cube = scene.addObject(new Cube());
  scene.draw(canvas);
  cube.dispose();
  const gl = canvas.getContext('webgl2');
  const texelBytes = { [gl.R8]: 1, [gl.R32UI]: 4, [gl.RGBA32F]: 16, [gl.RGBA32UI]: 16 };
  let [gpu, draws] = [0, 0];
  const spy = (name, note) => {
    const original = gl[name].bind(gl);
    gl[name] = (...args) => {
      note(...args);
      original(...args);
    };
  };
  for (const name of ['texStorage2D', 'texStorage3D'])
    spy(
      name,
      (_target, _levels, format, width, height, depth = 1) =>
        (gpu += (texelBytes[format] ?? 16) * width * height * depth),
    );
  spy('drawElementsInstanced', () => draws++);

  const before = memoryUse().bytes;
  const timed = (work) => {
    const start = performance.now();
    work();
    scene.draw(canvas);
    const cpu = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return cpu;
  };
  const labels = [];
  const first = timed(() => {
    for (let i = 0; i < count; i++) {
      const position = [((i * 37) % 139) - 69, ((i * 53) % 101) - 50, (i % 17) - 8];
      labels.push(scene.addObject(new Label({ text: `Star ${i}`, size: 1.5, halo: 'black', position })));
    }
  });
  const result = { first, draws, gpu, wasm: memoryUse().bytes - before };
  const frames = (work) => Array.from({ length: 5 }, (_, frame) => timed(() => work(frame)));
  const moving = frames((frame) => scene.activeCamera.setPosition(frame * 5, 0, 130));
  const changing = frames((frame) => {
    for (const [i, label] of labels.slice(0, 100).entries()) label.text = `${frame * 100 + i} km`;
  });
  return { ...result, moving, changing };
}

export async function measureLabels(arena, { brief }) {
  console.log('\nLabels with a halo, each with a text of its own. Times are CPU ms');
  const rows = [['labels', 'engine MB', 'GPU MB', 'draws', 'make and draw', 'camera moves', '100 texts change']];
  for (const count of brief ? [2000] : [2000, 10_000]) {
    const page = await arena.openPage();
    const { wasm, gpu, draws, first, moving, changing } = await page.evaluate(measure, count);
    await page.close();
    rows.push([count, wasm / 1e6, gpu / 1e6, draws, first, median(moving), median(changing)].map(figure));
  }
  printTable(rows);
}
