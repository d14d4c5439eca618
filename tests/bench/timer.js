// Runs in the page. CPU time is the script's own; total time lasts until a one-pixel read returns.

export function makeCanvas(size) {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = size;
  return document.body.appendChild(canvas);
}

/** Times `count` frames, each in a task of its own. */
export async function timeFrames(canvas, frame, count) {
  const pixel = new Uint8Array(4);
  const samples = [];
  for (let i = 0; i < count; i++) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    frame();
    const cpu = performance.now() - start;
    const gl = canvas.getContext('webgl2');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    samples.push({ cpu, total: performance.now() - start });
  }
  return samples;
}
