// Reads and writes the properties of engine/scene/properties/property_table.cpp, where their ranges are checked.
import { wrongValue } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { type Color, css, toChannels } from '../values/color.js';
import { type LiveSource, liveColor, livePoint } from '../values/live.js';
import { type Point4D, toPair, toTriple } from '../values/point.js';
import type { Kind } from './kinds.js';

export interface Owner {
  readonly _handle: Handle;
}

css.read = (text) => {
  engine.sendText(text);
  native.readColor();
  return Array.from(engine.scratch.subarray(0, 4));
};

export class Property {
  readonly #kind: Kind;
  readonly #name: string;
  #index = -1;

  constructor(kind: Kind, name: string) {
    this.#kind = kind;
    this.#name = name;
  }

  /** Whether an optional property is set. If so, its numbers are in the scratch array. */
  has(owner: Owner): boolean {
    return native.getProperty(this.#id(), owner._handle) === 1;
  }

  number(owner: Owner, index = 0): number {
    this.has(owner);
    return engine.scratch[index];
  }

  optionalNumber(owner: Owner): number | null {
    return this.has(owner) ? engine.scratch[0] : null;
  }

  flag(owner: Owner): boolean {
    return this.number(owner) === 1;
  }

  choice<T extends string>(owner: Owner): T {
    const index = this.number(owner);
    native.getChoices(this.#id());
    return engine.receive().text().split(' ')[index] as T;
  }

  text(owner: Owner): string {
    native.getPropertyText(this.#id(), owner._handle);
    return engine.receive().text();
  }

  point(owner: Owner): Point4D {
    return livePoint(this.#source(owner));
  }

  color(owner: Owner): Color {
    return liveColor(this.#source(owner));
  }

  optionalPoint(owner: Owner): Point4D | null {
    return this.has(owner) ? this.point(owner) : null;
  }

  optionalColor(owner: Owner): Color | null {
    return this.has(owner) ? this.color(owner) : null;
  }

  setNumber(owner: Owner, value: unknown): void {
    if (value !== null && typeof value !== 'number') throw wrongValue(this.#name, 'a number', value);
    this.#set(owner, value === null ? null : [value]);
  }

  setFlag(owner: Owner, value: unknown): void {
    if (typeof value !== 'boolean') throw wrongValue(this.#name, 'true or false', value);
    this.#set(owner, [Number(value)]);
  }

  setText(owner: Owner, value: unknown): void {
    if (typeof value !== 'string') throw wrongValue(this.#name, 'a string', value);
    const id = this.#id();
    engine.sendText(value);
    native.setPropertyText(id, owner._handle);
  }

  setPair(owner: Owner, value: unknown): void {
    this.#set(owner, toPair(this.#name, value));
  }

  setTriple(owner: Owner, value: unknown): void {
    this.#set(owner, value === null ? null : toTriple(this.#name, value));
  }

  setColor(owner: Owner, value: unknown): void {
    if (typeof value === 'string') this.setText(owner, value);
    else this.#set(owner, value === null ? null : toChannels(this.#name, value));
  }

  #id(): number {
    if (this.#index < 0) {
      engine.sendText(`${this.#kind} ${this.#name}`);
      this.#index = native.findProperty();
    }
    return this.#index;
  }

  #set(owner: Owner, numbers: number[] | null): void {
    const id = this.#id();
    if (numbers) engine.scratch.set(numbers);
    native.setProperty(id, owner._handle, numbers ? 1 : 0);
  }

  #source(owner: Owner): LiveSource {
    return {
      get: (index) => this.number(owner, index),
      set: (index, value) => {
        this.has(owner);
        engine.scratch[index] = value;
        native.setProperty(this.#id(), owner._handle, 1);
      },
      setAll: (values) => this.#set(owner, values),
    };
  }
}

/** A kind's properties by name. */
export function propertiesOf<const Name extends string>(kind: Kind, ...names: Name[]): Record<Name, Property> {
  return Object.fromEntries(names.map((name) => [name, new Property(kind, name)])) as Record<Name, Property>;
}

/** One number standing for `count` equal ones. */
export function spread<T>(value: T | number, count: number): T | number[] {
  return typeof value === 'number' ? new Array(count).fill(value) : value;
}
