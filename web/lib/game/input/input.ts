// The members of the empty interfaces here are generated from engine/schema/game.ts.
import { FwglError, type Hit, type Scene, type SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, checkValue, define, type Simulation } from '../../systems/index.js';
import { checkFunction, isRecord } from '../../values/checks.js';
import { unknownName, whenStarted } from '../checks.js';
import { elements, type InputOptionName } from '../schema.generated.js';
import { damaged, parseVersioned } from '../versioned-json.js';
import { GameLoop } from '../world/game-loop.js';
import { World } from '../world/world.js';
import { type Kind, kinds, listControls, type ParsedBinding, parseBindings } from './bindings.js';
import { Control } from './control.js';
import { DeviceInput } from './device-input.js';
import { hasPage, nextPress } from './devices.js';
import { type Driver, driverControls } from './driver.js';
import { Overlays } from './overlays.js';
import { type Pointer, pointerView, pointerWidth } from './pointer.js';
import { Recording } from './recording.js';
import type { AttachOptions } from './touch.js';

/**
 * A named control, and the keys and buttons bound to it.
 * @public
 */
export interface Binding {}

/**
 * Controls by name, such as `{ jump: 'Space PadA' }`, or as a list.
 * @public
 */
export type Bindings = Readonly<Record<string, string | readonly string[]>> | readonly Binding[];

/**
 * Options for an {@link Input}.
 * @public
 */
export interface InputOptions extends Partial<Pick<Input, InputOptionName>> {}

const singular = { buttons: 'a button', axes: 'an axis', sticks: 'a stick' };
const bindingsFormat = 'fwgl-bindings';

function checked(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const listed = { ...options, ...Object.fromEntries(kinds.map((kind) => [kind, listControls(options[kind])])) };
  parseBindings(listed);
  return listed;
}

/**
 * An input map: named buttons, axes and sticks, driven by a player, an AI or a recording. `<input>` in a scene file.
 * @public
 */
export class Input extends Component {
  readonly #pointer = new Float64Array(pointerWidth);
  /** The mouse, pen or first finger on the canvas, in the current step. */
  readonly pointer: Pointer = pointerView(this.#pointer);
  readonly #pressListeners = new Set<{ name: string; listener: () => void }>();
  readonly #device = hasPage() ? this.#createDeviceInput() : null;
  readonly #overlays = this.#device && new Overlays(this.#device, () => this.#controls.map(({ binding }) => binding));
  readonly #driverControls = driverControls((name, kind) => this.#named(name, kind));
  #byName = new Map<string, Control>();
  #controls: Control[] = [];
  #driver: Driver | Recording | null = null;
  #replay: (() => boolean) | null = null;
  #recordings: Recording[] = [];
  #enabled = true;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode | Scene, options?: InputOptions) {
    super(whenStarted(node), checked(options));
    this.#setBindings(parseBindings(this._values));
  }

  /** While false, players and AIs are ignored, even by `onPress`. A recording still plays. It is not saved. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = checkValue('enabled', { type: 'flag' }, enabled) as boolean;
    if (!enabled) this.#device?.discardPending();
  }

  /** The source of input: null for a player, a function for an AI, or a recording, which plays from its start. */
  get driver(): Driver | Recording | null {
    return this.#driver;
  }

  set driver(driver: Driver | Recording | null) {
    const isRecording = driver instanceof Recording;
    if (driver !== null && typeof driver !== 'function' && !isRecording)
      throw wrongValue('driver', 'a function, a Recording or null', driver);
    const simulation = this._current();
    if (isRecording && simulation) driver._checkStep(simulation.step);
    this.#replay = isRecording ? driver._play((name, kind) => this.#named(name, kind), this.#pointer) : null;
    this.#driver = driver;
    if (driver) this.#device?.discardPending();
  }

  /** Whether a recording is driving, and has steps left. */
  get isReplaying(): boolean {
    return this.#replay !== null;
  }

