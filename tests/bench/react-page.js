// Runs in the page. Mounts a React app of cubes, and times it up to its first picture and in later frames.
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { countDraws } from './count-draws.js';
import { readPixels, timeFrames } from './timer.js';

export const view = { side: 512, fovY: 45, eye: [0, 0, 140], light: [3, 4, 6], ambient: 0.25, diffuse: 0.75 };
export const cubeSize = 0.8;
export const degreesPerFrame = 0.5;
export const palette = ['#e6553f', '#f2a93b', '#e8e35a', '#62c46b', '#4cc3c9', '#4f83e0', '#9a6be0', '#e06bb4'];

/** A square wall, with one cube in the very middle. */
function wallOf(count) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => ({
    position: [(i % side) - (side >> 1), Math.floor(i / side) - (side >> 1), 0],
    color: palette[(i * 7 + Math.floor(i / side)) % palette.length],
  }));
}

/** Each library's own loop runs, but its frames come when they are asked for. So waiting for the screen is not timed. */
function takeOverFrames() {
  let [waiting, lastId] = [new Map(), 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  return () => {
    const due = waiting;
    waiting = new Map();
    for (const callback of due.values()) callback(performance.now());
  };
}

/** @param App - Takes `cubes`, and `nextAngle`, which it must call in each frame for the angle of the wall. */
async function mount(App, count, frame) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.style = `width: ${view.side}px; height: ${view.side}px`;
  const state = { frames: 0, angle: 0, step: 0 };
  const nextAngle = () => {
    state.frames++;
    state.angle += state.step;
    return state.angle;
  };
  const cubes = wallOf(count);
  const root = createRoot(holder);
  const start = performance.now();
  root.render(createElement(App, { cubes, nextAngle }));
  const isShown = () => readPixels(holder.querySelector('canvas'), 1, 1, view.side / 2)[1] > 0;
  while (state.frames === 0 || !isShown()) {
    await new Promise((resolve) => setTimeout(resolve));
    frame();
  }
  return { time: performance.now() - start, root, holder, state };
}

/** A few cubes are mounted first, so that what is timed is not the start of either library. */
export async function measure(App, count, frames) {
  const frame = takeOverFrames();
  const small = await mount(App, 9, frame);
  small.root.unmount();
  small.holder.remove();
  const { time, holder, state } = await mount(App, count, frame);
  const canvas = holder.querySelector('canvas');
  state.step = degreesPerFrame;
  const samples = (await timeFrames(canvas, frame, 2 * frames)).slice(frames);
  Object.assign(state, { angle: 30 - degreesPerFrame });
  const { draws, primitives } = countDraws(canvas.getContext('webgl2'), frame);
  return { mount: time, samples, draws, primitives, pixels: readPixels(canvas, view.side, view.side) };
}
