// The schema: every element and attribute of a scene, described once. This file defines the notation, and each other
// file of this folder describes the elements of one module. scripts/lib/schema generates the engine's tables and
// structs, the TypeScript accessors and their types, the XSD and the editor's table from them. No file here is shipped.
//
// The doc comment above an attribute becomes that of its property and of its option. Text after `@option` replaces it
// for the option.

export interface Attribute {
  /**
   * `numbers` is a list of any length, `words` is a list of names, and `address` is the URL of a file. A `reference`
   * names nodes, and stays bound to them when they are renamed, cloned, deleted or saved. `planes` is a list of points,
   * each with a normal. The engine passes a property that is a list as its text.
   */
  type:
    | 'number'
    | 'whole'
    | 'flag'
    | 'choice'
    | 'text'
    | 'address'
    | 'pair'
    | 'triple'
    | 'color'
    | 'numbers'
    | 'words'
    | 'planes'
    | 'texture'
    | 'reference';
  /** Its name in XML, where that differs from its name in code. */
  xml?: string;
  /** Null means unset, which XML writes as `none`. With no default, the attribute is required. */
  default?: number | boolean | string | readonly number[] | readonly string[] | null;
  /** It may be unset, although its default is not null. */
  nullable?: true;
  /** It is not required, but has no fixed default. */
  optional?: true;
  min?: number;
  max?: number;
  /** Like `min` and `max`, without the value itself. */
  above?: number;
  below?: number;
  /**
   * The allowed words, or the name of one of the module's `types`. A property's are a C++ enum, named after that type
   * or else after the property. Archives store a position, so new choices go last.
   */
  choices?: readonly string[] | string;
  /** One number stands for all of a pair, a triple or a list. */
  spreads?: true;
  /** Trailing zeros may be left out. */
  pads?: true;

  /** Where a reference's ids are looked up, and how it lists several. See engine/scene/references/reference.hpp. */
  scope?: 'inside' | 'above' | 'nearest' | 'scene' | 'every';
  list?: 'words' | 'semicolons' | 'parameters';
  /** The kind that a reference's node must be of. */
  kind?: string;
  /** A reference prefers nodes that have this component, and never names its own node. */
  prefers?: string;

  /** These override the element's. A null `class` leaves both the accessor and the option to handwritten code. */
  class?: string | null;
  options?: string | null;
  struct?: string;
  /** Its TypeScript type where the usual one does not suit: in both places, as a property, or as an option. */
  tsType?: string;
  propertyType?: string;
  optionType?: string;

  /** The name of its C++ field or enumerator, where that differs. */
  field?: string;
  /** Its custom `Accessors` in engine/scene/properties/property_table.cpp. It then has a field only if it names one. */
  accessors?: string;

  /**
   * Where a glTF material has it. The glTF reader, the GLB writer and KHR_animation_pointer all follow this. A pair has
   * a place for each of its numbers.
   */
  gltf?: string | GltfProperty | (string | GltfProperty)[];

  /** A material's attribute that glTF has only for PBR, but that FWGL's other shading models use too. */
  isForAnyModel?: true;

  /** The build fills this in from the doc comment. */
  doc?: string;
}

export interface GltfProperty {
  /** From the material, or from the extension that it starts with. */
  path: string;
  /** These are glTF's, where they differ from the attribute's. */
  default?: number;
  max?: number;
  inRadians?: true;
  /** The value that glTF writes as 0. */
  zeroMeans?: number;
  /** A map that is in its image's alpha channel. */
  inAlpha?: true;
}

export type Attributes = Record<string, Attribute>;

export interface Element {
  attributes: Attributes;
  /** Its child elements, by the name of the option that lists them. */
  lists?: Record<string, List>;
  /** The TypeScript classes that get a property for each attribute. */
  class?: string | string[];
  /** The TypeScript interface that gets an option for each attribute. */
  options?: string;
  hasReadonlyOptions?: true;
  /**
   * For options with no interface of their own, generates a type that the package's declarations spell out: their
   * names as `<class>OptionName`, or the options themselves as `<class>OwnOptions`.
   */
  inlineOptions?: 'names' | 'type';
  /** The generated C++ struct that gets a field for each attribute. */
  struct?: string;
}

export interface List extends Element {
  name: string;
  /** The interface that has the list as an option, if that is not its parent's `options`. */
  listedIn?: string | null;
  isRequired?: true;
  tsType?: string;
  propertyType?: string;
  optionType?: string;
  doc?: string;
}

/** A kind of node, or a material or a texture. Its attributes are properties, which the engine stores. */
export interface Kind extends Element {
  /** Attributes that are not properties, such as an id or a vertex list. The XML reader and writer have code for each. */
  structure: Attributes;
  /** The elements allowed in it, besides the nodes and components that any node may have. */
  children?: string[];
  /** Another name for its element. */
  synonym?: string;
}

/** An element that is attached to a node, and kept in the component store. */
export interface Component extends Element {
  /** By default it goes on any node, but not on the scene. */
  on?: 'scene' | 'either';
  /** A node may have several. Otherwise a new one replaces the old. */
  repeats?: true;
  /** Its element is a group too. The attributes that a group lacks are the component's. */
  isNode?: true;
}

export interface Module {
  /** Sets of choices that are named types in TypeScript, and enums in C++. */
  types?: Record<string, { choices: readonly string[]; enum?: string; doc?: string }>;
  kinds?: Record<string, Kind>;
  /** Elements that describe a part of their parent, and for which the XML reader and writer have code. */
  records?: Record<string, Element & { isInAnyNode?: true }>;
  components?: Record<string, Component>;
}

/** Attributes with some settings in common, such as their class. An attribute's own settings win. */
export function sharing(settings: Partial<Attribute>, attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).map(([name, each]) => [name, { ...settings, ...each }]));
}

export const optional = (attributes: Attributes): Attributes => sharing({ optional: true }, attributes);

export const unit = { min: 0, max: 1 };
export const white = [1, 1, 1];
export const black = [0, 0, 0];
export const zero = [0, 0, 0];
