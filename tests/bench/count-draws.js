// Runs in the page. Counts what any engine asks WebGL to draw.

/** For each call, the places among its arguments of the vertex count and the instance count. */
const singleDraws = {
  drawArrays: [2],
  drawArraysInstanced: [2, 3],
  drawElements: [1],
  drawElementsInstanced: [1, 4],
  drawRangeElements: [3],
};
/** Here each is a list, followed by an offset into it. The last argument is the number of draws. */
const multiDraws = {
  multiDrawArraysWEBGL: [3],
  multiDrawArraysInstancedWEBGL: [3, 5],
  multiDrawElementsWEBGL: [1],
  multiDrawElementsInstancedWEBGL: [1, 6],
};

/** The draw calls of one frame, in all of its passes, and their triangles or points. A multi-draw is one call. */
export function countDraws(gl, frame) {
  const counts = { draws: 0, primitives: 0 };
  const add = (mode, vertices, instances = 1) => {
    const each = { [gl.POINTS]: vertices, [gl.TRIANGLES]: vertices / 3 }[mode] ?? Math.max(vertices - 2, 0);
    counts.primitives += each * instances;
  };
  const wrapped = [];
  const wrap = (owner, name, count) => {
    const draw = owner[name].bind(owner);
    owner[name] = (...args) => {
      counts.draws++;
      count(args);
      draw(...args);
    };
    wrapped.push([owner, name]);
  };
  for (const [name, places] of Object.entries(singleDraws))
    wrap(gl, name, (args) => add(args[0], ...places.map((at) => args[at])));
  const extension = gl.getExtension('WEBGL_multi_draw');
  for (const [name, places] of extension ? Object.entries(multiDraws) : [])
    wrap(extension, name, (args) => {
      for (let i = 0; i < args.at(-1); i++) add(args[0], ...places.map((at) => args[at][args[at + 1] + i]));
    });
  frame();
  for (const [owner, name] of wrapped) delete owner[name];
  return counts;
}
