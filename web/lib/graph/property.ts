// Reads and writes the properties of the kinds in engine/schema. The engine checks their ranges.
import { wrongValue } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, hot, native } from '../native/engine.js';
import { css, toChannels } from '../values/color.js';
import { type ListType, listFromText, listToText } from '../values/list-text.js';
import { type LiveSource, liveColor, livePoint } from '../values/live.js';
import { toPair, toTriple } from '../values/point.js';
import type { Kind } from './schema.generated.js';

export interface Owner {
  readonly _handle: Handle;
}

css.read = (text) => {
  engine.sendText(text);
  native.readColor();
  return Array.from(engine.scratch.subarray(0, 4));
};

interface Attribute {
  type: 'number' | 'whole' | 'flag' | 'choice' | 'text' | 'pair' | 'triple' | 'color' | ListType;
  spreads?: boolean;
  nullable?: boolean;
}

export class Property {
  readonly #kind: Kind;
  readonly #name: string;
  readonly #attribute: Attribute;
  #index = -1;

  constructor(kind: Kind, name: string, attribute: Attribute) {
    this.#kind = kind;
    this.#name = name;
    this.#attribute = attribute;
  }

  /** One of its numbers. */
  number(owner: Owner, index = 0): number {
    this.#read(owner);
    return engine.scratch[index];
  }

  get(owner: Owner): unknown {
    const { type, nullable } = this.#attribute;
    if (nullable && !this.#read(owner)) return null;
    switch (type) {
      case 'flag':
        return this.number(owner) === 1;
      case 'choice': {
        const index = this.number(owner);
        native.getChoices(this.#id());
        return engine.receive().text().split(' ')[index];
      }
      case 'text':
        return this.#text(owner);
      case 'words':
      case 'numbers':
      case 'planes':
        return listFromText(type, this.#text(owner));
      case 'pair':
      case 'triple':
        return livePoint(this.#source(owner));
      case 'color':
        return liveColor(this.#source(owner));
      default:
        return this.number(owner);
    }
  }

  set(owner: Owner, value: unknown): void {
    const { type } = this.#attribute;
    if (type === 'words' || type === 'numbers' || type === 'planes') value = listToText(this.#name, type, value);
    else if (type !== 'choice' && type !== 'text' && (type !== 'color' || typeof value !== 'string')) {
      this.#write(owner, this.#numbersOf(value));
      return;
    }
    if (typeof value !== 'string') throw wrongValue(this.#name, 'a string', value);
    const id = this.#id();
    engine.sendText(value);
    native.setPropertyText(id, owner._handle);
  }

  #text(owner: Owner): string {
    native.getPropertyText(this.#id(), owner._handle);
    return engine.receive().text();
  }

  /** Null unsets it, which the engine refuses if it needs a value. */
  #numbersOf(value: unknown): number[] | null {
    const { type, spreads, nullable } = this.#attribute;
    if (value === null && (nullable || (type !== 'flag' && type !== 'pair'))) return null;
    switch (type) {
      case 'flag':
        if (typeof value !== 'boolean') throw wrongValue(this.#name, 'true or false', value);
        return [Number(value)];
      case 'pair':
        return toPair(this.#name, spreads ? spread(value, 2) : value);
      case 'triple':
        return toTriple(this.#name, spreads ? spread(value, 3) : value);
      case 'color':
        return toChannels(this.#name, value);
      default:
        if (typeof value !== 'number') throw wrongValue(this.#name, 'a number', value);
        return [value];
    }
  }

  /** Whether it is set. If so, its numbers are in the scratch array. */
  #read(owner: Owner): boolean {
    const isSet = hot._getPropertyValue(this.#id(), owner._handle);
    if (Number.isNaN(isSet)) throw engine.takeError();
    return isSet === 1;
  }

  #id(): number {
    if (this.#index < 0) {
      engine.sendText(`${this.#kind} ${this.#name}`);
      this.#index = native.findProperty();
    }
    return this.#index;
  }

  #write(owner: Owner, numbers: number[] | null): void {
    const id = this.#id();
    if (numbers) engine.scratch.set(numbers);
    native.setProperty(id, owner._handle, numbers ? 1 : 0);
  }

  #source(owner: Owner): LiveSource {
    return {
      get: (index) => this.number(owner, index),
      set: (index, value) => {
        this.#read(owner);
        engine.scratch[index] = value;
        native.setProperty(this.#id(), owner._handle, 1);
      },
      setAll: (values) => this.#write(owner, values),
    };
  }
}

export type ClassProperties = { kind: Kind; attributes: Record<string, Attribute> };

/** Gives a class an accessor for each of these properties, and returns their names. */
export function defineProperties(type: { prototype: Owner }, { kind, attributes }: ClassProperties): string[] {
  for (const [name, attribute] of Object.entries(attributes)) {
    const property = new Property(kind, name, attribute);
    Object.defineProperty(type.prototype, name, {
      configurable: true,
      get(this: Owner): unknown {
        return property.get(this);
      },
      set(this: Owner, value: unknown): void {
        property.set(this, value);
      },
    });
  }
  return Object.keys(attributes);
}

/** One number standing for `count` equal ones. */
export function spread<T>(value: T | number, count: number): T | number[] {
  return typeof value === 'number' ? new Array(count).fill(value) : value;
}
