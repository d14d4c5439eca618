/**
 * Rigid bodies, character controllers, hinge joints, cloth and raycasts, built on Jolt.
 * @packageDocumentation
 */
export type { Component } from '../systems/index.js';
export { Body, type BodyOptions } from './bodies/body.js';
export { Character, type CharacterOptions, type JumpOptions } from './bodies/character.js';
export { Collider, type Contact, type LayerOptions } from './bodies/collider.js';
export { Cloth, type ClothOptions } from './cloth/cloth.js';
export type { ContactEvent } from './collision/listeners.js';
export { overlaps, type QueryOptions, type RayHit, type RayOptions, raycast } from './collision/queries.js';
export { type CastShape, type ShapeHit, shapeCast } from './collision/shape-cast.js';
export { Hinge, type HingeOptions } from './constraints/hinge.js';
export { init, type PhysicsInitOptions } from './jolt/module.js';
export { physicsMemoryUse } from './jolt/system-pool.js';
export type { Axis, BodyShape, BodyType, ClothPin } from './schema.generated.js';
export { Physics, type PhysicsOptions } from './world/physics.js';
