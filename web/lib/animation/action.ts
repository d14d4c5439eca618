/**
 * A V-ART action: movements of joints, by their names. Any number of scenes or nodes can play it.
 * @public
 */
export interface Action {
  /** The `action_name` of its file. */
  readonly name: string;
  /** Seconds, with the file's own speed counted. */
  readonly duration: number;
  /** The names of those that it moves. */
  readonly joints: readonly string[];
}

export const actionDeclarations = new WeakMap<object, string>();
