// The table that the editor's inspector and completions follow. web/viewer/inspector/properties.ts has its types.
import { gltfPropertiesOf } from './gltf.mjs';
import { isNodeKind, isNullable, isRequired, propertiesOf, texturesOf, valueTypeOf, withDescendants } from './read.mjs';
import { overrideAttributes } from './xsd.mjs';

/**
 * @import { Attribute, Attributes } from '../../../engine/schema/notation.js'
 * @import { Schema } from './read.mjs'
 */

/** @param {Schema} schema */
export function editorTableOf(schema) {
  const describe = (/** @type {[string, Attribute]} */ [name, attribute]) => ({
    name,
    attribute: attribute.xml ?? name,
    type: valueTypeOf(attribute),
    optional: isNullable(attribute),
    choices: schema.choicesOf(attribute),
    min: attribute.min,
    max: attribute.max,
  });
  // The engine's own ranges with open ends get a slider too.
  const describeProperty = (/** @type {[string, Attribute]} */ [name, attribute]) =>
    describe([name, { min: attribute.above, max: attribute.below, ...attribute }]);
  const namesIn = (/** @type {Attributes} */ all) => Object.entries(all).map(([name, { xml = name }]) => xml);

  const kinds = Object.entries(schema.kinds);
  const components = Object.entries(schema.systemComponents);
  const namesOfKinds = kinds.flatMap(([name, { synonym = name, structure, attributes }]) =>
    [name, synonym].map((each) => [each, namesIn({ ...structure, ...attributes })]),
  );
  const others = withDescendants({ ...schema.animationComponents, ...schema.records });
  const kindRows = kinds.map(([name, kind]) => [
    name,
    { properties: propertiesOf(kind).map(describeProperty), maps: texturesOf(kind).map(([key]) => key) },
  ]);
  const componentRows = components.map(([name, { attributes, on, repeats }]) => {
    const required = Object.entries(attributes).filter(([, attribute]) => isRequired(attribute));
    const filled = required.map(
      ([key, { type }]) => ` ${key}="${/text|address|words|reference/.test(type) ? key : 1}"`,
    );
    return [
      name,
      { properties: Object.entries(attributes).map(describe), on, repeats, sample: `<${name}${filled.join('')}/>` },
    ];
  });
  return {
    kinds: Object.fromEntries(kindRows),
    materialExtensions: Object.fromEntries(
      Object.entries(schema.kinds.material.attributes).flatMap(([name, attribute]) => {
        const extensions = gltfPropertiesOf(attribute).flatMap(({ extension }) => extension || []);
        return extensions.length > 0 ? [[name, extensions]] : [];
      }),
    ),
    components: Object.fromEntries(componentRows),
    nodeElements: Object.fromEntries([
      ...kinds
        .filter(([name]) => isNodeKind(name))
        .flatMap(([name, { synonym = name }]) => [
          [name, name],
          [synonym, name],
        ]),
      ...components.filter(([, { isNode }]) => isNode).map(([name]) => [name, 'group']),
    ]),
    attributeNames: {
      ...Object.fromEntries([...namesOfKinds, ...others.map(([name, { attributes }]) => [name, namesIn(attributes)])]),
      override: overrideAttributes(schema),
    },
  };
}
