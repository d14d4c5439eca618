// Loads engine/schema for the generators in this folder.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { root, SetupError } from '../shell.mjs';

/**
 * @import { Attribute, Component, Element, Kind, Module } from '../../../engine/schema/notation.js'
 * @typedef {Awaited<ReturnType<typeof readSchema>>} Schema
 */

/** Turns the doc comment above `name: {` into that object's `doc`. @type {import('esbuild').Plugin} */
const docComments = {
  name: 'doc-comments',
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replace(
        /\/\*\*((?:(?!\*\/).)*)\*\/\s*(\w+: \{)/gs,
        (_, doc, opening) => `${opening} doc: ${JSON.stringify(doc.replace(/\s*\n\s*\*?\s*/g, ' ').trim())},`,
      ),
    })),
};

/** The elements and all of their descendants, by name. @param {Record<string, Element>} elements */
export function withDescendants(elements) {
  const all = Object.entries(elements);
  for (const [, { lists = {} }] of all) for (const list of Object.values(lists)) all.push([list.name, list]);
  return all;
}

/** @param {Attribute} attribute */
export const isNullable = (attribute) => attribute.default === null || attribute.nullable === true;

/** @param {Attribute} attribute */
export const isRequired = (attribute) => attribute.default === undefined && !attribute.optional;

/** Its type as a value. A reference's is that of its text. @param {Attribute} attribute */
export const valueTypeOf = ({ type, list }) => (type === 'reference' ? (list === 'words' ? 'words' : 'text') : type);

/** A kind's properties other than textures, which the engine keeps apart. @param {Kind} kind */
export const propertiesOf = (kind) => Object.entries(kind.attributes).filter(([, { type }]) => type !== 'texture');

/** @param {Kind} kind */
export const texturesOf = (kind) => Object.entries(kind.attributes).filter(([, { type }]) => type === 'texture');

/** Whether it is a material's, and means nothing unless the model is 'pbr'. @param {Attribute} attribute */
export const needsPbr = ({ gltf = [], isForAnyModel }) =>
  !isForAnyModel && /"(pbrMetallicRoughness|KHR_materials_)/.test(JSON.stringify(gltf));

/** @param {string} kind */
export const isNodeKind = (kind) => kind !== 'material' && kind !== 'texture';

export const capitalized = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1);

/** What a system's script cannot act on is an error, since it would be ignored. @param {Record<string, Component>} all */
function checkSystemComponents(all) {
  for (const [element, { attributes }] of withDescendants(all)) {
    for (const [name, attribute] of Object.entries(attributes)) {
      const wrong = ['xml', 'nullable', 'optional', 'below', 'pads'].find((key) => key in attribute);
      if (wrong)
        throw new SetupError(`engine/schema: <${element} ${name}> is a system's, so it cannot have "${wrong}".`);
    }
  }
}

export async function readSchema() {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['engine/schema/index.ts'],
    bundle: true,
    format: 'esm',
    write: false,
    plugins: [docComments],
  });
  /** @type {{ engine: Module[], systems: Record<string, Module> }} */
  const { engine, systems } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  /** @type {<Key extends keyof Module>(modules: Module[], key: Key) => NonNullable<Module[Key]>} */
  const merge = (modules, key) => Object.assign({}, ...modules.map((module) => module[key]));
  const types = merge([...engine, ...Object.values(systems)], 'types');
  const systemComponents = merge(Object.values(systems), 'components');
  checkSystemComponents(systemComponents);
  return {
    systems,
    systemComponents,
    kinds: merge(engine, 'kinds'),
    records: merge(engine, 'records'),
    animationComponents: merge(engine, 'components'),
    engineTypes: merge(engine, 'types'),
    choicesOf: (/** @type {Attribute} */ { choices }) =>
      typeof choices === 'string' ? types[choices].choices : choices,
  };
}

/** A file that would be the same is left alone, so that nothing is rebuilt. @param {string} file @param {string} text */
export function writeGenerated(file, text) {
  const whole = `// Generated from engine/schema by scripts/lib/schema. Do not edit.\n${text}\n`;
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file) || readFileSync(file, 'utf8') !== whole) writeFileSync(file, whole);
}
