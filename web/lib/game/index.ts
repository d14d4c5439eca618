/**
 * Gameplay systems: a fixed timestep, behaviours, input, actions, state machines, vision cones and sound.
 * @packageDocumentation
 */
export * from './components.js';
export { type SceneSource, Stage } from './world/stage.js';
