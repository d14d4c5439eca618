// The library's side of the schema. The engine and each system get two files, which git ignores:
//
//     schema.generated.ts     the descriptions that its script needs at run time, and its named types
//     members.generated.ts    the properties and options with their doc comments, as additions to the handwritten
//                             classes and interfaces. scripts/lib/types.mjs moves them into those for the package.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { root, SetupError } from '../shell.mjs';
import { systems } from '../systems.mjs';
import {
  capitalized,
  isNodeKind,
  isNullable,
  isRequired,
  propertiesOf,
  valueTypeOf,
  withDescendants,
  writeGenerated,
} from './read.mjs';

/**
 * @import { Attribute, Component, Element, List, Module } from '../../../engine/schema/notation.js'
 * @import { Schema } from './read.mjs'
 * @typedef {ReturnType<typeof membersOf>[0]} Member
 */

const library = join(root, 'web/lib');
const union = (/** @type {readonly string[]} */ words) => words.map((word) => `'${word}'`).join(' | ');
const exported = (/** @type {string} */ name, /** @type {unknown} */ value, ending = '') =>
  `export const ${name} = ${JSON.stringify(value, null, 2)}${ending};`;

/** @param {string} text */
function docComment(text) {
  const lines = text.match(/\S.{0,108}(?= |$)/g) ?? [];
  return lines.length === 1 ? `/** ${text} */` : ['/**', ...lines.map((line) => ` * ${line}`), ' */'].join('\n');
}

/**
 * @param {Attribute} attribute
 * @param {boolean} isLive Whether it reads as a live view of the engine's value, and not as a frozen array.
 */
function typesOf(attribute, isLive) {
  const { choices, spreads, tsType, propertyType = tsType, optionType = tsType } = attribute;
  const word = typeof choices === 'string' ? choices : choices ? union(choices) : 'string';
  const words = `readonly ${Array.isArray(choices) ? `(${word})` : word}[]`;
  const [numbers, spread] = ['readonly number[]', spreads ? 'number | ' : ''];
  const [property, option = property] = {
    number: ['number'],
    whole: ['number'],
    flag: ['boolean'],
    choice: [word],
    text: ['string'],
    address: ['string', 'string | URL'],
    pair: [isLive ? 'Point4D' : numbers, `${spread}PairLike`],
    triple: [isLive ? 'Point4D' : numbers, `${spread}PointLike`],
    color: [isLive ? 'Color' : numbers, 'ColorLike'],
    numbers: [numbers, `${spread}NumberList`],
    words: [words, `string | ${words}`],
    planes: ['readonly ClipPlane[]', 'string | readonly ClipPlaneLike[]'],
    texture: ['Texture', 'TextureLike'],
  }[valueTypeOf(attribute)];
  const orNull = isNullable(attribute) ? ' | null' : '';
  return { property: (propertyType ?? property) + orNull, option: (optionType ?? option) + orNull };
}

/** @param {List} list @returns {{ property: string, option: string }} */
function typesOfList(list) {
  const { tsType = `${list.options ?? objectType(membersOf(list))}[]` } = list;
  return { property: list.propertyType ?? tsType, option: list.optionType ?? tsType };
}

/** An element's attributes and lists, each with its types and the class and the interface that have it. @param {Element} element */
function membersOf(element) {
  const isKind = 'structure' in element;
  const attributes = Object.entries(element.attributes).map(([name, attribute]) => {
    const { property, option } = typesOf(attribute, isKind);
    return {
      // A setter takes whatever the option takes, which only an accessor can declare.
      ...{ name, doc: attribute.doc, isRequired: isRequired(attribute), isAccessor: isKind || property !== option },
      ...{ property, option },
      class: attribute.class === undefined ? element.class : attribute.class,
      options: attribute.class === null ? null : attribute.options,
    };
  });
  const lists = Object.entries(element.lists ?? {}).map(([name, list]) => ({
    ...{ name, doc: list.doc, isRequired: !!list.isRequired, isAccessor: false },
    ...typesOfList(list),
    class: element.class,
    options: list.listedIn,
  }));
  return [...attributes, ...lists];
}

const optionOf = (/** @type {Member} */ { name, isRequired, option }) => `${name}${isRequired ? '' : '?'}: ${option};`;
const objectType = (/** @type {Member[]} */ members) => `{ ${members.map(optionOf).join(' ')} }`;

/** The declarations of each class and interface, by their names. Of two of one name, the first wins. @param {Element[]} elements */
function declarationsOf(elements) {
  /** @type {Record<string, Record<string, string>>} */
  const owners = {};
  for (const element of elements) {
    for (const member of membersOf(element)) {
      const { name, property, option, options = element.options } = member;
      const [doc, optionDoc = doc] = member.doc?.split(' @option ') ?? [];
      const add = (/** @type {string} */ owner, /** @type {string} */ comment, /** @type {string} */ code) => {
        if (!doc) throw new SetupError(`engine/schema: ${owner}.${name} needs a doc comment.`);
        owners[owner] ??= {};
        owners[owner][name] ??= `${docComment(comment)}\n${code}`;
      };
      const code = member.isAccessor
        ? `get ${name}(): ${property};\nset ${name}(value: ${option});`
        : `${name}: ${property};`;
      for (const owner of [member.class ?? []].flat())
        add(owner, /^(Point4D|Color)\b/.test(property) ? `${doc} Returns a live view.` : doc, code);
      if (options) add(options, optionDoc, `${element.hasReadonlyOptions ? 'readonly ' : ''}${optionOf(member)}`);
    }
  }
  return owners;
}

