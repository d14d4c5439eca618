// A tab holds a Web Lock on the draft that it is editing, so other tabs can tell it from one that was left behind.
const prefix = 'fwgl-viewer ';

/** Missing on plain HTTP. */
const locks: LockManager | undefined = globalThis.navigator?.locks;

/** This tab's locks, reference-counted: two documents share one while the second is being opened. */
const held = new Map<string, { users: number; unlock: Promise<(() => void) | undefined> }>();

function request(manager: LockManager, key: string): Promise<(() => void) | undefined> {
  return new Promise((resolve) => {
    manager
      .request(prefix + key, { ifAvailable: true }, (lock) =>
        lock ? new Promise<void>((unlock) => resolve(unlock)) : resolve(undefined),
      )
      .catch(() => resolve(undefined));
  });
}

/**
 * Resolves to a function that unlocks the draft, or to undefined if another tab has it.
 * @param isKnownOwn - The answer where the browser has no locks.
 */
export async function lockDraft(key: string, isKnownOwn: boolean): Promise<(() => void) | undefined> {
  if (!locks) return isKnownOwn ? () => {} : undefined;
  const entry = held.get(key) ?? { users: 0, unlock: request(locks, key) };
  held.set(key, entry);
  entry.users++;
  const unlock = await entry.unlock;
  const leave = () => {
    if (--entry.users > 0) return;
    held.delete(key);
    unlock?.();
  };
  if (unlock) return leave;
  leave();
  return undefined;
}

/** The keys of the drafts that other tabs are editing. */
export async function lockedElsewhere(): Promise<Set<string>> {
  const snapshot = await locks?.query().catch(() => undefined);
  const names = snapshot?.held?.map(({ name = '' }) => name).filter((name) => name.startsWith(prefix)) ?? [];
  return new Set(names.map((name) => name.slice(prefix.length)).filter((key) => !held.has(key)));
}
