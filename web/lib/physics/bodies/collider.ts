import type { PointLike, SceneNode } from 'fwgl';
import { Component, componentsOn, remember, type Simulation } from '../../systems/index.js';
import { refuse, toVector } from '../checks.js';
import { Listeners } from '../collision/contacts.js';
import { touchingOf } from '../collision/narrow-phase.js';
import { lostError } from '../jolt/module.js';
import { inverseOf, transform } from '../maths.js';
import { World } from '../world/physics-world.js';
import type { Body } from './body.js';
import type { Character } from './character.js';
import type { Member } from './collision-object.js';

/**
 * `contact` and `separate` are for solid things. `enter` and `exit` are for when either is a trigger.
 * @public
 */
export type ContactEvent = 'contact' | 'separate' | 'enter' | 'exit';

/**
 * Two things that have begun, or ceased, to touch.
 * @public
 */
export interface Contact {
  /** The one that is listened to. For the scene's {@link Physics}, the older of the two. */
  self: Body | Character;
  /** What it met. */
  other: Body | Character;
  /** The other's node. It may have been disposed since. */
  node: SceneNode;
  /** That node's id, which can be read even then. */
  id: string;
  /** Where they first met, in the world. */
  point: [number, number, number];
  /** The direction from the other to this one, as they met. */
  normal: [number, number, number];
  /** How fast they were closing, in metres a second. It is 0 as they part. */
  speed: number;
}

/**
 * Two things pass through each other if either ignores the other's layer.
 * @public
 */
export interface LayerOptions {
  /** Any one name. */
  layer?: string;
  /** Names of layers. */
  ignores?: string | readonly string[];
}

/**
 * What a {@link Body} and a {@link Character} have in common.
 * @public
 */
export abstract class Collider extends Component {
  /** The node that has it. */
  declare readonly node: SceneNode;
  /** In kilograms. */
  declare mass: number;
  /** How strongly gravity pulls on it. */
  declare gravityScale: number;
  /** The one layer that it is in. */
  declare layer: string;
  /** The layers that it passes through. */
  declare ignores: readonly string[];
  /** @internal */
  readonly _listeners = new Listeners();
  /** @internal */
  _member: Member | null = null;

  /** Calls the listener after each step in which that has happened. It returns a function that stops this. */
  on(event: ContactEvent, listener: (contact: Contact) => void): () => void {
    if (this.disposed) this._current();
    return this._listeners.add(event, listener, () => this._member?.world.noteChange());
  }

  /** The bodies and characters that touch it now, or are inside it. Only a trigger's list has triggers in it. */
  get touching(): (Body | Character)[] {
    const member = this._live();
    return member ? touchingOf(member).map(({ collider }) => collider as Body | Character) : [];
  }

  /** Puts it at a point of the world, at rest, without touching what lies between. */
  teleport(point: PointLike): this {
    const target = toVector('The point', point);
    const member = this._live();
    const parent = this.node.parentNode;
    const inverse = parent && inverseOf(parent.worldMatrix);
    if (parent && !inverse) throw refuse("It cannot be teleported while its node's parent has a scale of 0.");
    this.node.setPosition(inverse ? transform(inverse, target) : target);
    member?.world.catchUp(member);
    this._stop();
    return this;
  }

  /** Fits the shape again, after the node's scale, geometry or children have changed. */
  refit(): this {
    if (this.disposed) this._current();
    remember(this);
    return this;
  }

  /** @internal */
  abstract _stop(): void;

  /** @internal */
  abstract _join(world: World): Member;

  /**
   * Its member, if it is in a scene, having heard of any move of the node.
   * @internal
   */
  _live(): Member | null {
    this._current();
    const member = this._member;
    if (member && !member.world.resume()) throw lostError();
    member?.world.catchUp(member);
    return member;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const first = componentsOn(this.node).find((each) => each instanceof Collider);
    if (first !== this) throw refuse('A node can have a body or a character, but not both, so this one does nothing.');
    const world = simulation.system(World);
    this._member = world.add(() => this._join(world));
  }

  /** @internal */
  override _leave(): void {
    const member = this._member;
    this._member = null;
    member?.world.remove(member);
  }
}
