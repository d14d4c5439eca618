import { InputReader } from 'fwgl';
import { isTyping, keyOf } from '../ui/shortcuts.js';
import { type KeyStep, type Mode, modes } from './modes.js';
import type { Viewer } from './viewer.js';

const steps: Record<string, [KeyStep['axis'], KeyStep['sign']] | undefined> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
  PageDown: [2, -1],
  PageUp: [2, 1],
};

export function listenForKeys(viewer: Viewer): void {
  let gesture = {};
  InputReader.addListener<KeyboardEvent>(document, 'keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const target = event.target as HTMLElement;
    if (isTyping(event)) {
      // These keys leave the field, so that the scene's shortcuts work again.
      const leaves = event.key === 'Escape' || (event.key === 'Enter' && target.matches('input'));
      if (leaves && !target.closest('dialog')) target.blur();
      return;
    }
    // A key that is held down is one step to undo.
    if (!event.repeat) gesture = {};
    const mode = (Object.keys(modes) as Mode[]).find((each) => modes[each].key === keyOf(event).toUpperCase());
    const step = steps[event.key];
    const live = viewer.live.value;
    const node = live?.selected.value;
    if (mode) viewer.mode.value = mode;
    else if (!step || !live) return;
    else if (node) {
      const size = event.shiftKey ? 0.1 : 1;
      modes[viewer.mode.value].apply(live, node, { axis: step[0], sign: step[1], size, gesture });
    } else if (event.key === 'ArrowDown') live.select(live.outline.childrenOf(null)[0]);
    event.preventDefault();
  });
}
