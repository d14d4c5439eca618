// Helpers that run in the browser.
import { Camera, Scene } from 'fwgl';

export function makeCanvas(width = 64, height = width) {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height }));
}

function pixelsOf(image) {
  const painter = new OffscreenCanvas(image.width, image.height).getContext('2d');
  painter.drawImage(image, 0, 0);
  return painter;
}

export function pixelsIn(image) {
  return [...pixelsOf(image).getImageData(0, 0, image.width, image.height).data];
}

/** [r, g, b, a] at fractions of the picture's width and height, from its top left. */
export function pixelAt(image, x = 0.5, y = 0.5) {
  return [...pixelsOf(image).getImageData(Math.floor(x * image.width), Math.floor(y * image.height), 1, 1).data];
}

export function colorAt(image, x, y) {
  return pixelAt(image, x, y).slice(0, 3);
}

/** Top left, top right, bottom left and bottom right. */
export function quarters(image) {
  return [0.25, 0.75].flatMap((y) => [0.25, 0.75].map((x) => colorAt(image, x, y)));
}

/** A black scene whose picture is the square from -1 to 1, seen from +Z, which is the front of a default cube. */
export function flatScene(...nodes) {
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 2 }));
  for (const node of nodes) scene.addObject(node);
  return scene;
}

export function drawn(scene, size) {
  const canvas = makeCanvas(size);
  scene.draw(canvas);
  return canvas;
}

export async function frames(count) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** The code and message of what `work` throws. */
export async function thrownBy(work) {
  try {
    await work();
  } catch (error) {
    return { name: error.name, code: error.code, message: error.message };
  }
}

/** Gives a function that counts the GL objects that have been made since, and not deleted. */
export function countGlObjects() {
  let count = 0;
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(gl).filter((each) => /^(create|delete)/.test(each))) {
    const original = gl[name];
    gl[name] = function (...args) {
      count += name.startsWith('create') ? 1 : -1;
      return original.apply(this, args);
    };
  }
  return () => count;
}
