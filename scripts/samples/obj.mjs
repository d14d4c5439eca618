// Writes Wavefront OBJ files of surfaces that are made of rings of points.

/** @typedef {number[][][]} Rings */

/**
 * Revolves a profile of [radius, height] about Y.
 * @type {(outline: number[][], sides?: number) => Rings}
 */
export function lathe(outline, sides = 24) {
  return outline.map(([radius, height]) =>
    Array.from({ length: sides }, (_, i) => {
      const angle = (i * 2 * Math.PI) / sides;
      return [radius * Math.sin(angle), height, radius * Math.cos(angle)];
    }),
  );
}

/**
 * Unless it is smooth, there is a crease at each ring.
 * @type {(rings: Rings, options: { smooth?: boolean, capped?: boolean }) => string[]}
 */
export function surfaceLines(rings, { smooth, capped }) {
  const sides = rings[0].length;
  const at = (/** @type {number} */ ring, /** @type {number} */ i) => (ring - rings.length) * sides + (i % sides);
  const corners = (/** @type {number} */ ring) => rings[ring].map((_, i) => at(ring, i));
  const vertices = rings.flat().map((point) => `v ${point.map((value) => Number(value.toFixed(3))).join(' ')}`);
  const bands = rings
    .slice(1)
    .flatMap((points, ring) => [
      `s ${smooth ? 1 : ring + 1}`,
      ...points.map((_, i) => `f ${at(ring, i)} ${at(ring, i + 1)} ${at(ring + 1, i + 1)} ${at(ring + 1, i)}`),
    ]);
  const caps = ['s off', `f ${corners(0).reverse().join(' ')}`, `f ${corners(rings.length - 1).join(' ')}`];
  return [...vertices, ...bands, ...(capped ? caps : [])];
}

/**
 * `parts` has each object's pieces, by their material in `library`.
 * @type {<T>(library: string, parts: Record<string, Record<string, T>>, linesOf: (piece: T, material: string) => string[]) => string}
 */
export function objFile(library, parts, linesOf) {
  const objects = Object.entries(parts).flatMap(([name, pieces]) => [
    `o ${name}`,
    ...Object.entries(pieces).flatMap(([material, piece]) => [`usemtl ${material}`, ...linesOf(piece, material)]),
  ]);
  return ['# Made by scripts/samples.mjs', `mtllib ${library}`, ...objects, ''].join('\n');
}
