// Data textures for custom shaders, and instanced drawing. Particles and waves are built on these.
//
//     const points = new DataTexture(), material = new Material({ shader, uniforms: { points: points.texture } });
//     points.write(floats);
//     addDerived(owner, mesh).material = material;
//     setInstanceCount(material, 500);
//
//     uniform sampler2D points;
//     void vertex(inout Vertex v) { v.position += texel(points, gl_InstanceID).xyz; }
//
// A blended surface (alphaMode 'blend') writes no depth, and blends additively if `surface` sets `s.additive` to 1.
import { type Material, Texture } from 'fwgl';
import { runtime } from './runtime.js';

/** GLSL to prepend to a shader. It defines `vec4 texel(sampler2D data, int index)`, for either stage. */
export const texelFunction = `
vec4 texel(sampler2D data, int index) { return texelFetch(data, ivec2(index & 511, index >> 9), 0); }`;

/**
 * An array of up to 4,194,304 RGBA32F texels, stored 512 to a row and unfiltered. The engine keeps a copy, so it
 * survives a lost context, and each canvas uploads only the 64-texel blocks that were written since it last drew. Like
 * any texture, it is freed when nothing uses it, and it takes one of a shader's two samplers.
 */
export class DataTexture {
  /** The value for a `uniform sampler2D`. */
  readonly texture = new Texture({ width: 1, height: 1, data: [0, 0, 0, 0] });

  constructor() {
    this.write(new Float32Array(4));
  }

  /**
   * Copies `floats`, four to a texel, and grows to fit them. Texels that were never written are zero. It may be a view
   * of a system's own wasm memory.
   */
  write(floats: Float32Array, firstTexel = 0): void {
    const engine = runtime.engine();
    const address = engine.api.openDataTexture(this.texture._handle, firstTexel, Math.ceil(floats.length / 4));
    engine.bytesAt(address, floats.byteLength).set(new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength));
  }
}

/**
 * Draws the material's node `count` times in one call, shadows included; 0 is allowed. In `vertex`, `gl_InstanceID` is
 * the instance's index. The material must have a shader, and be on one node only. It is cheap to call in every frame,
 * and `scene.stats.triangles` follows it. The CPU renderer and SVG run no shaders, and leave such a node out.
 */
export function setInstanceCount(material: Material, count: number): void {
  runtime.engine().api.setInstanceCount(material._handle, count);
}
