import type { SceneNode } from 'fwgl';
import { Input } from 'fwgl/game';
import type { Translator } from 'fwgl/locale';
import { type Move, moveNames } from '../rules/moves.js';
import { add, find } from './dom.js';

type Keys = Record<Move | 'move', string>;

const alone: Keys = { move: 'WASD Arrows', punch: 'J', kick: 'K', missile: 'L', block: 'I', jump: 'Space' };
const together: Keys[] = [
  { move: 'WASD', punch: 'F', kick: 'G', missile: 'H', block: 'T', jump: 'Space' },
  { ...alone, move: 'Arrows', jump: 'Enter' },
];
const gamepad: Keys = {
  move: 'LeftStick DPad',
  punch: 'PadX',
  kick: 'PadY',
  missile: 'PadB',
  block: 'PadRB',
  jump: 'PadA',
};

/** People and bots use the same controls. Two people have a gamepad each, and half of the keyboard. */
export function makeInput(node: SceneNode, side: number, people: number): Input {
  const keys = people === 2 ? together[side] : alone;
  const bind = (name: keyof Keys): string => `${keys[name]} ${gamepad[name]} Touch`;
  return new Input(node, {
    sticks: { move: bind('move') },
    buttons: Object.fromEntries(moveNames.map((name) => [name, bind(name)])),
    ...(people === 2 && { gamepad: side }),
  });
}

/** Fills the table of what each key does. */
export function listKeys(strings: Translator, people: number): void {
  const columns = people === 2 ? { blue: together[0], red: together[1], gamepad } : { keyboard: alone, gamepad };
  const table = find<HTMLTableElement>('#keys');
  table.replaceChildren();
  const top = table.insertRow();
  top.insertCell();
  for (const name of Object.keys(columns)) add(top, 'th').textContent = strings.t(name);
  for (const name of ['move', ...moveNames] as const) {
    const line = table.insertRow();
    const head = add(line, 'th');
    head.textContent = strings.t(name);
    add(head, 'small').textContent = strings.t(`${name}-about`);
    for (const keys of Object.values(columns)) {
      const [key] = keys[name].split(' ');
      add(line.insertCell(), 'kbd').textContent = strings.has(`key-${key}`)
        ? strings.t(`key-${key}`)
        : key.replace('Pad', '');
    }
  }
}
