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
 * Each is the property of {@link Cloth} that has its name.
 * @public
 */
export interface ClothOptions extends LayerOptions {
  /** Its width and height, in the node's own units: 2 by 2 by default. */
  size?: number | PairLike;
  /** How many squares it has across and down, up to 64: 16 by default. */
  segments?: number | PairLike;
  /** The edges and corners that are fixed to the node: none by default. */
  pin?: string | readonly ClothPin[];
  /** Of both sides: white by default. */
  color?: ColorLike;
  /** The address of a picture for both sides. */
  texture?: string | URL | null;
  /** Of all of it, in kilograms: 1 by default. */
  mass?: number;
  /** Against what it lies on: 0.5 by default. */
  friction?: number;
  /** Against folding, from the default of 0 for silk to 1 for card. */
  stiffness?: number;
  /** How far it keeps from what it lies on: 0.03 by default. */
  thickness?: number;
  /** The air's velocity, in the world: still by default. */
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
 * A sheet that hangs, flaps and drapes. It starts in its node's XY plane, centred, and its pins follow the node.
 * @public
 */
export class Cloth extends Component {
  /** The node that has it. */
  declare readonly node: SceneNode;
  /** Its width and height, in the node's own units. */
  declare size: readonly number[];
  /** How many squares it has across and down. */
  declare segments: readonly number[];
  /** The edges and corners that are fixed to the node. */
  declare pin: readonly ClothPin[];
  /** Of both sides. */
  declare color: readonly number[];
  /** The address of a picture for both sides, or null. */
  declare texture: string | null;
  /** Of all of it, in kilograms. */
  declare mass: number;
  /** Against what it lies on. */
  declare friction: number;
  /** Against folding, from 0 for silk to 1 for card. */
  declare stiffness: number;
  /** How far it keeps from what it lies on. */
  declare thickness: number;
  /** The air's velocity, in the world. */
  declare wind: readonly number[];
  /** The one layer that it is in. */
  declare layer: string;
  /** The layers that it passes through. */
  declare ignores: readonly string[];
  #softBody: SoftBody | null = null;
  #mesh: Mesh | null = null;

  /** It takes the place of any cloth that the node has. */
  constructor(node: SceneNode, options: ClothOptions = {}) {
    super(node, checked(options, check));
  }

  /** Its vertices in the world, row by row from the top left. There are none while it is in no scene. */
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
