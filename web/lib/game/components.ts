// What the loaders import for a scene file: all of fwgl/game but Stage, which imports the loaders.
import type { WasmSource } from 'fwgl';
import { startEngine } from '../systems/index.js';
import { noteStarted } from './checks.js';
import { startDevices } from './input/devices.js';
import { awaitGesture } from './sound/mixer.js';
import { loader } from './vision/module.js';

export { Actions, type ActionsOptions } from './actions/actions.js';
export type { ActionDefinition, ActionHandlers, Refusal } from './actions/definitions.js';
export { Machine, type MachineOptions, type MachineTransition, type StateHandlers } from './actions/machine.js';
export type { Driver, DriverControls } from './input/driver.js';
export { type Binding, type Bindings, Input, type InputOptions } from './input/input.js';
export type { Pointer } from './input/pointer.js';
export { Recording } from './input/recording.js';
export type { AttachOptions } from './input/touch.js';
export { type Mixer, mixer } from './sound/mixer.js';
export {
  type MusicOptions,
  type OneShotOptions,
  Sound,
  type SoundOptions,
  type SoundPlayOptions,
} from './sound/sound.js';
export { Vision, type VisionOptions } from './vision/vision.js';
export { Behaviour, type BehaviourHooks, type BehaviourOptions, type BehaviourStart } from './world/behaviour.js';
export type { Parameter } from './world/parameters.js';
export { Random } from './world/random.js';
export { World, type WorldOptions } from './world/world.js';

/**
 * Starts the engine and the game systems. It can be called again, and retried after a failure.
 * @param options - `wasm` is the address or the bytes of `fwgl-game.wasm`, if that is not beside this script.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  startDevices();
  awaitGesture();
  await Promise.all([startEngine(), loader.start(options)]);
  noteStarted();
}
