/**
 * The events of a node. All of them bubble up the scene graph. `keydown` goes to a node that has the keyboard's focus.
 * @public
 */
export type NodeEventName =
  'click' | 'pointerenter' | 'pointerleave' | 'pointerdown' | 'pointerup' | 'pointermove' | 'keydown';

/**
 * What a listener of {@link SceneNode.on} is given.
 * @public
 */
export interface NodeEvent {
  /** Which event it is. */
  readonly type: NodeEventName;
  /** The browser's own event, which has the modifier keys. */
  readonly originalEvent: PointerEvent | KeyboardEvent | FocusEvent;
  /** What caused it. With the keyboard, the focus counts as a pointer that enters and leaves. */
  readonly pointerType: 'mouse' | 'pen' | 'touch' | 'keyboard';
  /** The button that was pressed or released: 0 for the main one or a touch, 1 for the middle and 2 for the right. */
  readonly button: number;
  /** CSS pixels from the window's left. */
  readonly clientX: number;
  /** CSS pixels from the window's top. */
  readonly clientY: number;
  /** Keeps it from this node's ancestors. */
  stopPropagation(): void;
}