/** @param {Module['types']} types @param {Element[]} elements */
function namedTypes(types = {}, elements) {
  const choices = Object.entries(types).map(
    ([name, { doc, choices }]) => `${docComment(`${doc} @public`)}\nexport type ${name} = ${union(choices)};`,
  );
  const inline = elements.flatMap((element) => {
    const own = membersOf(element).filter((member) => member.class === element.class && member.options === undefined);
    if (element.inlineOptions === 'type') return `export type ${element.class}OwnOptions = ${objectType(own)};`;
    const names = union(own.map(({ name }) => name));
    return element.inlineOptions ? `export type ${element.class}OptionName = ${names};` : [];
  });
  return [...choices, ...inline];
}

/** The type of an element's attributes, for files that cannot import its class. @param {[string, Element]} entry */
function attributesType([name, { attributes }]) {
  const members = Object.entries(attributes).map(([key, attribute]) => {
    const { property } = typesOf({ ...attribute, tsType: undefined, propertyType: undefined }, false);
    return `${key}: ${property};`;
  });
  return `export type ${capitalized(name)}Attributes = { ${members.join(' ')} };`;
}

/** The files that export each type of the engine's own script, or of one system. @param {string} [system] */
function findTypes(system) {
  /** @type {Map<string, string[]>} */
  const files = new Map();
  for (const name of readdirSync(library, { recursive: true, encoding: 'utf8' })) {
    const [folder] = name.split(/[\\/]/);
    if (!name.endsWith('.ts') || (system ? folder !== system : [...systems, 'systems'].includes(folder))) continue;
    const text = readFileSync(join(library, name), 'utf8');
    for (const [, type] of text.matchAll(/^export (?:abstract )?(?:class|interface|type) (\w+)/gm))
      files.set(type, [...(files.get(type) ?? []), join(library, name)]);
  }
  return (/** @type {string} */ type) => {
    const [file, other] = files.get(type) ?? [];
    if (other) throw new SetupError(`engine/schema names ${type}, which both ${file} and ${other} export.`);
    return /** @type {string | undefined} */ (file);
  };
}

/** @param {string} from @param {string} to */
export function importPath(from, to) {
  return `./${relative(dirname(from), to)}`
    .replaceAll('\\', '/')
    .replace(/^\.\/(?=\.\.)|(\.d)?\.ts$/g, (found) => (found === './' ? '' : '.js'));
}

/** The names of the types in some declarations. @param {string} code */
export const typeNamesIn = (code) => [...new Set(code.replace(/\/\*\*.*?\*\/|'.*?'|".*?"/gs, '').match(/\b[A-Z]\w+/g))];

/**
 * @param {{ types: Module['types'], elements: Element[], values: string[], moreTypes?: string[], system?: string }} module
 * @param {string} folder Where its schema.generated.ts goes.
 */
function writeModule({ types, elements, values, moreTypes = [], system }, folder) {
  const engineFileOf = findTypes();
  let fileOf = system ? findTypes(system) : engineFileOf;
  /** @type {(file: string, code: string, home?: string) => string[]} */
  const importsOf = (file, code, home = file) =>
    typeNamesIn(code).flatMap((name) => {
      const source = fileOf(name);
      const path = source ? source !== home && importPath(file, source) : engineFileOf(name) && 'fwgl';
      return path ? `import type { ${name} } from '${path}';` : [];
    });

  const schemaFile = join(library, folder, 'schema.generated.ts');
  const named = [...namedTypes(types, elements), ...moreTypes];
  const imports = importsOf(schemaFile, named.join('\n').replace(/^export type \w+/gm, ''));
  writeGenerated(schemaFile, [...imports, ...values, ...named].join('\n'));
  fileOf = findTypes(system);

  const membersFile = join(library, system ?? '', 'members.generated.ts');
  const blocks = Object.entries(declarationsOf(elements)).map(([owner, members]) => {
    const [home, code] = [fileOf(owner), Object.values(members).join('\n')];
    if (!home) throw new SetupError(`engine/schema names ${owner}, which no file of web/lib exports.`);
    const body = `  interface ${owner} {\n${code.replace(/^/gm, '    ')}\n  }`;
    return {
      imports: importsOf(membersFile, code, home),
      text: `declare module '${importPath(membersFile, home)}' {\n${body}\n}`,
    };
  });
  const lines = [...new Set(blocks.flatMap(({ imports }) => imports)), ...blocks.map(({ text }) => text), 'export {};'];
  writeGenerated(membersFile, lines.join('\n'));
}

