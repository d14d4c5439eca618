// Runs in the page. Each loader is given a file's bytes, and is timed to its scene, and then
// through the script's part of the first frame.
import { init, loadScene, writeArchive } from 'fwgl';
import { Box3, ObjectLoader, PerspectiveCamera, Scene, Sphere, WebGLRenderer } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { makeCanvas } from '../timer.js';

let canvas;
let renderer;

/** Waits for the drawing, so that it does not run beside the next load. */
function finishDrawing() {
  const gl = canvas.getContext('webgl2');
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

async function timed(work) {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

export async function fwgl(bytes) {
  await init();
  canvas ??= makeCanvas(128);
  const [scene, load] = await timed(() => loadScene(bytes));
  const [, frame] = await timed(() => scene.draw(canvas));
  finishDrawing();
  const { triangles } = scene.stats;
  scene.dispose();
  return { load, frame, triangles };
}

export async function toArchive(bytes) {
  await init();
  const scene = await loadScene(bytes);
  const archive = (await writeArchive(scene)).buffer;
  scene.dispose();
  return archive;
}

const loaders = {
  obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)),
  fbx: (bytes) => new FBXLoader().parse(bytes, ''),
  glb: async (bytes) => (await new GLTFLoader().parseAsync(bytes, '')).scene,
  json: (bytes) => new ObjectLoader().parse(JSON.parse(new TextDecoder().decode(bytes))),
};

export async function three(bytes, loader) {
  canvas ??= makeCanvas(128);
  renderer ??= new WebGLRenderer({ canvas, antialias: true });
  const [scene, load] = await timed(async () => new Scene().add(await loaders[loader](bytes)));
  const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(45, 1, radius, radius * 5);
  camera.position.copy(center).z += radius * 3;
  const [, frame] = await timed(() => renderer.render(scene, camera));
  finishDrawing();
  scene.traverse((object) => object.geometry?.dispose());
  return { load, frame, triangles: renderer.info.render.triangles };
}
