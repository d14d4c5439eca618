// Parses `bind` into input sources. A source is a named number: a key, a trigger, a stick's x.
import { FwglError } from 'fwgl';
import { suggestion } from '../../systems/index.js';
import { isRecord } from '../../values/checks.js';
import { checkName, readList } from '../checks.js';
import { elements } from '../schema.generated.js';

export const kinds = ['buttons', 'axes', 'sticks'] as const;
export type Kind = (typeof kinds)[number];

/** A composite axis: the value of `plus` less that of `minus`. Each lists alternative sources. */
export interface SourcePair {
  minus: readonly string[];
  plus: readonly string[];
}

export interface ParsedBinding {
  kind: Kind;
  name: string;
  bind: readonly string[];
  /** For x and for y. A button's pairs have nothing on their minus side. */
  pairs: [SourcePair[], SourcePair[]];
  /** For x and for y: relative sources, such as mouse movement since the last step, which are not clamped. */
  deltas: [string[], string[]];
  isOnScreen: boolean;
}

/** In the order of the standard gamepad. */
export const padButtons = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'
  .split(' ')
  .map((name) => `Pad${name}`);
export const padAxes = ['LeftStickX', 'LeftStickY', 'RightStickX', 'RightStickY'];
/** In the order of a PointerEvent's `buttons`. */
export const mouseButtons = ['MouseLeft', 'MouseRight', 'MouseMiddle'];
export const deltas = ['DragX', 'DragY', 'MouseX', 'MouseY', 'Wheel'];

const words = (text: string): string[] => text.split(' ');
const each = (prefix: string, names: Iterable<string | number>): string[] => Array.from(names, (name) => prefix + name);
const [letters, digits, arrows] = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789', words('Up Down Left Right')];
const modifiers = words('Shift Control Alt Meta');
const plainButtons = [
  ...each('Key', letters),
  ...each('Digit', digits),
  ...each('Arrow', arrows),
  ...each('Numpad', [...digits, ...words('Add Subtract Multiply Divide Decimal Enter Equal Comma')]),
  ...Array.from({ length: 24 }, (_, i) => `F${i + 1}`),
  ...modifiers.flatMap((name) => each(name, ['Left', 'Right'])),
  ...words('Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock Pause'),
  ...words('PrintScreen ContextMenu Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma'),
  ...words('Period Slash IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2 Pointer Tap'),
  ...mouseButtons,
  ...padButtons,
];
const buttons: Record<string, string[]> = Object.fromEntries([
  ...plainButtons.map((name) => [name, [name]]),
  ...Array.from(letters, (name) => [name, [`Key${name}`]]),
  ...Array.from(digits, (name) => [name, [`Digit${name}`]]),
  ...arrows.map((name) => [name, [`Arrow${name}`]]),
  ...modifiers.map((name) => [name, each(name, ['Left', 'Right'])]),
  ['Ctrl', ['ControlLeft', 'ControlRight']],
  ['Esc', ['Escape']],
]);
const composites: Record<string, string> = {
  WASD: 'W/A/S/D',
  Arrows: 'Up/Left/Down/Right',
  DPad: 'PadUp/PadLeft/PadDown/PadRight',
};
const wholeWords: Record<Kind, string[]> = {
  buttons: ['Touch'],
  axes: ['Touch', ...padAxes, ...deltas],
  sticks: ['Touch', ...Object.keys(composites), ...words('LeftStick RightStick Drag Mouse')],
};
const forms: Record<Kind, string> = {
  buttons: 'A button takes keys and buttons, such as Space, PadA or MouseLeft',
  axes: `An axis takes two keys or buttons, such as A/D, or one of ${wholeWords.axes.join(', ')}`,
  sticks: `A stick takes four keys or buttons, such as I/J/K/L, or one of ${wholeWords.sticks.join(', ')}`,
};
const buttonsInAnyCase = new Map(Object.entries(buttons).map(([name, sources]) => [name.toLowerCase(), sources]));

export const isButton = (name: string): boolean => buttonsInAnyCase.has(name.toLowerCase());
/** The source that an on-screen control sets. The space keeps it apart from the names in `bind`. */
export const elementSource = (name: string, side = 0): string => `${name} ${side}`;

function addWord(binding: ParsedBinding, typed: string): void {
  const { kind, name, pairs } = binding;
  const word = wholeWords[kind].find((known) => known.toLowerCase() === typed.toLowerCase());
  if (word === 'Touch') binding.isOnScreen = true;
  else if (word && !composites[word]) {
    (kind === 'axes' ? [word] : [`${word}X`, `${word}Y`]).forEach((source, side) => {
      if (deltas.includes(source)) binding.deltas[side].push(source);
      else pairs[side].push({ minus: [], plus: [source] });
    });
  } else {
    const names = (word ? composites[word] : typed).split('/');
    const parts = names.map((part) => buttonsInAnyCase.get(part.toLowerCase()) as string[]);
    const unknown = names.find((part) => !isButton(part));
    if (unknown !== undefined || parts.length !== 2 ** kinds.indexOf(kind)) {
      const near = names.length > 1 ? plainButtons : [...(kind === 'buttons' ? plainButtons : []), ...wholeWords[kind]];
      const hint = unknown ? suggestion(unknown, near) : '';
      throw new FwglError('INVALID_ARGUMENT', `"${name}" cannot be bound to "${typed}".${hint} ${forms[kind]}.`);
    }
    if (kind === 'buttons') pairs[0].push({ minus: [], plus: parts[0] });
    else if (kind === 'axes') pairs[0].push({ minus: parts[0], plus: parts[1] });
    else {
      pairs[0].push({ minus: parts[1], plus: parts[3] });
      pairs[1].push({ minus: parts[2], plus: parts[0] });
    }
  }
}

/** Turns `{ jump: 'Space' }` into `[{ name: 'jump', bind: 'Space' }]`. */
export function listControls(given: unknown): unknown {
  return isRecord(given) ? Object.entries(given).map(([name, bind]) => ({ name, bind })) : given;
}

export function parseBindings(lists: Record<string, unknown>): Map<string, ParsedBinding> {
  const bindings = new Map<string, ParsedBinding>();
  for (const kind of kinds) {
    const controls = readList<Pick<ParsedBinding, 'name' | 'bind'>>(kind, elements.input.lists[kind], lists[kind]);
    for (const { name, bind } of controls) {
      checkName('control', name, bindings);
      const [x, y] = [0, 1].map((side) => [{ minus: [], plus: [elementSource(name, side)] }]);
      const binding: ParsedBinding = { kind, name, bind, pairs: [x, y], deltas: [[], []], isOnScreen: false };
      for (const word of bind) addWord(binding, word);
      bindings.set(name, binding);
    }
  }
  return bindings;
}