  /** The keys and buttons that each control is bound to. */
  get bindings(): Record<string, readonly string[]> {
    return Object.fromEntries(this.#controls.map(({ binding }) => [binding.name, binding.bind]));
  }

  /** Whether a button is held in this step. */
  isDown(name: string): boolean {
    return this.#named(name, 'buttons').isDown;
  }

  /** Whether a button was pressed for this step. Presses between steps are buffered, so none is lost. */
  wasPressed(name: string): boolean {
    return this.#named(name, 'buttons').values[1] === 1;
  }

  /** Whether a button has been released since the previous step, even if it is down again. */
  wasReleased(name: string): boolean {
    const { wasDown, isDown, values } = this.#named(name, 'buttons');
    return wasDown && (!isDown || values[1] === 1);
  }

  /** An axis from -1 to 1, or a button from 0 to 1. */
  axis(name: string): number {
    const control = this.#named(name);
    return (control.binding.kind === 'sticks' ? this.#named(name, 'axes') : control).values[0];
  }

  /** A stick's vector, at most 1 long, with +x right and +y up. The same object is returned each time. */
  stick(name: string): { readonly x: number; readonly y: number } {
    const { vector, values } = this.#named(name, 'sticks');
    vector.x = values[0];
    vector.y = values[1];
    return vector;
  }

  /** Raycasts from {@link Input.pointer}, on the canvas that it was last over, or else the one last drawn on. */
  pick(): Hit | null {
    const scene = this._current()?.scene;
    if (!scene) return null;
    const renderer = scene._renderer;
    const pointed = this.#device?.canvas ?? this.#device?.gestures.canvas;
    const surface = (pointed && renderer?.canvases.get(pointed)) ?? renderer?.lastDrawn;
    const { x, y } = this.pointer;
    return scene.pick(x * (surface?.canvas.width || 800), y * (surface?.canvas.height || 600), surface?.canvas);
  }

  /**
   * Calls `listener` as soon as the player presses a button, even while paused or while an AI drives. It is meant for
   * menus, and is not recorded.
   * @returns A function that removes it.
   */
  onPress(name: string, listener: () => void): () => void {
    this.#named(name, 'buttons');
    checkFunction("onPress's listener", listener);
    const entry = { name, listener };
    this.#pressListeners.add(entry);
    return () => void this.#pressListeners.delete(entry);
  }

  /** Replaces a control's bindings. */
  rebind(name: string, bind: string | readonly string[]): void {
    this.#named(name);
    this.#rebind({ [name]: bind });
  }

  /**
   * For rebinding: waits for the next key, mouse button or gamepad button, and resolves to its name. It resolves to
   * null if the signal aborts or the input is disposed, and in Node.
   */
  listen(options: { signal?: AbortSignal } = {}): Promise<string | null> {
    return nextPress(
      () => this.#device?.pads() ?? [],
      () => !this.disposed,
      options.signal,
    ).finally(() => this.#device?.bind(this.#controls));
  }

  /** Returns {@link Input.bindings} as versioned JSON. */
  saveBindings(): string {
    return JSON.stringify({ format: bindingsFormat, version: 1, bindings: this.bindings });
  }

  /** Restores the text of {@link Input.saveBindings}. Controls that it omits are kept; unknown ones are ignored. */
  loadBindings(text: string): void {
    const { bindings } = parseVersioned(text, bindingsFormat, 'a set of bindings');
    if (!isRecord(bindings)) throw damaged('a set of bindings', 'its "bindings" is not an object.');
    this.#rebind(bindings);
  }

  /** Records the input from the next step on, whatever drives it, until the recording's `stop`. */
  record(): Recording {
    const simulation = this._current();
    if (!simulation) throw new FwglError('INVALID_ARGUMENT', 'To record an input, first add its node to a scene.');
    const recording = Recording._begin(
      World.of(simulation.scene)?.seed ?? 1,
      simulation.step,
      this.#controls,
      this.#pointer,
    );
    this.#recordings.push(recording);
    return recording;
  }

  /**
   * Reads the pointer from this canvas only, stops touches on it from scrolling the page, and overlays on-screen
   * controls for whatever is bound to `Touch`. It replaces an earlier call.
   * @returns A function that undoes it.
   */
  attach(canvas: HTMLCanvasElement, options: AttachOptions = {}): () => void {
    this._current();
    return this.#overlays?.attach(canvas, options) ?? (() => {});
  }

  /**
   * Turns an HTML element into an on-screen button, axis or virtual joystick. While pressed it has the attribute
   * `data-down`, and a stick has the CSS properties `--x` and `--y`.
   * @returns A function that undoes it.
   */
  useElement(name: string, element: HTMLElement): () => void {
    const { binding } = this.#named(name);
    this._current();
    return this.#overlays?.use(binding, element) ?? (() => {});
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(GameLoop).inputs.add(this);
    this.#overlays?.show(true);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(GameLoop).inputs.remove(this);
    this.#overlays?.show(false);
    this.#device?.discardPending();
    this.#resetControls();
  }

  /** @internal */
  override _changed(): boolean {
    return true;
  }

  /** @internal */
  override _set(name: string, given: unknown): void {
    const value = kinds.includes(name as Kind) ? listControls(given) : given;
    const parsed = parseBindings({ ...this._values, [name]: value });
    super._set(name, value);
    this.#setBindings(parsed);
  }

  /** @internal */
  _step(seconds: number): void {
    const driver = this.#driver;
    this.#resetControls();
    if (this.#enabled && typeof driver === 'function') driver(this.#driverControls, seconds);
    else if (this.#enabled && !driver) this.#device?.update(this.#controls, this.#pointer);
    // A recording plays even while disabled, since it includes the steps in which its input was disabled.
    else if (this.#replay && !this.#replay()) this.#replay = null;
    for (let i = this.#recordings.length; i-- > 0; )
      if (!this.#recordings[i]._recordStep()) this.#recordings.splice(i, 1);
  }

  /** @internal */
  _frame(): void {
    this.#device?.poll();
    this.#overlays?.layOut();
  }

  #resetControls(): void {
    for (const control of this.#controls) control.reset();
    this.#pointer[pointerWidth - 1] = 0;
  }

  #createDeviceInput(): DeviceInput {
    return new DeviceInput({
      isEnabled: () => this.#enabled && this._entered !== null && !this.disposed,
      isDriving: () => this.#driver === null && this._entered?.paused === false,
      settings: () => this,
      pressed: (button) => {
        for (const { name, listener } of [...this.#pressListeners]) if (name === button) listener();
      },
    });
  }

  /** Existing controls keep their identity, since recordings refer to them. */
  #setBindings(parsed: Map<string, ParsedBinding>): void {
    this.#controls = Array.from(parsed.values(), (binding) => {
      const old = this.#byName.get(binding.name);
      return old?.binding.kind === binding.kind ? Object.assign(old, { binding }) : new Control(binding);
    });
    this.#byName = new Map(this.#controls.map((control) => [control.binding.name, control]));
    this.#device?.bind(this.#controls);
    this.#overlays?.show(this._entered !== null);
  }

  #rebind(changes: Record<string, unknown>): void {
    const isChanged = ({ name }: Binding) => Object.hasOwn(changes, name);
    const changed = kinds.filter((kind) => this[kind].some(isChanged));
    const lists = changed.map((kind) => [
      kind,
      this[kind].map((each) => (isChanged(each) ? { name: each.name, bind: changes[each.name] ?? null } : each)),
    ]);
    parseBindings(Object.fromEntries(lists));
    Object.assign(this, Object.fromEntries(lists));
  }

  #named(name: string, kind?: Kind): Control {
    const control = this.#byName.get(name);
    if (!control) throw unknownName('control', name, this.#byName.keys());
    if (!kind || control.binding.kind === kind) return control;
    throw new FwglError('INVALID_ARGUMENT', `"${name}" is ${singular[control.binding.kind]}, not ${singular[kind]}.`);
  }
}

define(Input, 'input', elements.input);
