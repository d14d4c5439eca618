/**
 * A V-ART action: an animation of joints, which it finds by name. Any number of scenes or nodes can play it.
 * @public
 */
export interface Action {
  /** The `action_name` of its file. */
  readonly name: string;
  /** In seconds, at the speed that its file gives. */
  readonly duration: number;
  /** The names of the joints that it moves. */
  readonly joints: readonly string[];
}

/** The encoded element of each action. */
export const encodedActions = new WeakMap<object, string>();
