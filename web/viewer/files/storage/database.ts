// The IndexedDB store that holds drafts and picked files. docs/editor-files.md describes the records.
import { createStore, type UseStore } from 'idb-keyval';

export const recordVersion = 1;

let opened: UseStore | undefined;

/** Throws where the browser allows no storage. */
export function store(): UseStore {
  opened ??= createStore('fwgl-viewer', 'work');
  return opened;
}

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
