// The game systems' elements, from their own descriptions, for the XSD and the editor.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { systems } from './systems.mjs';

/** @typedef {import('../../web/lib/systems/elements.js').Attribute} Attribute */
/** @typedef {import('../../web/lib/systems/elements.js').Element} Element */

/** @returns {Promise<Record<string, Element>>} */
export async function readElements() {
  const { build } = await import('esbuild');
  const files = systems.map((name) => join(root, 'web/lib', name, 'elements.ts')).filter(existsSync);
  const { outputFiles } = await build({
    entryPoints: files,
    bundle: true,
    format: 'esm',
    write: false,
    outdir: 'none',
  });
  const modules = outputFiles.map(({ text }) => import(`data:text/javascript,${encodeURIComponent(text)}`));
  return Object.assign({}, ...(await Promise.all(modules)).map(({ elements }) => elements));
}

/** @param {string} name @param {Attribute} attribute */
function attributeInSchema(name, { type, choices, min, above, max, default: usual }) {
  const start = `    <xs:attribute name="${name}"${usual === undefined ? ' use="required"' : ''}`;
  const base = { number: 'double', whole: 'integer', flag: 'boolean', choice: 'token' }[/** @type {'flag'} */ (type)];
  // One that may be unset may say "none".
  if (!base || usual === null) return `${start} type="xs:string"/>\n`;
  const limits = Object.entries({ minInclusive: min, minExclusive: above, maxInclusive: max });
  const facets = [...limits, ...(choices ?? []).map((choice) => ['enumeration', choice])]
    .filter(([, value]) => value !== undefined)
    .map(([facet, value]) => `<xs:${facet} value="${value}"/>`);
  return `${start}>\n      <xs:simpleType><xs:restriction base="xs:${base}">${facets.join('')}</xs:restriction></xs:simpleType>\n    </xs:attribute>\n`;
}

/** @param {Element} element */
function attributesInSchema({ attributes }) {
  return Object.entries(attributes)
    .map(([name, attribute]) => attributeInSchema(name, attribute))
    .join('');
}

/** @param {string} type @param {Element} element @returns {string} */
function typesInSchema(type, element) {
  const lists = Object.values(element.lists ?? {});
  const children = lists.map(({ name }) => `<xs:element name="${name}" type="${type}-${name}"/>`).join('');
  const choice = children && `    <xs:choice minOccurs="0" maxOccurs="unbounded">${children}</xs:choice>\n`;
  const own = `  <xs:complexType name="${type}">\n${choice}${attributesInSchema(element)}  </xs:complexType>\n`;
  return own + lists.map((list) => typesInSchema(`${type}-${list.name}`, list)).join('');
}

/** @param {string} schema The engine's own. @param {Record<string, Element>} elements */
export function addToSchema(schema, elements) {
  const { wave, ...inNodes } = elements;
  const names = Object.keys(elements).map((name) => `      <xs:element name="${name}" type="${name}"/>\n`);
  const types = Object.entries(inNodes).map(([name, element]) => typesInSchema(name, element));
  const ofWave = `  <xs:complexType name="wave"><xs:complexContent><xs:extension base="group">\n${attributesInSchema(wave)}  </xs:extension></xs:complexContent></xs:complexType>\n`;
  return schema
    .replace('    </xs:choice>\n  </xs:group>', (end) => names.join('') + end)
    .replace('</xs:schema>', (end) => types.join('') + ofWave + end);
}

/** As web/viewer/inspector/properties.ts has them. @param {Record<string, Element>} elements */
export function tableOfElements(elements) {
  const rows = Object.entries(elements).map(([name, { attributes, on, repeats }]) => {
    const properties = Object.entries(attributes).map(([key, { type, choices, min, max, default: usual }]) => ({
      ...{ name: key, attribute: key, type, min, max },
      optional: usual === null,
      choices: choices?.join(' '),
    }));
    const required = Object.entries(attributes).filter(([, attribute]) => attribute.default === undefined);
    const sample = `<${name}${required.map(([key, { type }]) => ` ${key}="${/text|address|words/.test(type) ? key : 1}"`).join('')}/>`;
    return [name, { properties, on, repeats, sample }];
  });
  return Object.fromEntries(rows);
}
