// No engine: tests/bench/bare_sweep.cpp, one upload and one instanced draw.
import { mat3, mat4, vec3 } from 'gl-matrix';
import { growTree, light, quaternionOf, spinOf, view } from '../tree.js';

const vertexShader = `#version 300 es
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec3 color;
  layout(location = 3) in mat3x4 world;
  uniform mat4 toClip;
  out vec3 shade;
  void main() {
    float facing = dot(normalize(vec4(normal, 0) * world), normalize(vec3(${light.from})));
    shade = color * (${light.ambient} + ${light.diffuse} * max(facing, 0.0));
    gl_Position = toClip * vec4(vec4(position, 1) * world, 1);
  }`;
const fragmentShader = `#version 300 es
  in mediump vec3 shade;
  out mediump vec4 pixel;
  void main() { pixel = vec4(shade, 1); }`;

/** Four corners for each face, as a position and a normal. */
function cubeVertices() {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].flatMap((side) => {
      const along = (...numbers) => numbers.map((_, i) => numbers[(i + 3 - axis) % 3]);
      return [0, 1, 2, 3].flatMap((at) => [
        ...along(side, at & 1 ? side : -side, at & 2 ? 1 : -1),
        ...along(side, 0, 0),
      ]);
    }),
  );
}

/** Leaves the buffer of the matrices bound. */
function prepare(gl, colors, matrices) {
  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const lens = mat4.perspective([], (view.fovY * Math.PI) / 180, 1, view.near, view.far);
  const toEye = mat4.lookAt([], view.eye, view.target, vec3.fromValues(0, 1, 0));
  gl.uniformMatrix4fv(gl.getUniformLocation(program, 'toClip'), false, mat4.multiply([], lens, toEye));
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.clearColor(...view.background, 1);

  const indices = [0, 4, 8, 12, 16, 20].flatMap((first) => [0, 1, 2, 2, 1, 3].map((corner) => first + corner));
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(indices), gl.STATIC_DRAW);
  let location = 0;
  for (const [numbers, attributes, size, divisor] of [
    [new Float32Array(cubeVertices()), 2, 3, 0],
    [new Float32Array(colors), 1, 3, 1],
    [matrices, 3, 4, 1],
  ]) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, numbers, numbers === matrices ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    for (let i = 0; i < attributes; i++, location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, attributes * size * 4, i * size * 4);
      gl.vertexAttribDivisor(location, divisor);
    }
  }
}

export async function sweep(canvas, count, everyCube) {
  const turnsAt = 48;
  const localsAt = turnsAt + count * 48;
  const worldsAt = localsAt + count * 48;
  const parentsAt = worldsAt + (count + 1) * 48;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((parentsAt + count * 4) / 2 ** 16) });
  const { instance } = await WebAssembly.instantiateStreaming(fetch('/bare-sweep.wasm'), { env: { memory } });
  const floats = new Float32Array(memory.buffer);
  const parents = new Uint32Array(memory.buffer, parentsAt);
  const place = (at, [x, y, z], scale) => floats.set([scale, 0, 0, x, 0, scale, 0, y, 0, 0, scale, z], at / 4);

  place(worldsAt, [0, 0, 0], 1);
  const colors = [];
  growTree(count, (parent, position, scale, color) => {
    place(localsAt + colors.length * 48, position, scale);
    const turn = mat3.fromQuat([], quaternionOf(spinOf(colors.length)));
    floats.set(
      [0, 1, 2].flatMap((row) => [turn[row], turn[row + 3], turn[row + 6], 0]),
      (turnsAt + colors.length * 48) / 4,
    );
    parents[colors.length] = parent ?? 0;
    return colors.push(color);
  });

  const gl = canvas.getContext('webgl2', { antialias: true });
  const matrices = new Float32Array(memory.buffer, worldsAt + 48, count * 12);
  prepare(gl, colors.flat(), matrices);
  return () => {
    instance.exports.sweep(count, everyCube ? count : 1, turnsAt, parentsAt, localsAt, worldsAt);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, matrices);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawElementsInstanced(gl.TRIANGLES, 36, gl.UNSIGNED_BYTE, 0, count);
  };
}
