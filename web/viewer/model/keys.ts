import { InputReader } from 'fwgl';
import { type Mode, modes, type Step } from './modes.js';
import type { Viewer } from './viewer.js';

const steps: Record<string, [Step['axis'], Step['sign']] | undefined> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
  PageDown: [2, -1],
  PageUp: [2, 1],
};

/** By the letter on the key, or on a keyboard with another alphabet, by where that letter would be. */
function modeFor({ key, code }: KeyboardEvent): Mode | undefined {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace('Key', '');
  return (Object.keys(modes) as Mode[]).find((mode) => modes[mode].key === letter);
}

export function listenForKeys(viewer: Viewer): void {
  InputReader.addListener<KeyboardEvent>(document, 'keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target as HTMLElement;
    if (target.matches('input:not([type=file], [type=color]), select')) {
      // These hand the keys back to the scene.
      if (event.key === 'Escape' || (event.key === 'Enter' && target.matches('input'))) target.blur();
      return;
    }
    const mode = modeFor(event);
    const step = steps[event.key];
    const stage = viewer.stage.value;
    const node = stage?.selected.value;
    if (mode) viewer.mode.value = mode;
    else if (step && stage && node)
      modes[viewer.mode.value].apply(stage, node, { axis: step[0], sign: step[1], size: event.shiftKey ? 0.1 : 1 });
    else return;
    event.preventDefault();
  });
}
