import { FwglError } from 'fwgl';
import type { Learner } from 'fwgl/ai';
import type { LearningAi } from '../players/learning-ai.js';

interface Memory {
  key: string;
  learner: Learner;
  /** What this tab last read or wrote. */
  stored: string | null;
}

/** Keeps the AI's memory between visits. A stored one that cannot be loaded is left as it is, until it is cleared. */
export class MemoryStore {
  /** Why nothing is being kept, as a key of strings.xml. */
  problem: 'memory-refused' | 'memory-unavailable' | null = null;
  readonly #ai: LearningAi;
  readonly #memories: Memory[];

  constructor(ai: LearningAi) {
    this.#ai = ai;
    this.#memories = Object.entries(ai.memories).map(([name, learner]) => ({
      key: `fwgl-fighter-${name}`,
      learner,
      stored: null,
    }));
    this.#attempt(() => this.#mergeStored());
    if (this.problem) ai.clear();
  }

  save(): void {
    if (this.problem === 'memory-refused') return;
    this.#attempt(() => {
      this.#mergeStored();
      if (this.#ai.learner.known.length === 0) return;
      for (const memory of this.#memories) {
        const text = memory.learner.save();
        if (text !== memory.stored) localStorage.setItem(memory.key, text);
        memory.stored = text;
      }
    });
  }

  clear(): void {
    this.#ai.clear();
    this.#attempt(() => {
      for (const memory of this.#memories) {
        localStorage.removeItem(memory.key);
        memory.stored = null;
      }
    });
  }

  /** Merges what earlier visits and other tabs have stored. A memory that another tab has cleared stays cleared. */
  #mergeStored(): void {
    for (const memory of this.#memories) {
      const text = localStorage.getItem(memory.key);
      if (text === memory.stored) continue;
      if (text === null) memory.learner.clear();
      else memory.learner.merge(text, memory.stored);
      memory.stored = text;
    }
  }

  #attempt(work: () => void): void {
    try {
      work();
      this.problem = null;
    } catch (error) {
      console.warn(error);
      this.problem = error instanceof FwglError ? 'memory-refused' : 'memory-unavailable';
    }
  }
}
