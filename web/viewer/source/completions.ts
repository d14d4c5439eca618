import type { ElementSpec } from '@codemirror/lang-xml';
import { kindNames, tableOf } from '../inspector/properties.js';

/** The elements and attributes that the code editor offers, from the engine's own table. */
export const elements: ElementSpec[] = kindNames.map((name) => {
  const { properties, maps } = tableOf(name);
  const isShape = properties.some((property) => property.name === 'castsShadow');
  const others = [
    name === 'scene' ? 'camera' : 'id',
    ...maps.split(' ').filter(Boolean),
    ...(isShape ? ['texture', 'material'] : []),
    ...(name === 'model' || name === 'texture' ? ['src'] : []),
  ];
  const attributes = properties.map(({ attribute, type, choices }) => ({
    name: attribute,
    values: type === 'flag' ? ['true', 'false'] : choices?.split(' '),
  }));
  return { name, top: name === 'scene', attributes: [...attributes, ...others.map((other) => ({ name: other }))] };
});
