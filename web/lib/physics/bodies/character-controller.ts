import { fitUpright, type Stature } from '../collision/fit-shape.js';
import { withShape } from '../collision/shapes.js';
import { interact } from '../jolt/jolt-scene.js';
import {
  anything,
  bodyId,
  type Jolt,
  jolt,
  lasting,
  point,
  read,
  rotation,
  using,
  vector,
  wordOf,
} from '../jolt/module.js';
import {
  add,
  inverseOf,
  lengthOf,
  type Numbers,
  radiansInDegree,
  subtract,
  times,
  transform,
  type Vector,
} from '../maths.js';
import type { World } from '../world/physics-world.js';
import type { Character } from './character.js';
import { Member } from './collision-object.js';

const terminalSpeed = 55;

/** The one that Jolt is calling back about. */
let walking: Walker | null = null;

const stairs = lasting(() => new jolt.ExtendedUpdateSettings());

/** Keeps out triggers and cloth, which are no obstacles, and what its layers ignore. */
const obstacles = lasting(() =>
  Object.assign(new jolt.BodyFilterJS(), {
    ShouldCollide(id: number): boolean {
      const other = walking?.world.memberWith(jolt.HEAPU32[id >>> 2]);
      return !!other && !other.isTrigger && interact(other.collider, (walking as Walker).collider);
    },
    ShouldCollideLocked: () => true,
  }),
);

/** By itself, Jolt lets the lightest pebble shove a character along at its own speed. */
const steadiness = lasting(() => {
  const weigh = (_: number, id: number, _part: number, _point: number, _normal: number, settings: number) => {
    const other = walking?.world.memberWith(jolt.HEAPU32[id >>> 2]);
    if (other?.body.IsDynamic() && other.collider.mass < (walking as Walker).collider.mass)
      jolt.wrapPointer(settings, jolt.CharacterContactSettings).mCanPushCharacter = false;
  };
  const [ignore, accept] = [() => {}, () => true];
  return Object.assign(new jolt.CharacterContactListenerJS(), {
    OnAdjustBodyVelocity: ignore,
    OnContactValidate: accept,
    OnContactAdded: weigh,
    OnContactPersisted: weigh,
    OnContactRemoved: ignore,
    OnContactSolve: ignore,
  });
});

/** What outlasts a character's stay in one scene. */
export interface Gait {
  walk: Vector;
  /** Knock-back, which is level unless it flies. */
  drift: Vector;
  /** Its upward speed while it is in the air. */
  rise: number;
  /** Whether it is to leave the ground in the next step. */
  isLaunched: boolean;
}

export class Walker extends Member {
  declare readonly collider: Character;
  readonly stature: Stature;
  readonly body: Jolt.Body;
  readonly #character: Jolt.CharacterVirtual;
  #velocity: Vector = [0, 0, 0];
  /** What it tried to do in the last step. */
  intended: Vector = [0, 0, 0];
  /** The velocity of the ground that it last stood on, which it keeps in the air. */
  #carried: Vector = [0, 0, 0];
  #knowsGround = false;
  /** Its node's position as Jolt has it. */
  #position: Vector;

