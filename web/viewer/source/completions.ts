import type { ElementSpec } from '@codemirror/lang-xml';
import { attributeNames, type ComponentProperty, components, kinds, nodeElements } from '../inspector/properties.js';

function specOf(name: string, names: string[], properties: ComponentProperty[] = []): ElementSpec {
  const attributes = names.map((each) => {
    const property = properties.find(({ attribute }) => attribute === each);
    return { name: each, values: property?.type === 'flag' ? ['true', 'false'] : property?.choices };
  });
  return { name, top: name === 'scene', attributes };
}

/** The elements and attributes that the code editor offers. */
export const elements: ElementSpec[] = [
  ...Object.entries(attributeNames).map(([name, names]) =>
    specOf(name, names, kinds[nodeElements[name] ?? name]?.properties),
  ),
  ...Object.entries(components).map(([name, { properties }]) =>
    specOf(
      name,
      properties.map(({ attribute }) => attribute),
      properties,
    ),
  ),
];
