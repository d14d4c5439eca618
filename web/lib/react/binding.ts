// How a component's life is tied to an object of the engine.
import { FwglError } from 'fwgl';
import { createContext, type ForwardedRef, useContext, useInsertionEffect, useLayoutEffect, useState } from 'react';
import type { Props } from './props.js';
import { RefSlot } from './ref-slot.js';
import type { Parent } from './root.js';

export interface Binding<Value> {
  /** What the component's `ref` receives. */
  readonly value: Value | null;
  /** Made when the component is first given a `ref`. */
  ref: RefSlot<Value> | undefined;
  /** In the mutation phase of each commit that rendered the component. */
  update(props: Props): void;
  /** In the layout phase of the same commit. */
  commit(): void;
  dispose(): void;
}

export const ParentContext = /* @__PURE__ */ createContext<Parent | null>(null);

/** @param user - The component or the hook, for the message. */
export function useParent(user: string): Parent {
  const parent = useContext(ParentContext);
  if (parent) return parent;
  throw new FwglError('INVALID_ARGUMENT', `${user} must be used inside a <Scene>, or in a component that is.`);
}

/** Gives a function that sends an error from outside React to the component's error boundary. */
export function useThrow(): (error: unknown) => void {
  const [, setState] = useState();
  return useState(
    () => (error: unknown) =>
      setState(() => {
        throw error;
      }),
  )[0];
}

const doNothing = (): void => {};
const noRef = [null];

/**
 * Insertion effects are the only ones that last exactly as long as the component: strict mode does not repeat them, and
 * Suspense does not undo them. They also all run before any layout effect, so a child finds its parent's node made.
 */
export function useBinding<Value>(binding: Binding<Value>, { root }: Parent, props: Props, ref: ForwardedRef<Value>) {
  let failure: { error: unknown } | undefined;
  useInsertionEffect(() => {
    root.beginUpdate(binding);
    try {
      binding.update(props);
    } catch (error) {
      // A boundary that is new in this commit is not mounted until the layout phase.
      failure = { error };
    }
  });
  useInsertionEffect(() => () => binding.dispose(), [binding]);
  useLayoutEffect(() => {
    if (failure) throw failure.error;
    binding.commit();
    binding.ref?.setValue(binding.value);
    root.endUpdate(binding);
  });
  const attachRef = () => {
    const slot = binding.ref ?? new RefSlot();
    binding.ref = slot;
    slot.setValue(binding.value);
    slot.setRef(ref);
    return () => slot.setRef(null);
  };
  useLayoutEffect(ref ? attachRef : doNothing, ref ? [ref] : noRef);
}
