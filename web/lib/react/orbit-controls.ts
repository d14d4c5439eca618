import { Camera, OrbitControls as Controls, type OrbitOptions } from 'fwgl';
import { type ForwardRefExoticComponent, type RefAttributes, useState } from 'react';
import { type Binding, useBinding, useParent, useThrow } from './binding.js';
import { component } from './node-component.js';
import { changedNames, isSettable, noProps, type Props, pick, setProp } from './props.js';
import type { RefSlot } from './ref-slot.js';
import { isAlive, type Root } from './root.js';

/**
 * The props of {@link OrbitControls}.
 * @public
 */
export interface OrbitControlsProps extends OrbitOptions {
  /** While this is false, input is ignored. */
  enabled?: boolean;
}

/** The camera of a scene that has none. It keeps everything in view, until it is zoomed, panned or flown. */
class DefaultCamera {
  readonly node: Camera;
  readonly #root: Root;
  readonly #isTurning: () => boolean;
  readonly #resizes = new ResizeObserver(() => this.frame());
  #framed: number[] | undefined;

  constructor(root: Root, isTurning: () => boolean) {
    this.#root = root;
    this.#isTurning = isTurning;
    this.node = root.node.addCamera(new Camera([2, 1.5, 5]));
    this.#resizes.observe(root.canvas);
  }

  frame(): void {
    if (!isAlive(this.node)) return;
    const view = this.#view();
    if (this.#framed?.some((each, i) => Math.abs(each - view[i]) > view[0] * 1e-4)) return;
    const { clientWidth, clientHeight } = this.#root.canvas;
    const aspectRatio = clientWidth * clientHeight > 0 ? clientWidth / clientHeight : undefined;
    this.node.frame(this.#root.node, { aspectRatio, margin: 0.2, turntable: this.#isTurning() });
    this.#framed = this.#view();
  }

  dispose(): void {
    this.#resizes.disconnect();
    if (isAlive(this.node)) this.node.dispose();
  }

  /** Its distance and its target, which orbiting leaves alone. */
  #view(): number[] {
    const target = this.node.target?.toArray() ?? [0, 0, 0];
    return [Math.hypot(...this.node.position.toArray().map((each, i) => each - target[i])), ...target];
  }
}

const isOwnProp = (name: string): boolean => name === 'onChange' || name === 'enabled';

class OrbitBinding implements Binding<Controls> {
  ref: RefSlot<Controls> | undefined;
  readonly #root: Root;
  readonly #fail: (error: unknown) => void;
  #props = noProps;
  #controls: Controls | null = null;
  #defaultCamera: DefaultCamera | undefined;

  constructor(root: Root, fail: (error: unknown) => void) {
    this.#root = root;
    this.#fail = fail;
  }

  get value(): Controls | null {
    return this.#controls;
  }

  update(props: Props): void {
    const changed = changedNames(this.#props, props, isOwnProp);
    this.#props = props;
    const controls = this.#controls;
    // New controls leave the camera where it is, and know their own defaults.
    if (!controls || changed.some((name) => props[name] === undefined || !isSettable(controls, name))) {
      this.#drop();
      this.#root.graphListeners.add(this.#follow);
      this.#root.noteChange();
      return;
    }
    for (const name of changed) setProp(controls, name, props[name]);
    controls.enabled = props.enabled !== false;
  }

  commit(): void {}

  dispose(): void {
    this.#root.graphListeners.delete(this.#follow);
    this.#drop();
    this.#defaultCamera?.dispose();
  }

  /** Puts the controls on whichever camera is now active. */
  readonly #follow = (): void => {
    try {
      const camera = this.#findCamera();
      if (this.#controls?.camera === camera) return;
      this.#drop();
      const onChange: OrbitOptions['onChange'] = (...given) => (this.#props as OrbitOptions).onChange?.(...given);
      const options = { ...pick(this.#props, (name) => !isOwnProp(name)), onChange };
      this.#controls = new Controls(camera, this.#root.canvas, options);
      this.#controls.enabled = this.#props.enabled !== false;
      this.ref?.setValue(this.#controls);
    } catch (error) {
      this.#fail(error);
    }
  };

  #findCamera(): Camera {
    const scene = this.#root.node;
    if (this.#defaultCamera && scene.findAll(Camera).length > 1) {
      this.#defaultCamera.dispose();
      this.#defaultCamera = undefined;
    }
    if (!scene.activeCamera) this.#defaultCamera = new DefaultCamera(this.#root, () => Boolean(this.#props.autoRotate));
    this.#defaultCamera?.frame();
    return scene.activeCamera as Camera;
  }

  #drop(): void {
    this.#controls?.dispose();
    this.#controls = null;
  }
}

/**
 * Lets the visitor orbit the scene's active camera. If there is none, it adds one that frames the scene. Its `ref`
 * receives the controls, for `flyTo` and `reset`.
 * @public
 */
export const OrbitControls: ForwardRefExoticComponent<OrbitControlsProps & RefAttributes<Controls>> =
  /* @__PURE__ */ component<Controls, OrbitControlsProps>('OrbitControls', (props, ref) => {
    const parent = useParent('<OrbitControls>');
    const fail = useThrow();
    const [binding] = useState(() => new OrbitBinding(parent.root, fail));
    useBinding(binding, parent, props, ref);
    return null;
  });
