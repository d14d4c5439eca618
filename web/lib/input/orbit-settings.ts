import { wrongValue } from '../errors.js';
import type { ControlsOptions } from './controls.js';

/**
 * What {@link OrbitControls} takes as options, and has as properties that can be changed at any time.
 * @public
 */
export interface OrbitSettings {
  /** Smooths the motion: the seconds in which the camera covers about two thirds of the way left. 0 by default. */
  damping: number;
  /** Degrees a second that it orbits by itself, anticlockwise as seen from above: 0 by default. */
  autoRotate: number;
  /** The seconds that `autoRotate` waits after the visitor has let go: 3 by default. */
  autoRotateDelay: number;
  /** Whether the visitor can orbit. True by default. */
  rotate: boolean;
  /** Whether the visitor can move the target. True by default. */
  pan: boolean;
  /** Whether the visitor can zoom. True by default. */
  zoom: boolean;
  /** Multiplies how far a drag or a key orbits: 1 by default. */
  rotateSpeed: number;
  /** Multiplies how far a drag or a key pans: 1 by default. */
  panSpeed: number;
  /** Multiplies how far the wheel, a pinch or a key zooms: 1 by default. */
  zoomSpeed: number;
  /** The nearest that the camera may come to its target. With 0, the default, it is the near plane's distance. */
  minDistance: number;
  /** The furthest that it may go. With 0, the default, it is the far plane's distance. */
  maxDistance: number;
  /** The smallest `viewHeight` to which an orthographic camera zooms in. */
  minViewHeight: number;
  /** The largest `viewHeight` to which it zooms out. */
  maxViewHeight: number;
  /** The lowest that it may go, in degrees above its target: -90 by default. With 0, it stays above the ground. */
  minPitch: number;
  /** The highest that it may go: 90 by default. */
  maxPitch: number;
  /** How far it may go to the left, in degrees from +Z towards +X. There is no limit by default. */
  minYaw: number;
  /** How far it may go to the right. */
  maxYaw: number;
}

/**
 * Options for {@link OrbitControls}.
 * @public
 */
export interface OrbitOptions extends ControlsOptions, Partial<OrbitSettings> {
  /** Whether the wheel and every swipe move the camera at once, and never scroll the page. False by default. */
  captureScroll?: boolean;
}

export const orbitDefaults: Readonly<OrbitSettings> = {
  damping: 0,
  autoRotate: 0,
  autoRotateDelay: 3,
  rotate: true,
  pan: true,
  zoom: true,
  rotateSpeed: 1,
  panSpeed: 1,
  zoomSpeed: 1,
  minDistance: 0,
  maxDistance: 0,
  minViewHeight: 1e-6,
  maxViewHeight: 1e9,
  minPitch: -90,
  maxPitch: 90,
  minYaw: -Infinity,
  maxYaw: Infinity,
};

export function checkSetting(name: keyof OrbitSettings, value: unknown): void {
  if (typeof orbitDefaults[name] === 'boolean') {
    if (typeof value !== 'boolean') throw wrongValue(name, 'true or false', value);
    return;
  }
  const number = typeof value === 'number' ? value : Number.NaN;
  const isLimit = name.startsWith('max') ? number > -Infinity : name.startsWith('min') && number < Infinity;
  const isUsable = Number.isFinite(number) || isLimit;
  if (name.endsWith('Pitch') && !(Math.abs(number) <= 90)) throw wrongValue(name, 'degrees from -90 to 90', value);
  if (name === 'autoRotate' && !isUsable) throw wrongValue(name, 'degrees a second, such as 20', value);
  if (/Pitch|Yaw|Speed|Rotate$/.test(name)) {
    if (!isUsable) throw wrongValue(name, 'a number', value);
  } else if (!isUsable || number < 0) {
    throw wrongValue(name, 'a number, 0 or more', value);
  }
}

/** Only options are checked in pairs. Properties are set one at a time, and may cross on the way. */
export function checkOrbitOptions(options: OrbitOptions): OrbitSettings {
  const settings = { ...orbitDefaults };
  for (const name of Object.keys(orbitDefaults) as (keyof OrbitSettings)[]) {
    if (options[name] === undefined) continue;
    checkSetting(name, options[name]);
    Object.assign(settings, { [name]: options[name] });
  }
  for (const range of ['Pitch', 'Yaw', 'ViewHeight'] as const) {
    const [least, most] = [settings[`min${range}`], settings[`max${range}`]];
    if (least > most) throw wrongValue(`min${range}`, `at most max${range}, which is ${most}`, least);
  }
  return settings;
}
