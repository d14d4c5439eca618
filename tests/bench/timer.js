// Runs in the page. CPU time is the script's own; total time lasts until a one-pixel read returns.
import { countDraws } from './count-draws.js';
import { view } from './tree.js';
import { workloads } from './workloads.js';

export const softwareRenderers = /SwiftShader|llvmpipe|Basic Render/i;

export function rendererName() {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) throw new Error('This browser has no WebGL2, or has it turned off.');
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

export function makeCanvas(width, height = width) {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height }));
}

/** Reads the canvas itself, whatever framebuffer the contestant has left bound. It waits for all drawing. */
export function readPixels(canvas, width, height, corner = 0) {
  const gl = canvas.getContext('webgl2');
  const pixels = new Uint8Array(width * height * 4);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(corner, corner, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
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
    readPixels(canvas, 1, 1);
    samples.push({ cpu, total: performance.now() - start });
  }
  return samples;
}

/** CPU times of frames whose draw calls have no triangles, so that a GPU in software does not take the script's core. */
async function timeScript(canvas, frame, count) {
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

/**
 * Has a contestant build its scene. The task is a tree (`cubes`, `everyCube`), a `workload` by name with a `factor` for
 * its counts, or a `scene` as plain data. `size` is a width in pixels, in place of the scene's own. A `warmUpScene` is a small
 * one that is run first, so that the browser has compiled the contestant's code, as it has in any game.
 */
export async function setToWork(build, { cubes, everyCube, workload, factor = 1, scene, warmUpScene, size }) {
  if (warmUpScene) {
    const small = makeCanvas(16);
    await timeFrames(small, await build(small, warmUpScene), 300);
  }
  scene ??= workloads[workload]?.(factor);
  const { size: side, width = side, height = side } = scene ?? view;
  const canvas = size ? makeCanvas(size, Math.ceil((size * height) / width)) : makeCanvas(width, height);
  const start = performance.now();
  const frame = await build(canvas, scene ?? cubes, everyCube);
  return {
    built: performance.now() - start,
    width: canvas.width,
    frame,
    time: (count) => timeFrames(canvas, frame, count),
    timeScript: (count) => timeScript(canvas, frame, count),
    countDraws: () => countDraws(canvas.getContext('webgl2'), frame),
    picture() {
      frame();
      return readPixels(canvas, canvas.width, canvas.height);
    },
  };
}
