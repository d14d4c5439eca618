// The engine's table of properties, which the build writes out. A new kind or property appears in the inspector by itself.
import table from '#properties';

export interface Property {
  /** In code. */
  name: string;
  /** In XML. */
  attribute: string;
  type: 'number' | 'whole' | 'pair' | 'triple' | 'color' | 'flag' | 'choice' | 'text';
  optional?: boolean;
  /** With spaces between. */
  choices?: string;
  min?: number;
  max?: number;
}

/** What has properties: a node, the scene, a material or a texture. */
export type Owner = Record<string, unknown>;

interface Kind {
  properties: Property[];
  /** The names of the properties whose value is a texture, with spaces between. */
  maps: string;
}

export type ComponentProperty = Omit<Property, 'type'> & { type: Property['type'] | 'address' | 'numbers' | 'words' };

/** An element of a game system. */
interface Component {
  properties: ComponentProperty[];
  on?: 'scene' | 'either';
  repeats?: boolean;
  /** The least that can be written. */
  sample: string;
}

export const { components } = table as { components: Record<string, Component> };

/** `elements` has the names of each one's attributes, from the schema. */
const { kinds, elements } = table as { kinds: Record<string, Kind>; elements: Record<string, string[] | undefined> };
export const kindNames = Object.keys(kinds);

export function tableOf(kind: string): Kind {
  return kinds[kind] ?? kinds.group;
}

/** `propertiesOf` and `mapsOf` give only those that a program can set under the same name. */
export function propertiesOf(kind: string, owner: object): Property[] {
  return tableOf(kind).properties.filter(({ name }) => name in owner);
}

export function mapsOf(kind: string, owner: object): string[] {
  const names = tableOf(kind).maps.split(' ');
  return names.filter((name) => name in owner && name !== 'shader');
}

export function isNodeElement(name: string): boolean {
  return (
    name === 'include' || name === 'wave' || (kindNames.includes(name) && name !== 'material' && name !== 'texture')
  );
}

export function hasOwnPanel(name: string): boolean {
  return isNodeElement(name) || Object.hasOwn(components, name);
}

/** An element's attributes that have no typed field, and are edited as text. */
export function otherAttributesOf(element: string): string[] {
  const name = element === 'include' ? 'model' : element;
  const owners = name === 'override' ? kindNames.filter(isNodeElement) : kindNames.filter((kind) => kind === name);
  const typed = owners.flatMap((kind) => [
    ...kinds[kind].properties.map(({ attribute }) => attribute),
    ...kinds[kind].maps.split(' '),
  ]);
  const all = Object.hasOwn(elements, name) ? (elements[name] ?? []) : [];
  return all.filter(
    (each) => /^(shader|uniforms|sky[A-Z])/.test(each) || !(typed.includes(each) || each === 'version'),
  );
}