/** As web/lib/systems/elements.ts has it. @param {Schema} schema @param {Component & Partial<List>} element @returns {object} */
function describeComponent(schema, { name, on, repeats, attributes, lists }) {
  const described = Object.entries(attributes).map(([key, attribute]) => {
    const { min, above, max, spreads } = attribute;
    const reference = attribute.type === 'reference' || undefined;
    const choices = schema.choicesOf(attribute);
    return [
      key,
      { type: valueTypeOf(attribute), default: attribute.default, min, above, max, choices, spreads, reference },
    ];
  });
  const children = Object.entries(lists ?? {}).map(([key, list]) => [key, describeComponent(schema, list)]);
  return { name, on, repeats, attributes: Object.fromEntries(described), lists: lists && Object.fromEntries(children) };
}

/** For `defineProperties` and `defineTextures`, by class. @param {Schema} schema */
function describeClasses({ kinds }) {
  /** @type {Record<string, { kind: string, attributes: Record<string, object> }>} */
  const properties = {};
  /** @type {Record<string, string[]>} */
  const textures = {};
  for (const [kind, element] of Object.entries(kinds)) {
    for (const [name, attribute] of Object.entries(element.attributes)) {
      const { type, spreads, class: owner = element.class } = attribute;
      if (typeof owner !== 'string') continue;
      properties[owner] ??= { kind, attributes: {} };
      if (type === 'texture') textures[owner] = [...(textures[owner] ?? []), name];
      else properties[owner].attributes[name] = { type, spreads, nullable: isNullable(attribute) || undefined };
    }
  }
  return [exported('properties', properties, ' as const'), exported('textureProperties', textures)];
}

/** What `tween` takes, by the names that engine/animation/target.cpp knows. @param {Schema} schema */
function tweenValuesType({ kinds }) {
  /** @type {Record<string, Set<string>>} */
  const types = { quaternion: new Set(['ArrayLike<number>', '{ x: number; y: number; z: number; w: number }']) };
  for (const [kind, element] of Object.entries(kinds)) {
    for (const [name, attribute] of propertiesOf(element).filter(([, { type }]) => type !== 'text')) {
      const { option } = typesOf({ ...attribute, tsType: undefined, optionType: undefined }, false);
      const choices = (attribute.pads ? 'number | ArrayLike<number>' : option).split(' | ');
      for (const each of [name, attribute.xml ?? name]) {
        const key = isNodeKind(kind) ? each : `'${kind}.${each}'`;
        types[key] = new Set([...(types[key] ?? []), ...choices.filter((choice) => choice !== 'null')]);
      }
    }
  }
  types.location = types.lightPosition = types.position;
  const members = Object.entries(types).map(([key, choices]) => `  ${key}?: ${[...choices].join(' | ')};`);
  const doc =
    'The final values of a tween, by property. Those of the material and the texture of an object go after `material.` ' +
    'and `texture.`, and the weight of a morph target after `morph.`. @public';
  return `${docComment(doc)}
export type TweenValues = {
${members.join('\n')}
  [morph: \`morph.\${string}\`]: number | undefined;
  [ofMap: \`material.\${string}.\${string}\`]: number | boolean | string | PairLike | undefined;
};`;
}

/** @param {Schema} schema */
export function writeTypeScript(schema) {
  const elementsIn = (/** @type {Record<string, Element>} */ all) => withDescendants(all).map(([, element]) => element);
  const animation = elementsIn(schema.animationComponents);
  const lists = animation.flatMap(({ lists = {}, options }) =>
    Object.entries(lists).flatMap(([key, { name, listedIn = options }]) => (listedIn ? [[key, name]] : [])),
  );
  const namesBySystem = Object.entries(schema.systems).map(([name, { components = {} }]) => [
    name,
    Object.keys(components),
  ]);
  const values = [
    exported('nodeKinds', Object.keys(schema.kinds).filter(isNodeKind), ' as const'),
    `export type NodeKind = (typeof nodeKinds)[number];\nexport type Kind = ${union(Object.keys(schema.kinds))};`,
    ...describeClasses(schema),
    exported('animationLists: Record<string, string>', Object.fromEntries(lists)),
    exported('systemElements', Object.fromEntries(namesBySystem)),
  ];
  const elements = [...Object.values(schema.kinds), ...animation];
  writeModule({ types: schema.engineTypes, elements, values, moreTypes: [tweenValuesType(schema)] }, 'graph');

  for (const [system, { types, components = {} }] of Object.entries(schema.systems)) {
    const described = Object.entries(components).map(([name, each]) => [name, describeComponent(schema, each)]);
    const own = [
      "import type { Elements } from '../systems/index.js';",
      exported('elements', Object.fromEntries(described), ' satisfies Elements'),
      ...withDescendants(components).map(attributesType),
    ];
    writeModule({ types, elements: elementsIn(components), values: own, system }, system);
  }
}
