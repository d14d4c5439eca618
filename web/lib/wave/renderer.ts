// The wave's GPU and CPU renderers. Both draw the level-of-detail patches that the module selects.
import { Material, Mesh, type MeshUpdate, Shader, type Texture } from 'fwgl';
import shapeSource from '../../../shaders/wave.glsl';
import waterSource from '../../../shaders/wave-water.glsl';
import { addDerived, DataTexture, disposeDerived, runtime, setInstanceCount, texelFunction } from '../systems/index.js';
import type { DrawnSurface } from './drawn-surface.js';
import { doublesAt, floatsAt, pointsAt } from './module.js';
import { makeRipples } from './ripples.js';

export interface WaveRenderer {
  update(viewpoint: number[]): void;
  dispose(): void;
}

/** The data texture holds the swells, then the control net, then the patches. */
const firstKnot = 8;
const texelsPerKnot = 3;
/** See Swell in engine/effects/wave/water_surface.hpp. */
const swellLength = 6;
/** Seconds after which the ripples repeat. Wrapping the time keeps it precise as a 32-bit float. */
const ripplePeriod = 1000;

/** Cached per engine instance, since a restarted engine needs its own. */
const assets = new WeakMap<object, { shader: Shader; pattern: Texture }>();

function sharedAssets(): { shader: Shader; pattern: Texture } {
  const shared = assets.get(runtime.engine()) ?? {
    shader: new Shader(texelFunction + shapeSource + waterSource),
    pattern: makeRipples(),
  };
  assets.set(runtime.engine(), shared);
  return shared;
}

function choosePatches(surface: DrawnSurface, viewpoint: number[]): Float64Array {
  const module = surface.current();
  module.scratch.set(viewpoint);
  module.api.choosePatches(surface.id);
  return module.scratch;
}

/** The triangles of square grids whose vertices come row by row. */
function gridIndices(side: number, grids = 1): Uint32Array {
  const indices = new Uint32Array(side * side * grids * 6);
  for (let cell = 0; cell < side * side * grids; cell++) {
    const row = Math.floor(cell / side);
    const near = (row + Math.floor(row / side)) * (side + 1) + (cell % side);
    const far = near + side + 1;
    indices.set([near, far, far + 1, near, far + 1, near + 1], cell * 6);
  }
  return indices;
}

function addMesh(surface: DrawnSurface, material: Material): Mesh {
  return addDerived(surface.node, new Mesh({ positions: new Array(9).fill(0), material, castsShadow: false }));
}

/** Draws one instance of a grid for each patch, displaced by the vertex shader. */
export class GpuRenderer implements WaveRenderer {
  readonly #surface: DrawnSurface;
  readonly #data = new DataTexture();
  readonly #material: Material;
  readonly #mesh: Mesh;
  #side = 0;
  #netVersion = -1;
  #version = -1;

