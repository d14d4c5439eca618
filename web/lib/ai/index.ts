/**
 * An agent that learns from what it sees done. docs/learning.md is its manual.
 * @packageDocumentation
 */
export { Learner, type MemoryEntry } from './learner.js';
export { init } from './module.js';
export type { LearnerOptions, LearnerState, LearningMethod } from './options.js';
