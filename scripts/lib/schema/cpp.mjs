// The engine's side of the schema: enums, structs with their defaults, tables and lists of names. No documentation
// goes into these, so editing it compiles nothing.

import { join } from 'node:path';
import { SetupError } from '../shell.mjs';
import { gltfMaterialTables } from './gltf.mjs';
import {
  capitalized,
  isNodeKind,
  isNullable,
  isRequired,
  needsPbr,
  propertiesOf,
  texturesOf,
  withDescendants,
  writeGenerated,
} from './read.mjs';

/**
 * @import { Attribute, Element } from '../../../engine/schema/notation.js'
 * @import { Schema } from './read.mjs'
 */

/** The C++ type and the ValueType of each type that the engine stores. @type {Record<string, string[]>} */
const cppTypes = {
  number: ['double', 'number'],
  whole: ['uint32_t', 'integer'],
  flag: ['bool', 'boolean'],
  choice: ['', 'choice'],
  text: ['std::string', 'text'],
  words: ['', 'text'],
  numbers: ['', 'text'],
  planes: ['', 'text'],
  pair: ['dvec2', 'pair'],
  triple: ['dvec3', 'triple'],
  color: ['Color', 'color'],
};

const words = (/** @type {Iterable<string>} */ names) => JSON.stringify([...names].join(' '));
const constant = (/** @type {string} */ name, /** @type {Iterable<string>} */ names) =>
  `constexpr std::string_view ${name} = ${words(names)};`;
const enumerator = (/** @type {string} */ word) => (word === 'auto' ? 'automatic' : word);
const enumClass = (/** @type {string} */ name, /** @type {readonly string[]} */ names) =>
  `enum class ${name} : uint8_t { ${names.map(enumerator).join(', ')} };`;

/** @param {string} namespace @param {string[]} lines @param {string[]} [includes] */
function header(namespace, lines, includes = []) {
  const included = ['<array>', '<cstdint>', '<string_view>', ...includes].map((name) => `#include ${name}`);
  return ['#pragma once', ...included, `namespace ${namespace} {`, ...lines, '}'].join('\n');
}

/** @param {string} name @param {Attribute} attribute */
function rangeOf(name, { min, max, above, below }) {
  const isOpen = (above ?? below) !== undefined;
  if (isOpen && (min ?? max) !== undefined)
    throw new SetupError(`engine/schema: the range of ${name} must include both of its ends, or neither.`);
  return `{${min ?? above ?? '-largestNumber'}, ${max ?? below ?? 'largestNumber'}, ${isOpen}}`;
}

/** @param {Schema} schema @param {string} name @param {Attribute} attribute */
function enumNameOf({ engineTypes }, name, { choices }) {
  return typeof choices === 'string' ? (engineTypes[choices].enum ?? choices) : capitalized(name);
}

/** @param {Schema} schema @param {string} name @param {Attribute} attribute */
function fieldOf(schema, name, attribute) {
  const { type: kind, default: value } = attribute;
  const type = kind === 'choice' ? enumNameOf(schema, name, attribute) : cppTypes[kind][0];
  let initial = JSON.stringify(value);
  if (kind === 'choice') initial = `${type}::${enumerator(String(value))}`;
  if (/pair|triple|color/.test(kind))
    initial = `${type}(${[value, kind === 'color' ? [1] : []].flat().slice(0, 4).join(', ')})`;
  const declared = `${isNullable(attribute) ? `std::optional<${type}>` : type} ${attribute.field ?? name}`;
  return `    ${declared}${value === null ? '' : ` = ${initial}`};`;
}

/** Where kinds share a field, the first one's type and default are the field's. @param {Schema} schema */
function structs(schema) {
  const enums = new Set();
  /** @type {Record<string, Record<string, string>>} */
  const fields = {};
  for (const element of [...Object.values(schema.kinds), ...Object.values(schema.records)]) {
    for (const [name, attribute] of Object.entries(element.attributes)) {
      const struct = attribute.struct ?? element.struct;
      if (!struct || attribute.type === 'texture' || (attribute.accessors && !attribute.field)) continue;
      const choices = schema.choicesOf(attribute);
      if (choices) enums.add(enumClass(enumNameOf(schema, name, attribute), choices));
      fields[struct] ??= {};
      fields[struct][attribute.field ?? name] ??= fieldOf(schema, name, attribute);
    }
  }
  const definitions = Object.entries(fields).flatMap(([name, own]) => [
    `struct ${name} {`,
    ...Object.values(own),
    `    bool operator==(const ${name}&) const = default;\n};`,
  ]);
  return [...enums, ...definitions];
}

