import * as mat from '../../math/mat.js';
import { toRadians } from '../../math/scalar.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { type CapsuleSize, fitCapsule } from '../collision/fit-shape.js';
import { withFilters } from '../collision/narrow-phase.js';
import { withShape } from '../collision/shapes.js';
import { layersCollide } from '../jolt/jolt-scene.js';
import { fromVec3, type Jolt, jolt, perModule, toBodyId, toQuat, toVec3, using, wordOf } from '../jolt/module.js';
import type { CharacterAttributes } from '../schema.generated.js';
import { type ColliderSettings, CollisionObject, type CollisionWorld } from './collision-object.js';

const terminalVelocity = 55;

/** The character being updated, for Jolt's callbacks. */
let updating: CharacterController | null = null;

const updateSettings = perModule(() => new jolt.ExtendedUpdateSettings());

/** Stops lighter bodies from pushing a character. By default, Jolt lets even a pebble do so at full speed. */
const contactListener = perModule(() => {
  const onContact = (_: number, id: number, _part: number, _point: number, _normal: number, settings: number) => {
    const other = updating?.world.objectById(jolt.HEAPU32[id >>> 2]);
    if (other?.body.IsDynamic() && other.collider.mass < (updating as CharacterController).collider.mass)
      jolt.wrapPointer(settings, jolt.CharacterContactSettings).mCanPushCharacter = false;
  };
  const [ignore, accept] = [() => {}, () => true];
  return Object.assign(new jolt.CharacterContactListenerJS(), {
    OnAdjustBodyVelocity: ignore,
    OnContactValidate: accept,
    OnContactAdded: onContact,
    OnContactPersisted: onContact,
    OnContactRemoved: ignore,
    OnContactSolve: ignore,
  });
});

/** The motion that a character keeps when it moves to another scene. */
export interface CharacterMotion {
  walkVelocity: Vec3;
  /** It is horizontal, unless the character is weightless. */
  knockback: Vec3;
  /** Its upward speed while it is in the air. */
  verticalSpeed: number;
  /** Whether it is to leave the ground in the next step. */
  isLaunched: boolean;
  /** Since it last stood on the ground. */
  airJumpsUsed: number;
}

type CharacterSettings = ColliderSettings & CharacterAttributes & { readonly _motion: CharacterMotion };

export class CharacterController extends CollisionObject {
  declare readonly collider: CharacterSettings;
  readonly capsule: CapsuleSize;
  readonly body: Jolt.Body;
  readonly #character: Jolt.CharacterVirtual;
  #velocity: Vec3 = [0, 0, 0];
  /** The velocity that it asked for in the last step, before collisions. */
  desiredVelocity: Vec3 = [0, 0, 0];
  /** The velocity of the ground that it last stood on, which it keeps in the air. */
  #groundVelocity: Vec3 = [0, 0, 0];
  #areContactsFresh = false;
  /** Its node's world position, as Jolt last had it. */
  #position: Vec3;

