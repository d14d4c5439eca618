// The tables of engine/formats/gltf/material_table.cpp: where a glTF material has each property and each map.
import { propertiesOf, texturesOf } from './read.mjs';

/**
 * @import { Attribute } from '../../../engine/schema/notation.js'
 * @import { Schema } from './read.mjs'
 */

/** The attribute's places in a glTF material, each with its extension apart from its path. @param {Attribute} attribute */
export function gltfPropertiesOf({ gltf = [] }) {
  return [gltf].flat().map((each) => {
    const property = typeof each === 'string' ? { path: each } : each;
    const [, extension = '', path] = property.path.match(/^(?:([A-Z]+_\w+)\/)?(.*)/) ?? [];
    return { ...property, extension, path };
  });
}

/** @param {[string, Attribute]} entry */
function factorRows([name, attribute]) {
  return gltfPropertiesOf(attribute).map((property, i) => {
    const { type, min = attribute.above ?? '-largestNumber' } = attribute;
    const { extension, path, inRadians, max = attribute.max ?? 'largestNumber' } = property;
    const { zeroMeans = attribute.above === 0 ? 'unset' : 0 } = property;
    const initial = [attribute.default ?? 'unset'].flat()[type === 'pair' ? i : 0];
    const form = type === 'pair' ? 'xy'[i] : inRadians ? 'angle' : type;
    const numbers = [initial, property.default ?? initial, min, max, zeroMeans];
    return `    {{"${name}", "${extension}", "${path}"}, MaterialFactor::Type::${form}, ${numbers.join(', ')}},`;
  });
}

/** @param {[string, Attribute]} entry @param {number} map */
function textureRows([name, attribute], map) {
  return gltfPropertiesOf(attribute).map(
    ({ extension, path, inAlpha = false }) => `    {{"${name}", "${extension}", "${path}"}, ${map}, ${inAlpha}},`,
  );
}

/** @param {Schema} schema */
export function gltfMaterialTables({ kinds: { material } }) {
  return [
    'constexpr auto factors = std::to_array<MaterialFactor>({',
    ...propertiesOf(material).flatMap(factorRows),
    '});',
    'constexpr auto textures = std::to_array<MaterialTexture>({',
    ...texturesOf(material).flatMap(textureRows),
    '});',
  ];
}
