// The table that the build generates from engine/schema. A new element or attribute appears in the inspector by itself.
import table from '#properties';

export interface Property {
  /** In code. */
  name: string;
  /** In XML. */
  attribute: string;
  type: 'number' | 'whole' | 'pair' | 'triple' | 'color' | 'flag' | 'choice' | 'text' | 'numbers' | 'words' | 'planes';
  optional: boolean;
  choices?: string[];
  min?: number;
  max?: number;
}

/** What has properties: a node, the scene, a material or a texture. */
export type Owner = Record<string, unknown>;

interface Kind {
  properties: Property[];
  /** The names of the properties whose value is a texture. */
  maps: string[];
}

export type ComponentProperty = Omit<Property, 'type'> & { type: Property['type'] | 'address' };

/** An element of a game system. */
interface Component {
  properties: ComponentProperty[];
  on?: 'scene' | 'either';
  repeats?: boolean;
  /** The least that can be written. */
  sample: string;
}

export const { kinds, components, nodeElements, attributeNames, materialExtensions } = table as {
  kinds: Record<string, Kind>;
  components: Record<string, Component>;
  /** The kind of each element that is a node or the scene. */
  nodeElements: Record<string, string>;
  /** For each of the engine's own elements. */
  attributeNames: Record<string, string[]>;
  /** The glTF extensions that each of a material's properties and maps belongs to, if any. */
  materialExtensions: Record<string, string[]>;
};

function tableOf(kind: string): Kind {
  return kinds[kind] ?? kinds.group;
}

/** `propertiesOf` and `mapsOf` give only those that a program can set under the same name. */
export function propertiesOf(kind: string, owner: object): Property[] {
  return tableOf(kind).properties.filter(({ name }) => name in owner);
}

export function mapsOf(kind: string, owner: object): string[] {
  return tableOf(kind).maps.filter((name) => name in owner && name !== 'shader');
}

export function isNodeElement(name: string): boolean {
  return Object.hasOwn(nodeElements, name);
}

export function hasOwnPanel(name: string): boolean {
  return isNodeElement(name) || Object.hasOwn(components, name);
}

/** An element's attributes that have no typed field, and are edited as text. */
export function otherAttributesOf(element: string): string[] {
  if (!Object.hasOwn(attributeNames, element)) return [];
  const owners = element === 'override' ? Object.values(nodeElements) : [nodeElements[element] ?? element];
  const typed = owners
    .flatMap((name) => kinds[name] ?? [])
    .flatMap(({ properties, maps }) => [...properties.map(({ attribute }) => attribute), ...maps]);
  return attributeNames[element].filter(
    (each) => /^(shader|uniforms|sky[A-Z])/.test(each) || !(typed.includes(each) || each === 'version'),
  );
}
