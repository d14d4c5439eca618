import type { Check, Component } from './component.js';
import type { Element } from './elements.js';
import { type ComponentClass, classes } from './files.js';
import { systemsPlugin } from './plugin.js';
import { runtime } from './runtime.js';

/** Registers the class for an XML element, and gives it a property for each attribute and list. */
export function define(type: ComponentClass, name: string, element: Element, check?: Check): void {
  runtime.addPlugin(systemsPlugin);
  Object.assign(type, { _name: name, _element: element, _check: check });
  classes.set(name, type);
  for (const key of [...Object.keys(element.attributes), ...Object.keys(element.lists ?? {})]) {
    const isReference = element.attributes[key]?.reference;
    Object.defineProperty(type.prototype, key, {
      get(this: Component): unknown {
        return isReference ? this._getReference(key) : this._values[key];
      },
      set(this: Component, value: unknown): void {
        this._set(key, value);
      },
    });
  }
}
