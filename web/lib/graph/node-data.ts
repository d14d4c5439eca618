// `node.data`. The engine keeps it as text. A program changes the object that it was given, so that is written back
// before a node is cloned or saved.
import { describe, FwglError, messageOf, wrongValue } from '../errors.js';
import { checkAlive, descendantsOf, type GraphNode } from './graph-node.js';
import { addPlugin, type Plugin } from './plugins.js';
import { Property } from './property.js';

/**
 * A program's own JSON: numbers, text, booleans, null, and arrays and plain objects of those.
 * @public
 */
// biome-ignore lint/suspicious/noExplicitAny: only the program knows what it has put there
export type NodeData = Record<string, any>;

const text = new Property('group', 'data', { type: 'text' });
/** `stored` is what the object came to when the engine last had it. The engine's own text may be spaced differently. */
const opened = new WeakMap<GraphNode, { data: NodeData; stored: string }>();

function toJson(data: unknown): string {
  const check = (key: string, value: unknown) => {
    const isPlain =
      typeof value === 'object'
        ? !value || Array.isArray(value) || !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype)
        : typeof value !== 'function' && (typeof value !== 'number' || Number.isFinite(value));
    if (!isPlain) throw new Error(`"${key}" is ${describe(value)}`);
    return value;
  };
  try {
    return JSON.stringify(data, check);
  } catch (error) {
    const advice = 'Keep anything else in a Map, by node.';
    throw new FwglError('INVALID_ARGUMENT', `A node's data must be JSON, but ${messageOf(error)}. ${advice}`);
  }
}

function store(node: GraphNode, data: NodeData): void {
  const stored = toJson(data);
  if (stored === opened.get(node)?.stored) return;
  text.set(node, stored === '{}' ? '' : stored);
  opened.set(node, { data, stored });
}

const plugin: Plugin = {
  aroundCopy(top, copy) {
    for (const node of [top, ...descendantsOf(top)]) {
      const known = opened.get(node);
      if (known) store(node, known.data);
    }
    return copy();
  },
};

export const dataAccessor: PropertyDescriptor & ThisType<GraphNode> = {
  get(): NodeData {
    checkAlive(this);
    let known = opened.get(this);
    if (!known) {
      const data = JSON.parse((text.get(this) as string) || '{}', (_, value) =>
        // A file's 1e999 is JSON, but could not be written again.
        typeof value === 'number' && !Number.isFinite(value) ? null : value,
      );
      known = { data, stored: JSON.stringify(data) };
      opened.set(this, known);
      addPlugin(plugin);
    }
    return known.data;
  },
  set(data: unknown) {
    // Text is taken as a scene file has it.
    const json = typeof data === 'string' ? data : toJson(data);
    if (typeof data !== 'string' && json?.[0] !== '{') throw wrongValue('data', 'an object such as { sku: 12 }', data);
    text.set(this, json === '{}' ? '' : json);
    opened.delete(this);
  },
};
