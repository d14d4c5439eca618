// The armchair's shapes, as parametric surfaces. Lengths are metres.
import { add, cross, normalize, scale, subtract } from '../humanoid/math.mjs';

/**
 * @typedef {(point: number[]) => number[]} Placement
 * @typedef {object} Patch
 * @property {number[]} us The parameters of its columns of vertices.
 * @property {number[]} vs Those of its rows.
 * @property {(u: number, v: number) => number[]} at
 * @property {(u: number, v: number) => number[]} uvAt
 */

/** @type {(from: number, to: number, count: number) => number[]} */
const steps = (from, to, count) => Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);

/**
 * A box with rounded edges, centred on the origin until `place` bends and moves it.
 * @param {number[]} size
 * @param {number} radius
 * @param {Placement} place
 * @param {number} [cell] The longest side of a quad on its flat faces.
 * @returns {Patch[]}
 */
export function roundedBox(size, radius, place, cell = 0.08) {
  const inner = size.map((side) => side / 2 - radius);
  const along = inner.map((half) => {
    const edge = [0.3, 0.62, 1].map((share) => half + share * radius);
    const flat = steps(-half, half, Math.max(1, Math.ceil((2 * half) / cell)));
    return [...edge.toReversed().map((each) => -each), ...flat, ...edge];
  });
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => {
      const [first, second] = sign > 0 ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
      /** @type {Patch['at']} */
      const at = (u, v) => {
        const point = Object.assign([0, 0, 0], { [axis]: (sign * size[axis]) / 2, [first]: u, [second]: v });
        const core = point.map((each, i) => Math.min(Math.max(each, -inner[i]), inner[i]));
        return place(add(core, scale(normalize(subtract(point, core)), radius)));
      };
      // Wood's grain runs along V, which is the longer side.
      const isLonger = size[first] > size[second];
      return { us: along[first], vs: along[second], at, uvAt: (u, v) => (isLonger ? [v, u] : [u, v]) };
    }),
  );
}

/**
 * A turned rod with closed ends.
 * @param {number[]} from
 * @param {number[]} to
 * @param {(share: number) => number} radiusAt
 * @returns {Patch[]}
 */
export function rod(from, to, radiusAt) {
  const span = subtract(to, from);
  const [axis, length] = [normalize(span), Math.hypot(...span)];
  const across = normalize(cross(axis, Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const other = cross(axis, across);
  /** From -1 to 0 and from 1 to 2, `v` goes round the shallow domes at its ends. @type {Patch['at']} */
  const at = (u, v) => {
    const share = Math.min(Math.max(v, 0), 1);
    const dome = ((v - share) * Math.PI) / 2;
    const radius = radiusAt(share);
    const centre = add(from, scale(axis, share * length + 0.35 * radius * Math.sin(dome)));
    return add(centre, scale(add(scale(across, Math.cos(u)), scale(other, Math.sin(u))), radius * Math.cos(dome)));
  };
  const vs = [-0.99, -0.5, -0.2, ...steps(0.01, 0.99, length > 0.1 ? 6 : 1), 1.2, 1.5, 1.99];
  return [{ us: steps(0, 2 * Math.PI, 14), vs, at, uvAt: (u, v) => [u * 0.02 + from[0], v * length + from[2]] }];
}

/**
 * The cord along a cushion's seam: a rounded rectangle at one height.
 * @param {number[]} halves The half width, the height and the half depth of the corners' centres.
 * @param {number} corner The radius of its corners.
 * @param {Placement} place
 * @returns {Patch[]}
 */
export function piping([x, y, z], corner, place) {
  const thickness = 0.0045;
  /** Each whole `v` starts a corner, which is followed by a side from the half. @type {Patch['at']} */
  const at = (u, v) => {
    const [side, share] = [Math.floor(v), v - Math.floor(v)];
    const angle = ((side + Math.min(share * 2, 1)) * Math.PI) / 2;
    const centreOf = (/** @type {number} */ turn) => {
      const middle = ((turn + 0.5) * Math.PI) / 2;
      return [Math.sign(Math.cos(middle)) * x, y, Math.sign(Math.sin(middle)) * z];
    };
    const slide = scale(subtract(centreOf(side + 1), centreOf(side)), Math.max(share * 2 - 1, 0));
    const out = corner + thickness * Math.cos(u);
    const offset = [out * Math.cos(angle), thickness * Math.sin(u), out * Math.sin(angle)];
    return place(add(add(centreOf(side), slide), offset));
  };
  return [{ us: steps(0, 2 * Math.PI, 6), vs: steps(0, 4, 48), at, uvAt: (u, v) => [u * thickness, v / 2] }];
}

/** One mesh, with normals from the surfaces' own derivatives. @param {Patch[]} patches @param {number} tile */
export function tessellate(patches, tile) {
  /** @type {number[][]} */
  const [positions, normals, uvs, indices] = [[], [], [], []];
  const h = 1e-4;
  for (const { us, vs, at, uvAt } of patches) {
    const first = positions.length / 3;
    for (const [row, v] of vs.entries()) {
      for (const [column, u] of us.entries()) {
        positions.push(...at(u, v));
        normals.push(...normalize(cross(subtract(at(u + h, v), at(u - h, v)), subtract(at(u, v + h), at(u, v - h)))));
        uvs.push(...scale(uvAt(u, v), 1 / tile));
        const corner = first + row * us.length + column;
        const below = corner - us.length;
        if (row > 0 && column > 0) indices.push(below - 1, below, corner, below - 1, corner, corner - 1);
      }
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    uvs: new Float32Array(uvs),
    indices: new Uint16Array(indices),
  };
}
