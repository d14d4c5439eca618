import type { ElementSpec } from '@codemirror/lang-xml';
import { type ComponentProperty, components, kindNames, tableOf } from '../inspector/properties.js';

function attributesOf(properties: ComponentProperty[]): { name: string; values?: string[] }[] {
  return properties.map(({ attribute, type, choices }) => ({
    name: attribute,
    values: type === 'flag' ? ['true', 'false'] : choices?.split(' '),
  }));
}

const ofEngine: ElementSpec[] = kindNames.map((name) => {
  const { properties, maps } = tableOf(name);
  const isShape = properties.some((property) => property.name === 'castsShadow');
  const others = [
    name === 'scene' ? 'camera' : 'id',
    ...maps.split(' ').filter(Boolean),
    ...(isShape ? ['texture', 'material'] : []),
    ...(name === 'model' || name === 'texture' ? ['src'] : []),
  ];
  const attributes = [...attributesOf(properties), ...others.map((other) => ({ name: other }))];
  return { name, top: name === 'scene', attributes };
});

/** The elements and attributes that the code editor offers, from the engine's own tables. */
export const elements: ElementSpec[] = [
  ...ofEngine,
  ...Object.entries(components).map(([name, { properties }]) => ({ name, attributes: attributesOf(properties) })),
];
