// The package's fwgl.xsd. It describes files as the writer spells them; the reader takes more.
import { isNodeKind, isNullable, isRequired, propertiesOf } from './read.mjs';

/**
 * @import { Attribute, Attributes, Element, Kind } from '../../../engine/schema/notation.js'
 * @import { Schema } from './read.mjs'
 * @typedef {(name: string, attribute: Attribute) => string} Describe
 */

const numberPattern = String.raw`[+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)?`;

const declare = (/** @type {string} */ name, type = 'string', use = '') =>
  `    <xs:attribute name="${name}"${use} type="xs:${type}"/>\n`;
const useOf = (/** @type {Attribute} */ attribute) => (isRequired(attribute) ? ' use="required"' : '');
const element = (/** @type {string} */ name, type = name) => `<xs:element name="${name}" type="${type}"/>`;
const anyOf = (/** @type {string[]} */ children) =>
  children.length > 0 ? `    <xs:choice minOccurs="0" maxOccurs="unbounded">${children.join('')}</xs:choice>\n` : '';
const complexType = (/** @type {string} */ name, /** @type {string} */ content) =>
  `  <xs:complexType name="${name}">\n${content}  </xs:complexType>\n`;
const describeAll = (/** @type {Attributes} */ attributes, /** @type {Describe} */ describe) =>
  Object.entries(attributes)
    .map(([name, attribute]) => describe(attribute.xml ?? name, attribute))
    .join('');

/** @param {string} name @param {string} base @param {[string, unknown][]} facets */
function restricted(name, base, facets, use = '') {
  const given = facets
    .filter(([, value]) => value !== undefined)
    .map(([facet, value]) => `<xs:${facet} value="${value}"/>`);
  const type = `<xs:simpleType><xs:restriction base="xs:${base}">${given.join('')}</xs:restriction></xs:simpleType>`;
  return `    <xs:attribute name="${name}"${use}>\n      ${type}\n    </xs:attribute>\n`;
}

/** Only single values that cannot be `none` are checked. @param {Schema} schema @param {string} name @param {Attribute} attribute */
function checked(schema, name, attribute) {
  const { type, min, above, max, below } = attribute;
  const base = { number: 'double', whole: 'integer', flag: 'boolean', choice: 'token' }[String(type)];
  if (!base || isNullable(attribute)) return declare(name, 'string', useOf(attribute));
  const facets = Object.entries({ minInclusive: min, minExclusive: above, maxInclusive: max, maxExclusive: below });
  /** @type {[string, unknown][]} */
  const choices = (schema.choicesOf(attribute) ?? []).map((choice) => ['enumeration', choice]);
  return restricted(name, base, [...facets, ...choices], useOf(attribute));
}

/** A property's count of numbers is checked too. @param {Schema} schema @param {string} name @param {Attribute} attribute */
function property(schema, name, attribute) {
  const width = { number: 1, whole: 1, pair: 2, triple: 3 }[String(attribute.type)];
  if (!width || (width === 1 && !isNullable(attribute))) return checked(schema, name, attribute);
  const rest = `(([ ,;]+${numberPattern}){${attribute.pads ? '0,' : ''}${width - 1}})${attribute.spreads ? '?' : ''}`;
  return restricted(name, 'token', [['pattern', `${numberPattern}${rest}${isNullable(attribute) ? '|none' : ''}`]]);
}

const childrenOf = (/** @type {Kind} */ { children = [] }) =>
  anyOf(['<xs:group ref="nodes"/>', ...children.map((name) => element(name))]);

/** @param {Schema} schema @param {string} name @param {Kind} kind */
function typeOfKind(schema, name, kind) {
  const structure = describeAll(kind.structure, (key, attribute) =>
    declare(key, key === 'version' ? 'positiveInteger' : 'string', useOf(attribute)),
  );
  const properties = describeAll(kind.attributes, (key, attribute) => property(schema, key, attribute));
  return complexType(name, (isNodeKind(name) ? childrenOf(kind) : '') + structure + properties);
}

/** @param {string} type @param {Element} described @param {Describe} describe @returns {string} */
function typesOfElement(type, { attributes, lists = {} }, describe) {
  const children = Object.values(lists);
  const choice = anyOf(children.map(({ name }) => element(name, `${type}-${name}`)));
  const inner = children.map((list) => typesOfElement(`${type}-${list.name}`, list, describe));
  return complexType(type, choice + describeAll(attributes, describe)) + inner.join('');
}

/** What an <override> takes, since its part may be a node of any kind. @param {Schema} schema */
export function overrideAttributes({ kinds, records }) {
  const nodes = Object.keys(kinds).filter((name) => isNodeKind(name) && name !== 'scene');
  const properties = nodes.flatMap((kind) => propertiesOf(kinds[kind]).map(([name, { xml = name }]) => xml));
  return [...new Set([...Object.keys(records.override.attributes), ...properties])];
}

/** @param {Schema} schema */
export function xsdOf(schema) {
  const { kinds, animationComponents, systemComponents } = schema;
  const { override: _, ...records } = schema.records;
  const inNodes = [
    ...Object.entries(kinds)
      .filter(([name]) => isNodeKind(name) && name !== 'scene')
      .flatMap(([name, { synonym }]) => [element(name), ...(synonym ? [element(synonym, name)] : [])]),
    ...Object.keys(records).flatMap((name) => (records[name].isInAnyNode ? element(name) : [])),
    ...Object.keys({ ...animationComponents, ...systemComponents }).map((name) => element(name)),
  ];
  /** @type {Describe} */
  const describe = (name, attribute) => checked(schema, name, attribute);
  const overrideContent =
    childrenOf(kinds.mesh) +
    overrideAttributes(schema)
      .map((name) => declare(name))
      .join('');
  const types = [
    ...Object.entries(kinds).map(([name, kind]) => typeOfKind(schema, name, kind)),
    // Only the names of these are checked, since several take a word in place of a number.
    ...Object.entries({ ...animationComponents, ...records }).map(([name, each]) =>
      typesOfElement(name, each, (key) => declare(key)),
    ),
    complexType('override', overrideContent),
    ...Object.entries(systemComponents).map(([name, component]) => {
      if (!component.isNode) return typesOfElement(name, component, describe);
      const extension = `<xs:extension base="group">\n${describeAll(component.attributes, describe)}    </xs:extension>`;
      return complexType(name, `    <xs:complexContent>${extension}</xs:complexContent>\n`);
    }),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>
<!-- FWGL's scene files. To have an editor check one and complete its names, start it with
     <scene xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="fwgl.xsd"> -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  ${element('scene')}
  <xs:group name="nodes">
    <xs:choice>
${inNodes.map((line) => `      ${line}\n`).join('')}    </xs:choice>
  </xs:group>
${types.join('')}</xs:schema>
`;
}
