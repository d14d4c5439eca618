/**
 * Tabular reinforcement learning: an agent that learns from observed actions and rewards. See docs/learning.md.
 * @packageDocumentation
 */
export { Learner, type MemoryEntry } from './learner.js';
export { init } from './module.js';
export type { LearnerOptions, LearnerState, LearningMethod } from './options.js';
