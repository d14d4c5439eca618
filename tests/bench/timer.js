// Runs in the page. CPU time is the script's own; total time lasts until a one-pixel read returns.
import { view } from './tree.js';
import { workloads } from './workloads.js';

export function makeCanvas(size) {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = size;
  return document.body.appendChild(canvas);
}

/** Reads the canvas itself, whatever framebuffer the contestant has left bound. It waits for all drawing. */
function readPixels(canvas, size) {
  const gl = canvas.getContext('webgl2');
  const pixels = new Uint8Array(size * size * 4);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  return pixels;
}

/** Times `count` frames, each in a task of its own. */
export async function timeFrames(canvas, frame, count) {
  const samples = [];
  for (let i = 0; i < count; i++) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    frame();
    const cpu = performance.now() - start;
    readPixels(canvas, 1);
    samples.push({ cpu, total: performance.now() - start });
  }
  return samples;
}

/** CPU times of frames whose draw calls have no triangles, so that a GPU in software does not take the script's core. */
export async function timeScript(canvas, frame, count) {
  const gl = canvas.getContext('webgl2');
  const names = ['drawElements', 'drawElementsInstanced'];
  for (const name of names) {
    const draw = gl[name].bind(gl);
    gl[name] = (mode, _, ...others) => draw(mode, 0, ...others);
  }
  const samples = await timeFrames(canvas, frame, count);
  for (const name of names) delete gl[name];
  return samples.map(({ cpu }) => cpu);
}

export function nextPicture(canvas, frame) {
  frame();
  return Array.from(readPixels(canvas, canvas.width));
}

/**
 * Has a contestant build its scene. The task is a tree (`cubes`, `everyCube`), a `workload` by name with a `factor` for
 * its size, or a `crowd`.
 */
export async function setToWork(build, { cubes, everyCube, workload, factor = 1, crowd }) {
  const scene = crowd ?? workloads[workload]?.(factor);
  const canvas = makeCanvas((scene ?? view).size);
  const start = performance.now();
  const frame = await build(canvas, scene ?? cubes, everyCube);
  return {
    built: performance.now() - start,
    time: (count) => timeFrames(canvas, frame, count),
    timeScript: (count) => timeScript(canvas, frame, count),
    picture: () => nextPicture(canvas, frame),
  };
}
