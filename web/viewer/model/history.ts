import { batch, computed, signal } from '@preact/signals';

/** What one step did to the text: at `from`, `before` became `after`. Whole texts of a huge scene would fill the memory. */
interface TextChange {
  from: number;
  before: string;
  after: string;
}

/** A version of the document's file. It is the same object across the editor's own saves. */
export interface FileVersion {
  fingerprint: string;
}

interface UndoStep extends TextChange {
  /** The `base` to restore when this step is undone or redone. */
  base: FileVersion;
}

/** A string slice keeps its whole parent string in memory, and a copy does not. */
function copyOf(text: string, from: number, to: number): string {
  return structuredClone(text.slice(from, to));
}

/** The shortest single replacement that turns `old` into `text`. */
export function difference(old: string, text: string): TextChange {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old.charCodeAt(from) === text.charCodeAt(from)) from++;
  let tail = 0;
  while (tail < shorter - from && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail))
    tail++;
  return { from, before: copyOf(old, from, old.length - tail), after: copyOf(text, from, text.length - tail) };
}

function replace(text: string, from: number, old: string, fresh: string): string {
  return text.slice(0, from) + fresh + text.slice(from + old.length);
}

/** A text and its undo and redo stacks. Every edit of a scene is an edit of its text, so this undoes them all. */
export class History {
  readonly #text = signal('');
  readonly #done = signal<UndoStep[]>([]);
  readonly #undone = signal<UndoStep[]>([]);
  readonly text = computed(() => this.#text.value);
  readonly canUndo = computed(() => this.#done.value.length > 0);
  readonly canRedo = computed(() => this.#undone.value.length > 0);
  /** The version of the file that the current text is based on. Undo and redo restore it too. */
  readonly base = signal<FileVersion>({ fingerprint: '' });
  /** The gesture that made the last step, while it can still add to that step. */
  #gesture: object | undefined;

  constructor(text: string) {
    this.#text.value = text;
  }

  /** Consecutive changes of one gesture merge into one step, which is dropped if they cancel out. */
  record(text: string, gesture?: object): void {
    let old = this.#text.peek();
    if (text === old) return;
    const done = [...this.#done.peek()];
    const last = gesture && gesture === this.#gesture ? done.pop() : undefined;
    if (last) old = replace(old, last.from, last.after, last.before);
    if (text !== old) done.push({ ...difference(old, text), base: last?.base ?? this.base.peek() });
    this.#gesture = text === old ? undefined : gesture;
    this.#done.value = done;
    this.#undone.value = [];
    this.#text.value = text;
  }

  /** `undo` and `redo` return whether there was a step to take. */
  undo(): boolean {
    return this.#move(this.#done, this.#undone, ({ from, before, after }) => [from, after, before]);
  }

  redo(): boolean {
    return this.#move(this.#undone, this.#done, ({ from, before, after }) => [from, before, after]);
  }

  #move(
    source: { value: UndoStep[] },
    target: { value: UndoStep[] },
    read: (step: UndoStep) => [number, string, string],
  ): boolean {
    const step = source.value.at(-1);
    if (!step) return false;
    this.#gesture = undefined;
    batch(() => {
      source.value = source.value.slice(0, -1);
      target.value = [...target.value, { ...step, base: this.base.peek() }];
      this.base.value = step.base;
      this.#text.value = replace(this.#text.peek(), ...read(step));
    });
    return true;
  }
}