  constructor(world: World, collider: Character) {
    super(world, collider);
    this.stature = fitUpright(this.node, collider);
    this.#position = add(this.place, [0, 0, 0]);
    const space = world.makeRoom();
    space.layerOf(collider, true);
    this.id = space.takeId();
    const { stature } = this;
    const half: Vector = [stature.radius, stature.height / 2, stature.radius];
    this.#character = withShape({ kind: 'capsule', half, centre: [0, 0, 0] }, (shape) =>
      using(new jolt.CharacterVirtualSettings(), (settings) => {
        settings.mShape = shape;
        settings.mShapeOffset = vector([0, half[1], 0]);
        using(new jolt.Plane(vector([0, 1, 0]), -stature.radius), (plane) => settings.set_mSupportingVolume(plane));
        // The body is what rays, triggers, other characters and moving bodies meet.
        settings.mInnerBodyShape = shape;
        settings.mInnerBodyLayer = space.layerOf(collider, true);
        settings.mInnerBodyIDOverride = bodyId(this.id);
        return new jolt.CharacterVirtual(settings, point(this.#feet()), rotation(), space.room.system);
      }),
    );
    this.#character.SetListener(steadiness());
    this.body = space.room.system.GetBodyLockInterfaceNoLock().TryGetBody(bodyId(this.id));
    space.addCharacter(this.#character, this.body);
    this.tune();
  }

  tune(): void {
    this.#character.SetMass(this.collider.mass);
    this.#character.SetMaxStrength(this.collider.strength);
    this.#character.SetMaxSlopeAngle(this.collider.maxSlope * radiansInDegree);
  }

  #feet(): Vector {
    return add(this.#position, [0, this.stature.feet, 0]);
  }

  get velocity(): Vector {
    return [...this.#velocity];
  }

  follow(): void {
    // Turning it is no teleport.
    if (lengthOf(subtract(this.place, this.#position)) < 1e-6) return;
    this.#position = add(this.place, [0, 0, 0]);
    this.world.space.wakeAround(this.body);
    this.#character.SetPosition(point(this.#feet()));
    this.#knowsGround = false;
  }

  stop(): void {
    this.#velocity = [0, 0, 0];
    this.#carried = [0, 0, 0];
  }

  #withFilters(work: (...filters: Parameters<Jolt.CharacterVirtual['RefreshContacts']>) => void): void {
    const { tree, layer, shape } = anything();
    walking = this;
    try {
      work(tree, layer, obstacles(), shape, this.world.space.room.main.GetTempAllocator());
    } finally {
      walking = null;
    }
  }

  get isGrounded(): boolean {
    const [character, gait] = [this.#character, this.collider._gait];
    if (!this.#knowsGround) this.#withFilters((...filters) => character.RefreshContacts(...filters));
    this.#knowsGround = true;
    if (gait.isLaunched || character.GetGroundState() !== jolt.EGroundState_OnGround) return false;
    return gait.rise - character.GetGroundVelocity().GetY() < 0.1;
  }

  get ground(): Member | null {
    const id = this.isGrounded ? jolt.HEAPU32[wordOf(this.#character.GetGroundBodyID())] : null;
    return id === null ? null : (this.world.memberWith(id) ?? null);
  }

  get groundNormal(): Vector | null {
    return this.isGrounded ? read(this.#character.GetGroundNormal()) : null;
  }

  step(seconds: number, worldGravity: Numbers): void {
    const [character, { collider }] = [this.#character, this];
    const gait = collider._gait;
    const gravity = times(worldGravity, collider.gravityScale);
    const flies = gravity[1] === 0;
    character.UpdateGroundVelocity();
    const isGrounded = this.isGrounded;
    if (isGrounded) {
      // With no gravity while it stands, it does not creep down slopes.
      this.#carried = read(character.GetGroundVelocity());
      gait.rise = this.#carried[1];
    } else gait.rise = flies ? 0 : Math.max(gait.rise + gravity[1] * seconds, -terminalSpeed);
    const velocity = add(add(gait.walk, gait.drift), this.#carried);
    velocity[1] = gait.rise + (flies ? gait.walk[1] + gait.drift[1] : 0);
    this.intended = velocity;

    const settings = stairs();
    settings.mWalkStairsStepUp = vector([0, isGrounded ? collider.stepHeight : 0, 0]);
    settings.mStickToFloorStepDown = vector([0, isGrounded && !flies ? -Math.max(collider.stepHeight, 0.1) : 0, 0]);
    character.SetLinearVelocity(vector(velocity));
    const before = read(character.GetPosition());
    this.#withFilters((...filters) => character.ExtendedUpdate(seconds, vector(gravity), settings, ...filters));
    const after = read(character.GetPosition());
    this.#velocity = times(subtract(after, before), 1 / seconds);
    this.#position = subtract(after, [0, this.stature.feet, 0]);

    // A ceiling ends a jump.
    if (!isGrounded && gait.rise > 0 && this.#velocity[1] < gait.rise - 0.01)
      gait.rise = Math.max(this.#velocity[1], 0);
    gait.isLaunched = false;
    const speed = lengthOf(gait.drift);
    if ((isGrounded || flies) && speed > 0)
      gait.drift = times(gait.drift, Math.max(1 - (collider.braking * seconds) / speed, 0));
  }

  /** Only the position is set, so that the node's angles stay as they were typed. */
  moveNode(): void {
    const { node, place } = this;
    const parent = node.parentNode;
    if (!parent && lengthOf(subtract(place, this.#position)) === 0) return;
    const inverse = parent && inverseOf(parent.worldMatrix);
    if (parent && !inverse) return;
    [place[0], place[1], place[2]] = this.#position;
    node.setPosition(inverse ? transform(inverse, place) : this.#position);
  }

  /** What it met in its last step. The normal points towards the character. */
  forEachContact(visit: (other: Member, contact: Jolt.CharacterVirtualContact) => void): void {
    const contacts = this.#character.GetActiveContacts();
    for (let i = 0, count = contacts.size(); i < count; i++) {
      const contact = contacts.at(i);
      const other = contact.mHadCollision && this.world.memberWith(jolt.HEAPU32[wordOf(contact.mBodyB)]);
      if (other) visit(other, contact);
    }
  }

  free(): void {
    this.world.space.removeCharacter(this.#character, this.id);
  }
}
