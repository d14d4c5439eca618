// What programs do round after round with no thought for memory. It runs in Node and in a page.
import { Cube, init, loadModel, Material, Mesh, memoryUse, renderPixels, Scene, Sphere, Texture, writeGlb } from 'fwgl';

function pixels(side) {
  return { width: side, height: side, data: new Uint8Array(side * side * 4).fill(255) };
}

const positions = Float32Array.from({ length: 9 * 35_000 }, (_, i) => i % 7);

/** About 4 MiB in the engine. Each round's is different, since equal geometry is kept once. */
function meshOf(round) {
  positions[0] = round;
  return new Mesh({ positions });
}

function swap(scene, node) {
  for (const old of scene.objects) scene.removeObject(old);
  scene.addObject(node);
}

function disposeScene(image, draw) {
  const scene = new Scene();
  scene.addObject(new Cube({ texture: new Texture(image) }));
  draw(scene);
  scene.dispose();
}

/** Each gives the function for one round. */
const habits = {
  disposeScenes(_, draw) {
    const image = pixels(2048);
    return () => disposeScene(image, draw);
  },
  removeMeshes: (scene) => (round) => swap(scene, meshOf(round)),
  async removeModels(scene) {
    const mesh = meshOf(0);
    const glb = await writeGlb(mesh);
    mesh.dispose();
    const view = new DataView(glb.buffer);
    const firstNumber = 28 + view.getUint32(12, true);
    return async (round) => {
      view.setFloat32(firstNumber, round / 1000, true);
      swap(scene, await loadModel(glb));
    };
  },
  replaceTextures(scene) {
    const [cube, image] = [scene.addObject(new Cube()), pixels(1024)];
    return () => cube.setTexture(new Texture(image));
  },
};

const loops = {
  disposeScenesAtOnce(rounds) {
    const image = pixels(2048);
    for (let round = 0; round < rounds; round++) disposeScene(image, () => {});
  },
  removeMeshesAtOnce(rounds) {
    const scene = new Scene();
    for (let round = 0; round < rounds; round++) swap(scene, meshOf(round));
  },
  replaceTexturesAtOnce(rounds) {
    const step = habits.replaceTextures(new Scene());
    for (let round = 0; round < rounds; round++) step();
  },
  /** Awaiting what is ready does not end the task. */
  async removeTexturedAtOnce(rounds) {
    const [scene, image] = [new Scene(), pixels(512)];
    for (let round = 0; round < rounds; round++) {
      const [texture, material] = [new Texture(image), new Material({ normalMap: new Texture(image) })];
      await swap(scene, new Sphere({ texture, material, segments: 200 + round, rings: 100 }));
    }
  },
  /** As a script that makes many pictures does. What it awaits needs no task of its own. */
  async renderMeshes(rounds) {
    const scene = new Scene();
    for (let round = 0; round < rounds; round++) {
      swap(scene, Object.assign(meshOf(round), { visible: false }));
      await renderPixels(scene, { width: 1, height: 1 });
    }
  },
  async loadTinyImages(count) {
    const tga = (i) => Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, i, i >> 8, 0);
    await Promise.all(Array.from({ length: count }, (_, i) => new Texture(new Blob([tga(i)])).ready()));
  },
};

/** The most MiB that the engine took from the browser. */
export async function measureHabit(name, rounds, nextFrame, draw = () => {}) {
  await init();
  if (loops[name]) await loops[name](rounds);
  else {
    const step = await habits[name](new Scene(), draw);
    for (let round = 0; round < rounds; round++) {
      await step(round);
      await nextFrame();
    }
  }
  return memoryUse().heapBytes / 2 ** 20;
}
