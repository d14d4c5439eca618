// Runs in the page. Reads back what the GPU makes of a wave's vertices, by transform feedback from the engine's own
// program, buffers and uniforms.

const outputs = ['eyePosition_', 'eyeNormal_', 'uv_'];
const floatsPerVertex = 8;
const gl2 = WebGL2RenderingContext.prototype;
const wavePrograms = new WeakSet();
/** While `readWave` draws, it is given each draw of a wave. */
let capture = null;

function wrap(name, instead) {
  const original = gl2[name];
  gl2[name] = function (...args) {
    return instead(this, (...others) => original.apply(this, others), ...args);
  };
}

// The texture coordinates give the vertex's place at rest instead. Nothing else of the shader changes.
wrap('shaderSource', (_, call, shader, source) =>
  call(shader, source.replace(/v\.uv ?= ?vec2\(rest.*?;/, 'v.uv=rest;')),
);

wrap('linkProgram', (gl, call, program) => {
  if (gl.getAttachedShaders(program).some((shader) => gl.getShaderSource(shader).includes('v.uv=rest;'))) {
    gl.transformFeedbackVaryings(program, outputs, gl.INTERLEAVED_ATTRIBS);
    wavePrograms.add(program);
  }
  call(program);
});

wrap('drawElementsInstanced', (gl, call, mode, count, type, offset, patches) => {
  if (capture && wavePrograms.has(gl.getParameter(gl.CURRENT_PROGRAM)))
    capture(feedBack(gl, count, type, offset, patches));
  else call(mode, count, type, offset, patches);
});

/** Feedback cannot take indices, so each vertex goes through as a point. */
function feedBack(gl, count, type, offset, patches) {
  const indices = type === gl.UNSIGNED_SHORT ? new Uint16Array(count) : new Uint32Array(count);
  gl.getBufferSubData(gl.ELEMENT_ARRAY_BUFFER, offset, indices);
  const first = indices.reduce((a, b) => Math.min(a, b));
  const perPatch = indices.reduce((a, b) => Math.max(a, b)) - first + 1;
  const floats = new Float32Array(perPatch * patches * floatsPerVertex);
  const buffer = gl.createBuffer();
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, floats.byteLength, gl.STREAM_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArraysInstanced(gl.POINTS, first, perPatch, patches);
  gl.endTransformFeedback();
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, floats);
  gl.deleteBuffer(buffer);
  const corners = Uint32Array.from(
    { length: count * patches },
    (_, i) => indices[i % count] - first + Math.floor(i / count) * perPatch,
  );
  return { floats, corners };
}

/**
 * The scene's one wave, as the GPU draws it. Each vertex has a `position` and a `normal` in the world, its `rest`, and
 * its position from the eye as `seen`. `corners` has three of their numbers for each triangle.
 */
export function readWave(scene, canvas) {
  let read;
  capture = (each) => {
    read = each;
  };
  scene.draw(canvas);
  capture = null;
  if (!read) throw new Error(`No wave was drawn. ${scene.warnings}`);
  const m = scene.activeCamera.worldMatrix;
  const toWorld = ([x, y, z], w) => [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);
  const vertices = Array.from({ length: read.floats.length / floatsPerVertex }, (_, i) => {
    const [x, y, z, nx, ny, nz, restX, restZ] = read.floats.subarray(i * floatsPerVertex, (i + 1) * floatsPerVertex);
    return { seen: [x, y, z], position: toWorld([x, y, z], 1), normal: toWorld([nx, ny, nz], 0), rest: [restX, restZ] };
  });
  return { vertices, corners: read.corners };
}
