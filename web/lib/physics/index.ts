/**
 * Bodies, characters, hinges and cloth, on Jolt.
 * @packageDocumentation
 */
export type { Component } from '../systems/index.js';
export { type Axis, Body, type BodyOptions, type BodyShape, type BodyType } from './body.js';
export { Character, type CharacterOptions } from './character.js';
export { Cloth, type ClothOptions, type ClothPin } from './cloth.js';
export { Collider, type Contact, type ContactEvent, type LayerOptions } from './collider.js';
export { Hinge, type HingeOptions } from './hinge.js';
export { init, type PhysicsInitOptions } from './jolt.js';
export { Physics, type PhysicsOptions } from './physics.js';
export { overlaps, type QueryOptions, type RayHit, type RayOptions, raycast } from './queries.js';
export { physicsMemoryUse } from './rooms.js';
