import { signal } from '@preact/signals';

/** What the latest operation did. Screen readers say it, and it is shown if it needs attention. */
export const notice = signal({ text: '', shown: false });

export function announce(text: string): void {
  notice.value = { text, shown: false };
}

export function caution(text: string): void {
  notice.value = { text, shown: true };
}
