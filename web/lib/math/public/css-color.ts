// Reads the CSS colours that engine/core/color.cpp does, for use before the engine has started.
import names from 'color-name';
import { clamp } from '../scalar.js';

function fromHex(digits: string): number[] {
  const channels = digits.match(digits.length > 4 ? /../g : /./g) ?? [];
  return channels.map((each) => Number.parseInt(each.padEnd(2, each), 16) / 255);
}

/** The conversion is that of CSS Color 4, with hue in turns. */
function fromHsl([hue, saturation, lightness, ...alpha]: number[]): number[] {
  const level = clamp(lightness, 0, 1);
  const chroma = clamp(saturation, 0, 1) * Math.min(level, 1 - level);
  const channel = (turns: number) => {
    const k = (turns - Math.floor(turns)) * 12;
    return level - chroma * clamp(Math.min(k - 3, 9 - k), -1, 1);
  };
  return [channel(hue), channel(hue - 1 / 3), channel(hue - 2 / 3), ...alpha];
}

/** Each is divided by its `scale`, or by 100 if it is a percentage. */
function numbersOf(text: string, scales: number[]): number[] {
  const words = text.match(/[^\s,/]+/g) ?? [];
  return words.map((word, i) => Number(word.replace(/(%|deg)$/, '')) / (word.endsWith('%') ? 100 : scales[i]));
}

/** Three or four channels. Text that is no colour gives another count, or NaN. */
export function readCssColor(given: string): number[] {
  const text = given.trim().toLowerCase();
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(text)) return fromHex(text.slice(1));
  if (text === 'transparent') return [0, 0, 0, 0];
  if (Object.hasOwn(names, text)) return names[text].map((byte) => byte / 255);
  const [, kind, list] = /^(rgb|hsl)a?\s*\((.*)\)$/s.exec(text) ?? [];
  if (!kind) return numbersOf(text, [1, 1, 1, 1]);
  const channels = kind === 'rgb' ? numbersOf(list, [255, 255, 255, 1]) : fromHsl(numbersOf(list, [360, 100, 100, 1]));
  return channels.map((channel) => clamp(channel, 0, 1));
}
