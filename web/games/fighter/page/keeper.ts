import { FwglError } from 'fwgl';
import type { Student } from '../players/student.js';

const key = 'fwgl-fighter-memory';

/** Keeps the AI's memory between visits. A stored one that cannot be loaded is left as it is, until it is cleared. */
export class Keeper {
  /** Why nothing is being kept, as a key of strings.xml. */
  problem: 'memory-refused' | 'memory-unavailable' | null = null;
  readonly #student: Student;
  #kept: string;

  constructor(student: Student) {
    this.#student = student;
    this.#attempt(() => {
      const text = localStorage.getItem(key);
      if (text !== null) student.learner.load(text);
    });
    this.#kept = student.learner.save();
  }

  save(): void {
    const text = this.#student.learner.save();
    // A tab in which nothing was learnt must not undo what another has stored.
    if (this.problem === 'memory-refused' || text === this.#kept) return;
    this.#attempt(() => {
      localStorage.setItem(key, text);
      this.#kept = text;
    });
  }

  clear(): void {
    this.#student.clear();
    this.#kept = this.#student.learner.save();
    this.#attempt(() => localStorage.removeItem(key));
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
