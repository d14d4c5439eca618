import { useLayoutEffect, useRef } from 'preact/hooks';

const fields =
  'input:not([type=file], [type=color], [type=checkbox]), select, textarea, [contenteditable=true], [role=menu] *';

/** Whether a key belongs to what has the focus, and not to the page. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (target instanceof Element && target.matches(fields)) || document.querySelector('dialog[open]') !== null;
}

/** By the letter on the key, or on a keyboard with another alphabet, by where that letter would be. */
export function keyOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace('Key', '')).toLowerCase();
}

function matches(shortcut: string, event: KeyboardEvent): boolean {
  const parts = shortcut.toLowerCase().split('+');
  return (
    !event.altKey &&
    parts.includes('mod') === (event.ctrlKey || event.metaKey) &&
    parts.includes('shift') === event.shiftKey &&
    parts.at(-1) === keyOf(event)
  );
}

/** As this computer's keys are marked: `mod+d` is Ctrl+D or ⌘D. */
export function describeShortcut(shortcut: string): string {
  const mod = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl+';
  return shortcut.replace(/^mod\+/, mod).replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

/** @param shortcut - Such as `f`, `Delete` or `mod+shift+z`, where `mod` is Ctrl or ⌘. */
export function useShortcut(shortcut: string | undefined, run: () => void, { whileTyping = false } = {}): void {
  const latest = useRef(run);
  latest.current = run;
  useLayoutEffect(() => {
    if (!shortcut) return;
    const listen = (event: KeyboardEvent) => {
      if (event.defaultPrevented || !matches(shortcut, event) || (!whileTyping && isTyping(event))) return;
      event.preventDefault();
      latest.current();
    };
    document.addEventListener('keydown', listen);
    return () => document.removeEventListener('keydown', listen);
  }, [shortcut, whileTyping]);
}
