// An effect's single draw call: an instanced mesh whose vertices the shader places from a data texture.
import { Material, Mesh, type MeshOptions, type Scene, Shader, type Texture } from 'fwgl';
import { addDerived, DataTexture, disposeDerived, setInstanceCount, texelFunction } from '../systems/index.js';
import particles from './particles.glsl';
import ribbon from './ribbon.glsl';
import table from './table.glsl';

export type EffectKind = 'emitter' | 'trail';

/**
 * An instance has many parts, since a GPU's fixed cost per instance dwarfs one quad. A part is a grid of quads: a
 * ribbon needs subdivisions along it to curve, and across it for a blade that twists.
 */
const kinds = {
  emitter: { glsl: particles, parts: 64, cuts: 1 },
  trail: { glsl: ribbon, parts: 16, cuts: 4 },
};

/** Every vertex is at the origin, so a part that the shader skips is degenerate. */
function meshFor(kind: EffectKind): MeshOptions {
  const { parts, cuts } = kinds[kind];
  const [uvs, indices]: number[][] = [[], []];
  for (let part = 0; part < parts; part++) {
    for (let row = 0; row <= cuts; row++) {
      for (let column = 0; column <= cuts; column++) {
        const [at, above] = [uvs.length / 2, uvs.length / 2 + cuts + 1];
        if (row < cuts && column < cuts) indices.push(at, at + 1, above, above, at + 1, above + 1);
        uvs.push(part * 2 + column / cuts, row / cuts);
      }
    }
  }
  const positions = new Float64Array(uvs.length * 1.5);
  return { positions, normals: positions.map((_, i) => Number(i % 3 === 2)), uvs, indices };
}

/** Cached per engine instance, so that a WebGL context compiles each shader once. */
const shared = new WeakMap<object, Partial<Record<EffectKind, { shader: Shader; mesh: MeshOptions }>>>();

export class EffectRenderer {
  readonly data = new DataTexture();
  readonly #scene: Scene;
  readonly #parts: number;
  readonly #mesh: Mesh;
  readonly #material: Material;
  readonly #position = [0, 0, 0];
  #isVisible = true;

  constructor(scene: Scene, kind: EffectKind, engine: object) {
    const known = shared.get(engine) ?? {};
    shared.set(engine, known);
    known[kind] ??= { shader: new Shader(`${texelFunction}\n${table}\n${kinds[kind].glsl}`), mesh: meshFor(kind) };
    const { shader, mesh } = known[kind];
    this.#scene = scene;
    this.#parts = kinds[kind].parts;
    this.#material = new Material({ shader, model: 'unlit', specular: 'black', alphaMode: 'blend', doubleSided: true });
    this.#material.setUniform('table', this.data.texture);
    // A child of the scene, since it may outlive the effect's node.
    this.#mesh = addDerived(scene, new Mesh({ ...mesh, material: this.#material, castsShadow: false }));
  }

  setAppearance(texture: Texture | null, isLit: boolean): void {
    this.#mesh.setTexture(texture);
    this.#material.model = isLit ? 'gouraud' : 'unlit';
  }

  /** @param matrix - The node's world matrix, by which it is depth-sorted among transparent objects. */
  update(records: number, matrix: ArrayLike<number>): void {
    if (this.#isVisible !== records > 0) this.#mesh.visible = this.#isVisible = records > 0;
    if (records === 0) return;
    setInstanceCount(this.#material, Math.ceil(records / this.#parts));
    const at = this.#position;
    if (at[0] === matrix[12] && at[1] === matrix[13] && at[2] === matrix[14]) return;
    for (let i = 0; i < 3; i++) at[i] = matrix[12 + i];
    this.#mesh.setPosition(at[0], at[1], at[2]);
  }

  dispose(): void {
    disposeDerived(this.#scene, this.#mesh);
  }
}
