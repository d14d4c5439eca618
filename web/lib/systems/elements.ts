// The run-time description of a system's elements. The build generates these from engine/schema, whose notation.ts says
// more about each field.

export interface Attribute {
  /** `numbers` is a list of any length, `words` is a list of names, and `address` names a file. */
  type: 'number' | 'whole' | 'flag' | 'choice' | 'text' | 'address' | 'pair' | 'triple' | 'color' | 'numbers' | 'words';
  /** Null makes the attribute nullable. An attribute with no default is required. */
  default?: unknown;
  min?: number;
  /** An exclusive minimum. */
  above?: number;
  max?: number;
  choices?: readonly string[];
  /** Whether a single number may be given for all components of a pair or triple. */
  spreads?: boolean;
  /** Whether it holds node ids. It stays bound to those nodes when they are renamed. */
  reference?: boolean;
}

export interface Element {
  attributes: Readonly<Record<string, Attribute>>;
  /** Child elements, by the name of the option that lists them. */
  lists?: Readonly<Record<string, Element & { name: string }>>;
  /** Whether a node may have more than one. Otherwise a new one takes the place of the old. */
  repeats?: boolean;
  /** By default it goes on any node, but not on the scene. */
  on?: 'scene' | 'either';
}

export type Elements = Readonly<Record<string, Element>>;
