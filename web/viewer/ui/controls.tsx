import { ChevronRight, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../language.js';
import { describeShortcut, useShortcut } from './shortcuts.js';

interface ToolProps {
  label: string;
  icon: ComponentChildren;
  onClick(): void;
  shortcut?: string;
  disabled?: boolean;
}

/** A button that shows only its icon, and that its shortcut presses. */
export function Tool({ label, icon, onClick, shortcut, disabled }: ToolProps): JSX.Element {
  useShortcut(shortcut, onClick);
  const title = shortcut ? `${label} (${describeShortcut(shortcut)})` : label;
  return (
    <button type="button" class="tool" aria-label={label} title={title} disabled={disabled} onClick={() => onClick()}>
      {icon}
    </button>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  /** Shown in place of the label. */
  icon?: ComponentChildren;
}

export function Switch({ label, checked, onChange, icon }: SwitchProps): JSX.Element {
  return (
    <button
      type="button"
      role="switch"
      class={icon ? 'tool' : 'switch'}
      aria-checked={checked}
      aria-label={label}
      title={icon ? label : undefined}
      onClick={() => onChange(!checked)}
    >
      {icon ?? label}
    </button>
  );
}

interface SectionProps {
  title: string;
  note?: ComponentChildren;
  /** Whether it starts open. */
  open?: boolean;
  onToggle?(isOpen: boolean): void;
  children?: ComponentChildren;
}

export function Section({ title, note, open = true, onToggle, children }: SectionProps): JSX.Element {
  return (
    <details class="section" open={open} onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}>
      <summary>
        <ChevronRight />
        <h2>
          {title} {note && <small>{note}</small>}
        </h2>
      </summary>
      {children}
    </details>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  children?: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => document.activeElement === document.body && opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <Tool label={t('Close')} icon={<X />} onClick={onClose} />
    </dialog>
  );
}
