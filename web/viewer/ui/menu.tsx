import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describeShortcut } from './shortcuts.js';

export interface MenuItem {
  label: string;
  icon?: ComponentChildren;
  shortcut?: string;
  disabled?: boolean;
  run(): void;
}

interface MenuProps {
  label: string;
  icon?: ComponentChildren;
  items: (MenuItem | 'line')[];
}

const margin = 8;

/** Under its button, but moved as far as it takes to stay on the screen. */
function place(list: HTMLElement, button: HTMLElement): void {
  const { left, bottom } = button.getBoundingClientRect();
  list.style.left = `${Math.max(Math.min(left, innerWidth - list.offsetWidth - margin), margin)}px`;
  list.style.top = `${Math.max(Math.min(bottom + 4, innerHeight - list.offsetHeight - margin), margin)}px`;
}

export function Menu({ label, icon, items }: MenuProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const choices = () => [...(list.current?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];
  const close = () => {
    setOpen(false);
    button.current?.focus();
  };

  useLayoutEffect(() => {
    if (!list.current || !button.current) return;
    place(list.current, button.current);
    choices()[0]?.focus({ preventScroll: true });
    const leave = ({ target }: Event) => {
      if (!button.current?.parentNode?.contains(target as Node)) setOpen(false);
    };
    document.addEventListener('pointerdown', leave, true);
    return () => document.removeEventListener('pointerdown', leave, true);
  }, [isOpen]);

  const steer = (event: KeyboardEvent) => {
    const all = choices();
    const at = all.indexOf(document.activeElement as HTMLElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Escape' || event.key === 'Tab') close();
    if (next === undefined) return;
    event.preventDefault();
    all.at(next % all.length)?.focus();
  };

  return (
    <div class="menu">
      <button type="button" ref={button} aria-haspopup="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {icon}
        {label}
        <ChevronDown class="chevron" />
      </button>
      {isOpen && (
        <div role="menu" aria-label={label} ref={list} onKeyDown={steer}>
          {items.map((item, i) =>
            item === 'line' ? (
              <hr key={i} />
            ) : (
              <button
                key={i}
                type="button"
                role="menuitem"
                aria-label={item.label}
                disabled={item.disabled}
                onClick={() => {
                  close();
                  item.run();
                }}
              >
                <span class="icon">{item.icon}</span>
                {item.label}
                {item.shortcut && <kbd>{describeShortcut(item.shortcut)}</kbd>}
              </button>
            ),
          )}
        </div>
      )}
    </div>
  );
}
