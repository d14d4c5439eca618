import { Material, Mesh, type SceneNode, Texture } from 'fwgl';
import { wrongValue } from '../../errors.js';
import {
  addDerived,
  Component,
  castRayAtMesh,
  checkImage,
  checkValue,
  define,
  disposeDerived,
  type Ray,
  type Simulation,
  type SurfaceHit,
} from '../../systems/index.js';
import type { LayerOptions } from '../bodies/collider.js';
import { checkLayer, checkWords, type Values } from '../checks.js';
import { checkStarted } from '../jolt/module.js';
import { elements } from '../schema.generated.js';
import { PhysicsWorld } from '../world/physics-world.js';
import { ClothGrid } from './cloth-grid.js';
import { SoftBody } from './soft-body.js';

/**
 * Options for a {@link Cloth}. Each sets the property of the same name.
 * @public
 */
export interface ClothOptions extends LayerOptions {
  // engine/schema/physics.ts gives the members.
}

function check(values: Values): void {
  const { attributes } = elements.cloth;
  checkLayer(values);
  checkWords('pin', attributes.pin, values.pin);
  const segments = checkValue('segments', attributes.segments, values.segments ?? 1) as number[];
  if (!segments.every(Number.isInteger)) throw wrongValue('segments', 'whole numbers', values.segments);
}

/**
 * Simulated cloth (a soft body). It starts centred in its node's XY plane, and its pins follow the node.
 * @public
 */
export class Cloth extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;
  #softBody: SoftBody | null = null;
  #mesh: Mesh | null = null;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options: ClothOptions = {}) {
    checkStarted();
    super(node, options);
  }

  /** Its vertices in world space, row by row from the top left. There are none while it is in no scene. */
  points(): [number, number, number][] {
    this._current();
    return this.#softBody?.points() ?? [];
  }

  #createMesh({ restPositions, indices, uvs }: ClothGrid, positions = restPositions): Mesh {
    return new Mesh({ positions, indices, uvs, material: new Material({ doubleSided: true }) });
  }

  #applyAppearance(mesh: Mesh): void {
    mesh.color = this.color;
    mesh.texture = this.texture === null ? null : new Texture(this._locate(this.texture));
  }

  /** @internal */
  override _boundingPoints(): number[][] {
    return this.points();
  }

  /** @internal */
  _castRay(ray: Ray): SurfaceHit | null {
    // As for other simulated nodes, rays meet it where the latest step left it.
    this.#softBody?.draw(1);
    return this.#mesh && castRayAtMesh(this.#mesh, ray);
  }

  /** @internal */
  override async _bakeMesh(): Promise<Mesh> {
    const mesh = this.#createMesh(new ClothGrid(this), this.#softBody?.positions);
    this.#applyAppearance(mesh);
    return mesh;
  }

  /** @internal */
  override _checkFile(bytes: Uint8Array): void {
    checkImage(bytes);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const world = simulation.system(PhysicsWorld);
    const grid = new ClothGrid(this);
    const mesh = addDerived(this.node, this.#createMesh(grid));
    try {
      this.#applyAppearance(mesh);
      this.#softBody = world.change(() => new SoftBody(world, this, grid, mesh));
      this.#mesh = mesh;
      simulation.surfaces.add(this);
    } catch (error) {
      disposeDerived(this.node, mesh);
      throw error;
    }
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.surfaces.delete(this);
    simulation.system(PhysicsWorld).change(() => this.#softBody?.free());
    if (this.#mesh) disposeDerived(this.node, this.#mesh);
    this.#softBody = this.#mesh = null;
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (!this.#mesh || !this.#softBody) return false;
    if (name === 'color') this.#mesh.color = this.color;
    else if (name === 'texture') this.#applyAppearance(this.#mesh);
    else if (['wind', 'friction', 'thickness'].includes(name)) this.#softBody.applySettings();
    else return false;
    return true;
  }
}

define(Cloth, 'cloth', elements.cloth, check);
