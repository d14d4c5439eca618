// An effect's one draw: a mesh that has no shape of its own, and a shader that places its copies from a table.
import { Material, Mesh, type MeshOptions, type Scene, Shader, type Texture } from 'fwgl';
import { addDerived, DataTexture, disposeDerived, setInstanceCount, texelFunction } from '../systems/index.js';
import particles from './particles.glsl';
import ribbon from './ribbon.glsl';
import table from './table.glsl';

export type EffectKind = 'emitter' | 'trail';

/**
 * A copy has many parts, since GPUs spend a fixed cost on each, which dwarfs one square. A part is a grid of squares: a
 * ribbon needs them along it to curve, and across it for a blade that twists.
 */
const kinds = {
  emitter: { glsl: particles, parts: 64, cuts: 1 },
  trail: { glsl: ribbon, parts: 16, cuts: 4 },
};

/** Every vertex is at the origin, so a part that the shader leaves alone covers nothing. */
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

/** Kept for as long as the engine that it was made in, so that a context compiles it once. */
const shared = new WeakMap<object, Partial<Record<EffectKind, { shader: Shader; mesh: MeshOptions }>>>();

export class EffectRenderer {
  readonly data = new DataTexture();
  readonly #scene: Scene;
  readonly #parts: number;
  readonly #mesh: Mesh;
  readonly #material: Material;
  readonly #position = [0, 0, 0];
  #isVisible = true;

  /** @param engine - The one that is running. */
  constructor(scene: Scene, kind: EffectKind, engine: object) {
    const known = shared.get(engine) ?? {};
    shared.set(engine, known);
    known[kind] ??= { shader: new Shader(`${texelFunction}\n${table}\n${kinds[kind].glsl}`), mesh: meshFor(kind) };
    const { shader, mesh } = known[kind];
    this.#scene = scene;
    this.#parts = kinds[kind].parts;
    this.#material = new Material({ shader, model: 'unlit', specular: 'black', alphaMode: 'blend', doubleSided: true });
    this.#material.setUniform('table', this.data.texture);
    // In the scene itself, and not in its node, which it may outlive.
    this.#mesh = addDerived(scene, new Mesh({ ...mesh, material: this.#material, castsShadow: false }));
  }

  setAppearance(texture: Texture | null, isLit: boolean): void {
    this.#mesh.setTexture(texture);
    this.#material.model = isLit ? 'gouraud' : 'unlit';
  }

  /** @param matrix - Its node's, by which it is sorted among things that are see-through. */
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
