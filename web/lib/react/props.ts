// Compares one render's props with the last, and sets the properties that differ.
import { Color, Point4D } from 'fwgl';

export type Props = Record<string, unknown>;

export const noProps: Props = /* @__PURE__ */ Object.freeze({});

export function isPlain(value: unknown): value is Props {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Arrays and plain objects are compared by content, since JSX makes them anew in each render. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((each, i) => isSame(each, b[i]));
  return isPlain(a) && isPlain(b) && changedNames(a, b).length === 0;
}

/** A prop that is undefined counts as absent. The removed ones come first. */
export function changedNames(before: Props, after: Props, isIgnored?: (name: string) => boolean): string[] {
  const names: string[] = [];
  for (const name in before)
    if (after[name] === undefined && before[name] !== undefined && !isIgnored?.(name)) names.push(name);
  for (const name in after)
    if (after[name] !== undefined && !isIgnored?.(name) && !isSame(before[name], after[name])) names.push(name);
  return names;
}

export function pick(props: Props, isWanted: (name: string) => boolean): Props {
  const picked: Props = {};
  for (const name in props) if (props[name] !== undefined && isWanted(name)) picked[name] = props[name];
  return picked;
}

/** `scale` is the name of a method. */
const propertyOf = (name: string): string => (name === 'scale' ? 'scaling' : name);

/** Whether the object's class has a setter for this prop. The other options are for its constructor alone. */
export function isSettable(target: object, name: string): boolean {
  for (let owner = target; owner; owner = Object.getPrototypeOf(owner)) {
    const found = Object.getOwnPropertyDescriptor(owner, propertyOf(name));
    // A hint's setter only warns that the name is three.js's.
    if (found) return found.set !== undefined && !('isHint' in found.set);
  }
  return false;
}

export function setProp(target: object, name: string, value: unknown): void {
  (target as Props)[propertyOf(name)] = value;
}

/** A property's value, in a form that outlives its owner and that its setter takes. */
export function readProp(source: object, name: string): unknown {
  const value = (source as Props)[propertyOf(name)];
  return value instanceof Point4D || value instanceof Color ? value.clone() : value;
}
