// Assigns gamepads to players, and reads those with a non-standard mapping cautiously.
import { threshold } from './control.js';

/** In the Gamepad API's standard mapping. */
export interface PadState {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly value: number }[];
}

/** In the standard mapping the rest are the D-pad. In others they may be switches, which stay on. */
const trustedButtons = 12;
/** An axis within this of 0 is centred. */
const centreTolerance = 0.2;
/** Milliseconds. A pedal or a trigger passes through its centre, and a stick stays there. */
const settleTime = 500;

/**
 * Any axis of an unknown device may be a trigger, a pedal or a throttle, which rests at one end. Some read 0 until they
 * are first touched. So only the first two are read, which are the main stick of nearly all, and only if they centre.
 */
class UnknownLayout {
  /** For each of the two axes: when it last centred, null while off centre, or true once known to be a stick. */
  readonly #centred: (number | null | true)[];
  /** Buttons that have been down since the device connected. */
  readonly #stuck: boolean[];

  constructor({ axes, buttons }: Gamepad) {
    this.#centred = [0, 1].map((i) => Math.abs(axes[i]) < centreTolerance || null);
    this.#stuck = buttons.map(({ value }) => value >= threshold);
  }

  read(pad: Gamepad): PadState {
    const buttons = pad.buttons.slice(0, trustedButtons).map(({ value }, i) => {
      this.#stuck[i] &&= value >= threshold;
      return { value: this.#stuck[i] ? 0 : value };
    });
    return { axes: [this.#axis(pad, 0), this.#axis(pad, 1), 0, 0], buttons };
  }

  #axis({ axes }: Gamepad, i: number): number {
    const [since, now] = [this.#centred[i], performance.now()];
    if (since === true) return axes[i];
    if (!(Math.abs(axes[i]) < centreTolerance)) this.#centred[i] = null;
    else this.#centred[i] = since === null ? now : now - since >= settleTime || since;
    return 0;
  }
}

interface Device {
  id: string;
  layout: UnknownLayout | null;
  player: number | null;
}

/** By the browser's index. */
const devices = new Map<number, Device>();
/** The device that each player has, or last had. */
const players: Device[] = [];

function connected(): (Gamepad | null)[] {
  try {
    return Array.from(navigator.getGamepads(), (pad) => (pad?.connected ? pad : null));
  } catch {
    // A permissions policy may block gamepads.
    return [];
  }
}

/** Prefers a player who lost a device with the same id, and then the first player who has none. */
function assignPlayer(device: Device): number {
  const own = players.findIndex(({ id, player }) => player === null && id === device.id);
  const free = own >= 0 ? own : players.findIndex(({ player }) => player === null);
  const player = free >= 0 ? free : players.length;
  players[player] = device;
  return player;
}

const isTouched = ({ axes, buttons }: PadState): boolean =>
  axes.some((value) => Math.abs(value) >= threshold) || buttons.some(({ value }) => value >= threshold);

/** One player's gamepads, or all with null. A player keeps a gamepad for as long as it is connected. */
export function gamepads(player: number | null): PadState[] {
  const pads = connected();
  for (const [index, device] of devices) {
    if (pads[index] && pads[index].id === device.id) continue;
    device.player = null;
    devices.delete(index);
  }
  return pads.flatMap((pad, index) => {
    if (!pad) return [];
    const device = devices.get(index) ?? {
      id: pad.id,
      layout: pad.mapping === '' ? new UnknownLayout(pad) : null,
      player: null,
    };
    devices.set(index, device);
    const state = device.layout?.read(pad) ?? pad;
    // Some keyboards and headsets report themselves as gamepads, and must not take a player's slot.
    if (!device.layout || isTouched(state)) device.player ??= assignPlayer(device);
    return player === null || device.player === player ? [state] : [];
  });
}
