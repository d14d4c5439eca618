// Prints the two matrices of `environmentBrdf_` in shaders/environment.glsl, and that of `sheenAlbedo_` in
// shaders/physical/sheen.glsl. engine/render/software/brdf.cpp has them too. They are least-squares fits to the directional
// albedo of GGX, for an F0 of 0 and of 1, and to that of the sheen lobe.
import { fileURLToPath } from 'node:url';

/**
 * The albedo for an F0 of 0 and of 1, by importance sampling the normal distribution (Karis 2013, "Real Shading in
 * Unreal Engine 4") on a regular grid.
 * @param {number} NdotV
 * @param {number} roughness
 */
export function directionalAlbedo(NdotV, roughness) {
  const alpha2 = roughness ** 4;
  const masking = (/** @type {number} */ cos) => Math.sqrt(cos * cos * (1 - alpha2) + alpha2);
  const [rings, spokes] = [256, 16];
  const sums = [0, 0];
  for (let ring = 0.5; ring < rings; ring++) {
    const NdotH = Math.sqrt((1 - ring / rings) / (1 + ((alpha2 - 1) * ring) / rings));
    for (let spoke = 0.5; spoke < spokes; spoke++) {
      const across = Math.sqrt((1 - NdotH ** 2) * (1 - NdotV ** 2)) * Math.cos((Math.PI * spoke) / spokes);
      const VdotH = NdotV * NdotH + across;
      const NdotL = 2 * VdotH * NdotH - NdotV;
      if (NdotL <= 0) continue;
      const visibility = 0.5 / (NdotL * masking(NdotV) + NdotV * masking(NdotL));
      const weight = (4 * visibility * NdotL * VdotH) / NdotH / (rings * spokes);
      sums[0] += weight * (1 - VdotH) ** 5;
      sums[1] += weight;
    }
  }
  return sums;
}

/** The 16 products that the matrix weights, in GLSL's column-major order. @param {number} NdotV @param {number} roughness */
export function termsAt(NdotV, roughness) {
  return [0, 1, 2, 4].flatMap((view) => [0, 2, 3, 4].map((rough) => (1 - NdotV) ** view * roughness ** rough));
}

/**
 * The albedo of the Charlie distribution with Neubelt's visibility term, by summing over a grid of light directions.
 * @param {number} NdotV
 * @param {number} roughness
 */
export function sheenAlbedo(NdotV, roughness) {
  const exponent = 1 / roughness ** 2;
  const [rings, spokes] = [48, 24];
  let sum = 0;
  for (let ring = 0.5; ring < rings; ring++) {
    const NdotL = ring / rings;
    for (let spoke = 0.5; spoke < spokes; spoke++) {
      const across = Math.sqrt((1 - NdotL ** 2) * (1 - NdotV ** 2)) * Math.cos((Math.PI * spoke) / spokes);
      const sinSquared = 1 - (NdotL + NdotV) ** 2 / (2 + 2 * (NdotL * NdotV + across));
      const D = ((2 + exponent) * Math.max(sinSquared, 0) ** (exponent / 2)) / (2 * Math.PI);
      sum += (D * NdotL) / (4 * (NdotL + NdotV - NdotL * NdotV));
    }
  }
  return (sum * 2 * Math.PI) / (rings * spokes);
}

/** As `termsAt`, for the square root of the sheen's albedo. @param {number} NdotV @param {number} roughness */
export function sheenTermsAt(NdotV, roughness) {
  return [0, 1, 2, 4].flatMap((view) => [0, 1, 2, 3].map((rough) => (1 - NdotV) ** view * roughness ** rough));
}

/** Solves the normal equations by Gauss-Jordan elimination. @param {number[][]} rows Terms, and then the value. */
function leastSquares(rows) {
  const count = rows[0].length - 1;
  const system = Array.from({ length: count }, (_, i) =>
    rows[0].map((_, k) => rows.reduce((sum, row) => sum + row[i] * row[k], 0)),
  );
  for (let pivot = 0; pivot < count; pivot++) {
    system[pivot] = system[pivot].map((value) => value / system[pivot][pivot]);
    for (let i = 0; i < count; i++)
      if (i !== pivot) system[i] = system[i].map((value, k) => value - system[i][pivot] * system[pivot][k]);
  }
  return system.map((row) => Number(row[count].toFixed(3)));
}

/** Each point is weighted by NdotV, since surfaces that are seen edge on cover few pixels. */
export function fitEnvironmentBrdf() {
  const steps = Array.from({ length: 32 }, (_, i) => (i + 0.5) / 32);
  const points = steps.flatMap((NdotV) =>
    steps.map((roughness) => ({ NdotV, roughness, albedo: directionalAlbedo(NdotV, roughness) })),
  );
  const [black, white] = [0, 1].map((F0) =>
    leastSquares(
      points.map(({ NdotV, roughness, albedo }) =>
        [...termsAt(NdotV, roughness), albedo[F0]].map((value) => value * Math.sqrt(NdotV)),
      ),
    ),
  );
  const sheen = leastSquares(
    points
      .filter(({ roughness }) => roughness > 0.07)
      .map(({ NdotV, roughness }) =>
        [...sheenTermsAt(NdotV, roughness), Math.sqrt(sheenAlbedo(NdotV, roughness))].map(
          (value) => value * Math.sqrt(NdotV),
        ),
      ),
  );
  return { black, white, sheen };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const [name, numbers] of Object.entries(fitEnvironmentBrdf()))
    console.log(`${name} = mat4(${numbers.join(', ')})`);