  constructor(surface: DrawnSurface) {
    const { shader, pattern } = sharedAssets();
    this.#surface = surface;
    this.#material = new Material({
      shader,
      model: 'unlit',
      doubleSided: true,
      uniforms: { data: this.#data.texture, pattern },
    });
    this.#mesh = addMesh(surface, this.#material);
  }

  update(viewpoint: number[]): void {
    const [surface, material] = [this.#surface, this.#material];
    const { module } = surface;
    const [patches, count, side, top, knots, rows, columns, netVersion, back, front, row] = choosePatches(
      surface,
      viewpoint,
    );
    const netTexels = rows * columns * texelsPerKnot;
    const swells = doublesAt(module, module.api.openSwells(surface.id), module.scratch[0] * swellLength);
    if (netVersion !== this.#netVersion && netTexels > 0)
      this.#data.write(floatsAt(module, knots, netTexels * 4), firstKnot);
    if (netVersion !== this.#netVersion || surface.version !== this.#version) {
      material.setUniform('controlNet', [rows, columns, back, front - back]);
      material.setUniform('grid', [surface.cellSize, surface.detail, top, firstKnot + netTexels]);
    }
    if (surface.version !== this.#version) this.#sendAttributes(swells);
    if (side !== this.#side) this.#makeGrid(side);
    [this.#netVersion, this.#version, this.#side] = [netVersion, surface.version, side];

    if (count > 0) this.#data.write(floatsAt(module, patches, count * 4), firstKnot + netTexels);
    setInstanceCount(material, count);
    const phases = Array.from({ length: 8 }, (_, i) => swells[i * swellLength + 5] ?? 0);
    material.setUniform('frameState', [...phases, ...viewpoint.slice(0, 3), 0, row, surface.time % ripplePeriod, 0, 0]);
  }

  dispose(): void {
    disposeDerived(this.#surface.node, this.#mesh);
  }

  #sendAttributes(swells: Float64Array): void {
    const [surface, material] = [this.#surface, this.#material];
    if (swells.length > 0) this.#data.write(new Float32Array(swells.filter((_, i) => i % swellLength < 4)));
    material.setUniform('swellCount', swells.length / swellLength);
    material.setUniform('extent', [surface.size[0] / 2, surface.size[1] / 2, surface.length, surface.spacing]);
    material.setUniform('deep', surface.color.map(toLinear));
    material.setUniform('glow', surface.glow.map(toLinear));
    material.setUniform('ripples', surface.ripples);
    material.setUniform('wireframe', surface.wireframe);
  }

  #makeGrid(side: number): void {
    const corners = Array.from({ length: (side + 1) ** 2 }, (_, i) => [i % (side + 1), 0, Math.floor(i / (side + 1))]);
    this.#mesh.update({ positions: corners.flat(), indices: gridIndices(side) });
  }
}

function toLinear(channel: number): number {
  return channel > 0.04045 ? ((channel + 0.055) / 1.055) ** 2.4 : channel / 12.92;
}

const plainWater = () => new Material({ doubleSided: true, shininess: 200, specular: '#999' });

function tessellate(surface: DrawnSurface, viewpoint: number[]): MeshUpdate & { positions: number[] } {
  const { module, id, color, glow } = surface;
  const [, count, side] = choosePatches(surface, viewpoint);
  const points = pointsAt(module, module.api.tracePatches(id));
  const highest = points.reduce((most, point) => Math.max(most, point[1]), 2);
  const colorOf = (point: Float64Array) =>
    [0, 1, 2].map((i) => {
      const water = color[i] + (glow[i] - color[i]) * (0.2 + (0.7 * Math.max(point[1], 0)) / highest);
      return water + (1 - water) * point[9] ** 2;
    });
  return {
    positions: points.flatMap((point) => [point[0], point[1], point[2]]),
    normals: points.flatMap((point) => [point[3], point[4], point[5]]),
    colors: points.flatMap((point) => [...colorOf(point), 1]),
    indices: gridIndices(side, count),
  };
}

/** A mesh like the one that the CPU renderer draws. */
export function bakeMesh(surface: DrawnSurface, viewpoint: number[]): Mesh {
  return new Mesh({ ...tessellate(surface, viewpoint), material: plainWater() });
}

/** Without WebGL, the module computes every vertex, and the scene's lights shade them. */
export class CpuRenderer implements WaveRenderer {
  readonly #surface: DrawnSurface;
  readonly #mesh: Mesh;

  constructor(surface: DrawnSurface) {
    this.#surface = surface;
    this.#mesh = addMesh(surface, plainWater());
  }

  update(viewpoint: number[]): void {
    const geometry = tessellate(this.#surface, viewpoint);
    this.#mesh.visible = geometry.positions.length > 0;
    (this.#mesh.material as Material).wireframe = this.#surface.wireframe;
    this.#mesh.update(geometry);
  }

  dispose(): void {
    disposeDerived(this.#surface.node, this.#mesh);
  }
}
