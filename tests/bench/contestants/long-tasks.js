// Runs in the page. Each engine fetches a model and shows it with its textures, as its manual's first example does.

import { Scene as FwglScene, init, Light, loadScene } from 'fwgl';
import { Box3, DirectionalLight, PerspectiveCamera, Scene, Sphere, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { makeCanvas } from '../timer.js';

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Marks the start in the browser's trace, which has the length of each task. */
async function watched(show) {
  await pause(200);
  const { startTime } = performance.mark('load');
  const triangles = await show();
  const total = performance.now() - startTime;
  await pause(10);
  return { total, triangles };
}

/** A frame starts by clearing its buffers. */
function firstFrameOn(canvas) {
  const gl = canvas.getContext('webgl2');
  return new Promise((resolve) => {
    gl.clear = (mask) => resolve(WebGL2RenderingContext.prototype.clear.call(gl, mask));
  });
}

export async function fwgl(url) {
  await init();
  const canvas = makeCanvas(128);
  // This makes the context before the watch starts, as three.js's renderer does.
  new FwglScene().draw(canvas);
  return watched(async () => {
    const scene = await loadScene(url, { waitForTextures: true });
    scene.addLight(new Light({ type: 'directional' }));
    const loop = scene.run(canvas);
    await firstFrameOn(canvas);
    loop.stop();
    return scene.stats.triangles;
  });
}

export function three(url) {
  const renderer = new WebGLRenderer({ canvas: makeCanvas(128), antialias: true });
  renderer.render(new Scene(), new PerspectiveCamera());
  return watched(async () => {
    const scene = new Scene().add((await new GLTFLoader().loadAsync(url)).scene, new DirectionalLight());
    const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere());
    const camera = new PerspectiveCamera(45, 1, radius, radius * 5);
    camera.position.copy(center).z += radius * 3;
    await new Promise(requestAnimationFrame);
    renderer.render(scene, camera);
    return renderer.info.render.triangles;
  });
}
