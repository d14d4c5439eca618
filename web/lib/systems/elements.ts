// A system's elements as its script has them. The build generates these descriptions from engine/schema, whose
// notation.ts says more about each field.

export interface Attribute {
  /** `numbers` is a list of any length, `words` is a list of names, and `address` names a file. */
  type: 'number' | 'whole' | 'flag' | 'choice' | 'text' | 'address' | 'pair' | 'triple' | 'color' | 'numbers' | 'words';
  /** With null, it may be left unset, or be set to null. With none at all, it must be given. */
  default?: unknown;
  min?: number;
  /** Like `min`, without the value itself. */
  above?: number;
  max?: number;
  choices?: readonly string[];
  /** One number stands for all of a pair or triple. */
  spreads?: boolean;
  /** Its text or words name nodes, and follow them. */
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