  constructor(world: CollisionWorld, collider: CharacterSettings) {
    super(world, collider);
    this.capsule = fitCapsule(this.node, collider);
    this.#position = vec.add(this.transform, [0, 0, 0]);
    const joltScene = world.reserveBody();
    joltScene.layerOf(collider, true);
    this.id = joltScene.takeId();
    const { capsule } = this;
    const halfExtents: Vec3 = [capsule.radius, capsule.height / 2, capsule.radius];
    this.#character = withShape({ kind: 'capsule', halfExtents, centre: [0, 0, 0] }, (shape) =>
      using(new jolt.CharacterVirtualSettings(), (settings) => {
        settings.mShape = shape;
        settings.mShapeOffset = toVec3([0, halfExtents[1], 0]);
        using(new jolt.Plane(toVec3([0, 1, 0]), -capsule.radius), (plane) => settings.set_mSupportingVolume(plane));
        // The inner body is what raycasts, triggers, other characters and moving bodies collide with.
        settings.mInnerBodyShape = shape;
        settings.mInnerBodyLayer = joltScene.layerOf(collider, true);
        settings.mInnerBodyIDOverride = toBodyId(this.id);
        return new jolt.CharacterVirtual(settings, this.#feet(), toQuat(), joltScene.pooled.system);
      }),
    );
    this.#character.SetListener(contactListener());
    this.body = joltScene.pooled.system.GetBodyLockInterfaceNoLock().TryGetBody(toBodyId(this.id));
    joltScene.addCharacter(this.#character, this.body);
    this.applySettings();
  }

  applySettings(): void {
    this.#character.SetMass(this.collider.mass);
    this.#character.SetMaxStrength(this.collider.strength);
    this.#character.SetMaxSlopeAngle(toRadians(this.collider.maxSlope));
  }

  #feet(): Jolt.RVec3 {
    return this.world.joltScene.toJolt(vec.add(this.#position, [0, this.capsule.feet, 0]));
  }

  get velocity(): Vec3 {
    return [...this.#velocity];
  }

  onNodeMoved(): void {
    // A rotation alone is not a teleport.
    if (vec.distance(this.transform, this.#position) < 1e-6) return;
    this.#position = vec.add(this.transform, [0, 0, 0]);
    this.world.joltScene.wakeAround(this.body);
    this.onOriginMoved();
  }

  onOriginMoved(): void {
    this.#character.SetPosition(this.#feet());
    this.#areContactsFresh = false;
  }

  stop(): void {
    this.#velocity = [0, 0, 0];
    this.#groundVelocity = [0, 0, 0];
  }

  #withFilters(work: (...filters: Parameters<Jolt.CharacterVirtual['RefreshContacts']>) => void): void {
    // Cloth has no collision object, and so is filtered out too.
    const isSolid = (other: CollisionObject) => !other.isTrigger && layersCollide(other.collider, this.collider);
    const allocator = this.world.joltScene.pooled.joltInterface.GetTempAllocator();
    updating = this;
    try {
      withFilters(this.world, isSolid, (...filters) => work(...filters, allocator));
    } finally {
      updating = null;
    }
  }

  get isGrounded(): boolean {
    const [character, motion] = [this.#character, this.collider._motion];
    if (!this.#areContactsFresh) this.#withFilters((...filters) => character.RefreshContacts(...filters));
    this.#areContactsFresh = true;
    if (motion.isLaunched || character.GetGroundState() !== jolt.EGroundState_OnGround) return false;
    return motion.verticalSpeed - character.GetGroundVelocity().GetY() < 0.1;
  }

  get ground(): CollisionObject | null {
    const id = this.isGrounded ? jolt.HEAPU32[wordOf(this.#character.GetGroundBodyID())] : null;
    return id === null ? null : (this.world.objectById(id) ?? null);
  }

  get groundNormal(): Vec3 | null {
    return this.isGrounded ? fromVec3(this.#character.GetGroundNormal()) : null;
  }

  step(seconds: number, worldGravity: Numbers): void {
    const [character, { collider }] = [this.#character, this];
    const motion = collider._motion;
    const gravity = vec.scale(worldGravity, collider.gravityScale);
    const isWeightless = gravity[1] === 0;
    character.UpdateGroundVelocity();
    const isGrounded = this.isGrounded;
    if (isGrounded) {
      // With no gravity while it stands, it does not creep down slopes.
      this.#groundVelocity = fromVec3(character.GetGroundVelocity());
      motion.verticalSpeed = this.#groundVelocity[1];
      motion.airJumpsUsed = 0;
    } else if (isWeightless) motion.verticalSpeed = 0;
    else motion.verticalSpeed = Math.max(motion.verticalSpeed + gravity[1] * seconds, -terminalVelocity);
    const velocity = vec.add(vec.add(motion.walkVelocity, motion.knockback), this.#groundVelocity);
    velocity[1] = motion.verticalSpeed + (isWeightless ? motion.walkVelocity[1] + motion.knockback[1] : 0);
    this.desiredVelocity = velocity;

    const settings = updateSettings();
    settings.mWalkStairsStepUp = toVec3([0, isGrounded ? collider.stepHeight : 0, 0]);
    const stepDown = isGrounded && !isWeightless ? -Math.max(collider.stepHeight, 0.1) : 0;
    settings.mStickToFloorStepDown = toVec3([0, stepDown, 0]);
    character.SetLinearVelocity(toVec3(velocity));
    const before = fromVec3(character.GetPosition());
    this.#withFilters((...filters) => character.ExtendedUpdate(seconds, toVec3(gravity), settings, ...filters));
    const after = fromVec3(character.GetPosition());
    this.#velocity = vec.scale(vec.subtract(after, before), 1 / seconds);
    this.#position = vec.subtract(vec.add(after, this.world.joltScene.origin), [0, this.capsule.feet, 0]);

    // A ceiling ends a jump.
    if (!isGrounded && motion.verticalSpeed > 0 && this.#velocity[1] < motion.verticalSpeed - 0.01)
      motion.verticalSpeed = Math.max(this.#velocity[1], 0);
    motion.isLaunched = false;
    const speed = vec.length(motion.knockback);
    if ((isGrounded || isWeightless) && speed > 0)
      motion.knockback = vec.scale(motion.knockback, Math.max(1 - (collider.braking * seconds) / speed, 0));
  }

  /** Only the position is set, so that the node's angles stay as they were typed. */
  moveNode(): void {
    const { node, transform } = this;
    const parent = node.parentNode;
    if (!parent && vec.distance(transform, this.#position) === 0) return;
    const inverse = parent && mat.invert(parent.worldMatrix);
    if (parent && !inverse) return;
    [transform[0], transform[1], transform[2]] = this.#position;
    node.setPosition(inverse ? mat.transformPoint(inverse, transform) : this.#position);
  }

  /** Visits its contacts of the last step. The normal points towards the character. */
  forEachContact(visit: (other: CollisionObject, contact: Jolt.CharacterVirtualContact) => void): void {
    const contacts = this.#character.GetActiveContacts();
    for (let i = 0, count = contacts.size(); i < count; i++) {
      const contact = contacts.at(i);
      const other = contact.mHadCollision && this.world.objectById(jolt.HEAPU32[wordOf(contact.mBodyB)]);
      if (other) visit(other, contact);
    }
  }

  free(): void {
    this.world.joltScene.removeCharacter(this.#character, this.id);
  }
}
