import { FwglError } from 'fwgl';
import type { Learner } from 'fwgl/ai';
import type { Student } from '../players/student.js';

/** Keeps the AI's memory between visits. A stored one that cannot be loaded is left as it is, until it is cleared. */
export class Keeper {
  /** Why nothing is being kept, as a key of strings.xml. */
  problem: 'memory-refused' | 'memory-unavailable' | null = null;
  readonly #student: Student;
  readonly #memories: [key: string, memory: Learner][];
  #kept: string;

  constructor(student: Student) {
    this.#student = student;
    this.#memories = Object.entries(student.memories).map(([name, memory]) => [`fwgl-fighter-${name}`, memory]);
    this.#attempt(() => {
      for (const [key, memory] of this.#memories) {
        const text = localStorage.getItem(key);
        if (text !== null) memory.load(text);
      }
    });
    if (this.problem) student.clear();
    this.#kept = student.learner.save();
  }

  save(): void {
    const text = this.#student.learner.save();
    // A tab in which nothing was learnt must not undo what another has stored.
    if (this.problem === 'memory-refused' || text === this.#kept) return;
    this.#attempt(() => {
      for (const [key, memory] of this.#memories) localStorage.setItem(key, memory.save());
      this.#kept = text;
    });
  }

  clear(): void {
    this.#student.clear();
    this.#kept = this.#student.learner.save();
    this.#attempt(() => {
      for (const [key] of this.#memories) localStorage.removeItem(key);
    });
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