/** @param {Schema} schema */
function textureSlots({ kinds }) {
  return ['material', 'scene'].flatMap((kind) => {
    const textures = texturesOf(kinds[kind]);
    const enumerators = textures.map(([name, { field = name }]) => field);
    const names = textures.map(([name]) => name);
    return [
      enumClass(`${capitalized(kind)}Map`, enumerators),
      `constexpr size_t ${kind}MapCount = ${names.length};`,
      constant(`${kind}MapNames`, names),
    ];
  });
}

/** A bit for each MaterialMap that only 'pbr' uses. @param {Schema} schema */
function pbrMaps({ kinds }) {
  const bits = texturesOf(kinds.material).map(([, attribute]) => Number(needsPbr(attribute)));
  return `constexpr uint64_t pbrMaps = 0b${bits.toReversed().join('')};`;
}

/** Kinds share the rows that are alike, and each kind's rows stay in its own order. @param {Schema} schema */
function propertyTable(schema) {
  /** @type {string[]} */
  const ranges = [];
  /** @type {{ text: string, kinds: number }[]} */
  const rows = [];
  for (const [number, kind] of Object.values(schema.kinds).entries()) {
    const texts = propertiesOf(kind).map(([name, attribute]) => {
      const { type, xml = name, field = name, struct = kind.struct, spreads = false, pads = false } = attribute;
      const plain = needsPbr(attribute) ? `pbrField<&${struct}::${field}>` : `field<${struct}, &${struct}::${field}>`;
      const accessors = attribute.accessors ?? plain;
      const range = ['min', 'max', 'above', 'below'].some((key) => key in attribute) && rangeOf(name, attribute);
      if (range && !ranges.includes(range)) ranges.push(range);
      const choices = schema.choicesOf(attribute);
      return [
        `"${name}", "${xml}", ValueType::${cppTypes[type][1]}, ${isNullable(attribute)}`,
        `${accessors}.get, ${accessors}.set, ${range ? `&ranges[${ranges.indexOf(range)}]` : 'nullptr'}`,
        `${choices ? words(choices) : 'nullptr'}, ${spreads}, ${pads}`,
      ].join(', ');
    });
    let next = rows.length;
    for (const text of texts.toReversed()) {
      const found = rows.findIndex((row) => row.text === text);
      if (found < 0) rows.splice(next, 0, { text, kinds: 0 });
      else next = found;
      rows[next].kinds |= 1 << number;
    }
  }
  return [
    `constexpr auto ranges = std::to_array<Range>({${ranges.join(', ')}});`,
    'constexpr auto table = std::to_array<Property>({',
    ...rows.map(({ text, kinds }) => `    {0x${kinds.toString(16)}, ${text}},`),
    '});',
  ];
}

/** @param {Schema} schema */
function referenceTypes({ kinds, animationComponents, systemComponents }) {
  const ofKinds = Object.entries(kinds).map(([name, { structure }]) => [name, { attributes: structure }]);
  const elements = withDescendants({ ...Object.fromEntries(ofKinds), ...animationComponents, ...systemComponents });
  const rows = elements.flatMap(([element, { attributes }]) =>
    Object.entries(attributes)
      .filter(([, { type }]) => type === 'reference')
      .map(
        ([name, { scope = 'inside', list = 'single', kind, prefers = '' }]) =>
          `    {"${element}", "${name}", ${scope}, ${list}, ${kind ? `Kind::${kind}` : '{}'}, "${prefers}"},`,
      ),
  );
  return ['constexpr auto types = std::to_array<ReferenceType>({', ...rows, '});'];
}

/** @param {Schema} schema */
function componentNames({ animationComponents, systemComponents }) {
  const all = Object.entries(systemComponents);
  const named = (/** @type {(component: (typeof all)[0][1]) => unknown} */ test) =>
    all.filter(([, component]) => test(component)).map(([name]) => name);
  const addresses = all.flatMap(([element, { attributes }]) =>
    Object.keys(attributes).flatMap((name) => (attributes[name].type === 'address' ? `${element}.${name}` : [])),
  );
  const lists = {
    animationComponents: Object.keys(animationComponents),
    systemComponents: named(({ isNode }) => !isNode),
    nodeComponents: named(({ isNode }) => isNode),
    repeatingComponents: named(({ repeats }) => repeats),
    componentAddresses: addresses,
  };
  return Object.entries(lists).map(([name, names]) => constant(name, names));
}

