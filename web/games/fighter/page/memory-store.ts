import { FwglError } from 'fwgl';
import type { Learner } from 'fwgl/ai';
import type { Student } from '../players/learning-ai.js';

interface Memory {
  key: string;
  learner: Learner;
  /** What this tab last read or wrote. */
  stored: string | null;
}

/** Keeps the AI's memory between visits. A stored one that cannot be loaded is left as it is, until it is cleared. */
export class Keeper {
  /** Why nothing is being kept, as a key of strings.xml. */
  problem: 'memory-refused' | 'memory-unavailable' | null = null;
  readonly #student: Student;
  readonly #memories: Memory[];

  constructor(student: Student) {
    this.#student = student;
    this.#memories = Object.entries(student.memories).map(([name, learner]) => ({
      key: `fwgl-fighter-${name}`,
      learner,
      stored: null,
    }));
    this.#attempt(() => this.#takeIn());
    if (this.problem) student.clear();
  }

  save(): void {
    if (this.problem === 'memory-refused') return;
    this.#attempt(() => {
      this.#takeIn();
      if (this.#student.learner.known.length === 0) return;
      for (const memory of this.#memories) {
        const text = memory.learner.save();
        if (text !== memory.stored) localStorage.setItem(memory.key, text);
        memory.stored = text;
      }
    });
  }

  clear(): void {
    this.#student.clear();
    this.#attempt(() => {
      for (const memory of this.#memories) {
        localStorage.removeItem(memory.key);
        memory.stored = null;
      }
    });
  }

  /** Takes in what earlier visits and other tabs have stored. A memory that another tab has cleared stays cleared. */
  #takeIn(): void {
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
