import { Pin as EnginePin, type PinOptions } from 'fwgl';
import {
  createElement,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type RefAttributes,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { type Binding, useBinding, useParent } from './binding.js';
import { component } from './node-component.js';
import { changedNames, noProps, type Props, pick, setProp } from './props.js';
import type { RefSlot } from './ref-slot.js';
import { isAlive, type Parent } from './root.js';

/**
 * The props of {@link Pin}: the pin's options, and the attributes and handlers of the `<div>` that holds its children.
 * @public
 */
export interface PinProps extends Omit<PinOptions, 'canvas'>, HTMLAttributes<HTMLDivElement> {}

const defaults: Props = { offset: [0, 0, 0], normal: null, hideWhenCovered: false };
const isForDiv = (name: string): boolean => !Object.hasOwn(defaults, name);

class PinBinding implements Binding<EnginePin> {
  ref: RefSlot<EnginePin> | undefined;
  readonly #parent: Parent;
  #props = noProps;
  #element: HTMLElement | null = null;
  #pin: EnginePin | null = null;

  constructor(parent: Parent) {
    this.#parent = parent;
  }

  readonly setElement = (element: HTMLElement | null): void => {
    this.#element = element ?? this.#element;
  };

  get value(): EnginePin | null {
    return this.#pin;
  }

  update(props: Props): void {
    for (const name of changedNames(this.#props, props, isForDiv))
      if (this.#pin) setProp(this.#pin, name, props[name] ?? defaults[name]);
    this.#props = props;
    this.#parent.root.graphListeners.add(this.commit);
  }

  /** Also follows its parent's component to a new node. */
  readonly commit = (): void => {
    const { node, root } = this.#parent;
    if (this.#pin?.node === node || !this.#element || !isAlive(node)) return;
    this.#pin?.dispose();
    const options = { ...pick(this.#props, (name) => !isForDiv(name)), canvas: root.canvas };
    this.#pin = new EnginePin(node, this.#element, options);
    this.ref?.setValue(this.#pin);
  };

  dispose(): void {
    this.#parent.root.graphListeners.delete(this.commit);
    this.#pin?.dispose();
  }
}

/**
 * HTML that follows the node that it is inside, or a point of the world if it is directly inside the `<Scene>`. Its
 * `ref` receives the engine's `Pin`.
 * @public
 */
export const Pin: ForwardRefExoticComponent<PinProps & RefAttributes<EnginePin>> = /* @__PURE__ */ component<
  EnginePin,
  PinProps
>('Pin', (props, ref) => {
  const parent = useParent('<Pin>');
  const [binding] = useState(() => new PinBinding(parent));
  useBinding(binding, parent, props, ref);
  // A placeholder is hidden, along with whatever is inside it.
  return createPortal(createElement('div', { ...pick(props, isForDiv), ref: binding.setElement }), parent.root.element);
});