/** @param {Schema} schema */
function dialect(schema) {
  const { kinds, records } = schema;
  const namesOf = (/** @type {string} */ kind, /** @type {string} */ type) =>
    Object.keys(kinds[kind].structure).filter((name) => kinds[kind].structure[name].type === type);
  const lists = namesOf('mesh', 'numbers').filter((name) => !(name in kinds.group.structure));
  const elements = Object.entries(kinds).flatMap(([name, { synonym }]) => (name === 'scene' ? [] : [name, synonym]));
  const synonyms = Object.entries(kinds).filter(([, { synonym }]) => synonym);
  const structures = Object.values(kinds).map(({ structure }) => words(Object.keys(structure)));
  return [
    constant('kindElements', /** @type {string[]} */ (elements.filter(Boolean))),
    `constexpr auto kindSynonyms = std::to_array<std::pair<std::string_view, Kind>>({${synonyms.map(([name, { synonym }]) => `{"${synonym}", Kind::${name}}`)}});`,
    `constexpr auto structureAttributes = std::to_array<std::string_view>({\n    ${structures.join(',\n    ')}});`,
    constant('imageFlagNames', namesOf('texture', 'flag')),
    enumClass('List', lists),
    constant('listNames', lists),
    ...withDescendants(records).flatMap(([element, { attributes }]) => [
      constant(`${element}Attributes`, Object.keys(attributes)),
      ...Object.entries(attributes)
        .filter(([, { choices }]) => choices)
        .map(([name, attribute]) =>
          constant(`${element}${capitalized(name)}Choices`, schema.choicesOf(attribute) ?? []),
        ),
    ]),
  ];
}

/** @param {Schema} schema */
function animationFormats(schema) {
  const elements = [...new Map(withDescendants(schema.animationComponents))];
  const formatOf = (/** @type {[string, Attribute]} */ [name, attribute]) => {
    const choices = schema.choicesOf(attribute);
    const value = choices ? choices.indexOf(String(attribute.default)) : Number(attribute.default);
    const parts = [`ValueType::${cppTypes[attribute.type][1]}`, rangeOf(name, attribute), words(choices ?? [])];
    return `constexpr AttributeFormat ${name}{"${name}", ${parts.join(', ')}, ${attribute.default === undefined ? '{}' : value}};`;
  };
  const grammarOf = (/** @type {[string, Element]} */ [name, { attributes, lists = {} }]) => {
    const names = Object.keys(attributes);
    const children = Object.values(lists).map((list) => list.name);
    return `    {"${name}", ${[names, names.filter((each) => isRequired(attributes[each])), children].map(words).join(', ')}},`;
  };
  return [
    ...elements.flatMap(([element, { attributes }]) => [
      `namespace ${element} {`,
      ...Object.entries(attributes)
        .filter(([, { type }]) => /number$|whole|flag|choice/.test(type))
        .map(formatOf),
      '}',
    ]),
    'constexpr auto grammars = std::to_array<Grammar>({',
    ...elements.map(grammarOf),
    '});',
  ];
}

/** @param {Schema} schema @param {string} folder */
export function writeCpp(schema, folder) {
  const kinds = Object.keys(schema.kinds);
  if (kinds.findLastIndex(isNodeKind) > kinds.indexOf('material'))
    throw new SetupError('engine/schema: the kinds of nodes must come before the material.');
  const values = ['<optional>', '<string>', '"core/color.hpp"'];
  const files = {
    'kinds.hpp': header('fwgl', [enumClass('Kind', kinds), constant('kindNames', kinds)]),
    'properties.hpp': header('fwgl', [...structs(schema), ...textureSlots(schema), pbrMaps(schema)], values),
    'components.hpp': header('fwgl::schema', componentNames(schema)),
    'dialect.hpp': header('fwgl::dialect', dialect(schema), ['<utility>', '"generated/kinds.hpp"']),
    'property_table.inc': propertyTable(schema).join('\n'),
    'reference_types.inc': referenceTypes(schema).join('\n'),
    'gltf_material.inc': gltfMaterialTables(schema).join('\n'),
    'animation_formats.inc': animationFormats(schema).join('\n'),
  };
  for (const [name, text] of Object.entries(files)) writeGenerated(join(folder, name), text);
}
