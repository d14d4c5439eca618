// Writes 3MF files.
import { strToU8, zipSync } from 'fflate';

export const schemas = 'http://schemas.microsoft.com/3dmanufacturing';

/** A model part, with the usual prefixes for the Materials and Production extensions. */
export function modelPart(resources, build = '<item objectid="1"/>', attributes = '') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<model xmlns="${schemas}/core/2015/02" xmlns:m="${schemas}/material/2015/02" xmlns:p="${schemas}/production/2015/06" ${attributes}>
<resources>${resources}</resources>
<build>${build}</build>
</model>`;
}

export function relationships(target) {
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="a" Target="/Metadata/thumbnail.png" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/thumbnail"/>
<Relationship Id="b" Target="${target}" Type="${schemas}/2013/01/3dmodel"/>
</Relationships>`;
}

export function zipOf(parts, options) {
  const entries = Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]);
  return zipSync(Object.fromEntries(entries), options);
}

export function threeMf(model, otherParts = {}, options = {}) {
  return zipOf(
    { '_rels/.rels': relationships('/3D/3dmodel.model'), '3D/3dmodel.model': model, ...otherParts },
    options,
  );
}

/** @param triangles - Each is three vertex indices, and any other attributes as text. */
export function meshOf(vertices, triangles) {
  return `<mesh><vertices>${vertices.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('\n')}</vertices>
<triangles>${triangles.map(([a, b, c, rest = '']) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${rest}/>`).join('\n')}</triangles></mesh>`;
}

/** A square of side 2 that stands at the origin and faces the front. Its first triangle is the lower right one. */
export function squareMesh(first = '', second = '') {
  const corners = [
    [-1, 0, -1],
    [1, 0, -1],
    [1, 0, 1],
    [-1, 0, 1],
  ];
  return meshOf(corners, [
    [0, 1, 2, first],
    [0, 2, 3, second],
  ]);
}

/** The corner that is cut off a box of 1 by 2 by 3. Its area is 9. */
export const cornerMesh = meshOf(
  [
    [0, 0, 0],
    [1, 0, 0],
    [0, 2, 0],
    [0, 0, 3],
  ],
  [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 3],
  ],
);
