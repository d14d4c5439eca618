import { type ColorLike, Material, Mesh, type PairLike, type PointLike, type SceneNode, Texture } from 'fwgl';
import { wrongValue } from '../../errors.js';
import {
  addDerived,
  Component,
  checkImage,
  checkValue,
  define,
  disposeDerived,
  type Simulation,
} from '../../systems/index.js';
import type { LayerOptions } from '../bodies/collider.js';
import { checked, checkLayer, checkWords, type Values } from '../checks.js';
import { elements } from '../elements.js';
import { PhysicsWorld } from '../world/physics-world.js';
import { ClothGrid } from './cloth-grid.js';
import { SoftBody } from './soft-body.js';

/**
 * An edge or a corner of a cloth.
 * @public
 */
export type ClothPin = 'top' | 'bottom' | 'left' | 'right' | 'top-left' | 'top-right' | 'bottom-left' | 'bottom-right';

/**
 * Options for a {@link Cloth}. Each sets the property of the same name.
 * @public
 */
export interface ClothOptions extends LayerOptions {
  /** Its width and height in the node's local space: 2 by 2 by default. */
  size?: number | PairLike;
  /** The number of grid cells across and down, up to 64: 16 by default. */
  segments?: number | PairLike;
  /** The edges and corners that are pinned to the node: none by default. */
  pin?: string | readonly ClothPin[];
  /** The colour of both sides: white by default. */
  color?: ColorLike;
  /** The URL of an image for both sides. */
  texture?: string | URL | null;
  /** The total mass in kilograms: 1 by default. */
  mass?: number;
  /** The coefficient of friction: 0.5 by default. */
  friction?: number;
  /** The bending stiffness, from the default of 0 for silk to 1 for card. */
  stiffness?: number;
  /** The collision margin, which it keeps from other shapes: 0.03 by default. */
  thickness?: number;
  /** The wind's velocity in world space: none by default. */
  wind?: PointLike;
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
  /** Its width and height in the node's local space. */
  declare size: readonly number[];
  /** The number of grid cells across and down. */
  declare segments: readonly number[];
  /** The edges and corners that are pinned to the node. */
  declare pin: readonly ClothPin[];
  /** The colour of both sides. */
  declare color: readonly number[];
  /** The URL of an image for both sides, or null. */
  declare texture: string | null;
  /** The total mass in kilograms. */
  declare mass: number;
  /** The coefficient of friction. */
  declare friction: number;
  /** The bending stiffness, from 0 for silk to 1 for card. */
  declare stiffness: number;
  /** The collision margin, which it keeps from other shapes. */
  declare thickness: number;
  /** The wind's velocity in world space. */
  declare wind: readonly number[];
  /** The name of its collision layer. */
  declare layer: string;
  /** The names of the layers that it does not collide with. */
  declare ignores: readonly string[];
  #softBody: SoftBody | null = null;
  #mesh: Mesh | null = null;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options: ClothOptions = {}) {
    super(node, checked(options, check));
  }

  /** Its vertices in world space, row by row from the top left. There are none while it is in no scene. */
  points(): [number, number, number][] {
    this._current();
    return this.#softBody?.points() ?? [];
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
  override _checkFile(bytes: Uint8Array): void {
    checkImage(bytes);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const world = simulation.system(PhysicsWorld);
    const grid = new ClothGrid(this);
    const { restPositions: positions, indices, uvs } = grid;
    const mesh = addDerived(
      this.node,
      new Mesh({ positions, indices, uvs, material: new Material({ doubleSided: true }) }),
    );
    try {
      this.#applyAppearance(mesh);
      this.#softBody = world.change(() => new SoftBody(world, this, grid, mesh));
      this.#mesh = mesh;
    } catch (error) {
      disposeDerived(this.node, mesh);
      throw error;
    }
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(PhysicsWorld).change(() => this.#softBody?.free());
    if (this.#mesh) disposeDerived(this.node, this.#mesh);
    this.#softBody = this.#mesh = null;
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    check({ [name]: value });
    super._set(name, value);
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

define(Cloth, 'cloth', elements.cloth);
