// Ways to judge whether two pictures are alike. Each has a `measure` of two RGBA pictures of one width, and the `most` that
// it allows.

/**
 * The share of the reference's drawn pixels at which two pictures plainly differ. A lone pixel does not count:
 * whether a cube that is far smaller than a pixel covers one of its samples comes down to rounding.
 */
export const byPixels = {
  heading: 'pixels differing',
  most: 0.01,
  format: (share) => `${(share * 100).toFixed(2)}%`,
  measure(picture, reference, width) {
    const pixels = Array.from({ length: reference.length / 4 }, (_, i) => i);
    const channels = (i) => [i * 4, i * 4 + 1, i * 4 + 2];
    const differs = pixels.map((i) => channels(i).some((at) => Math.abs(picture[at] - reference[at]) > 16));
    const different = pixels.filter((i) => differs[i] && [-1, 1, -width, width].some((step) => differs[i + step]));
    const drawn = pixels.filter((i) => channels(i).some((at) => reference[at] > 0));
    return drawn.length > 0 ? different.length / drawn.length : 1;
  },
};

/**
 * The mean difference of a colour channel, from 0 to 255. Pictures of something random are first averaged over square
 * blocks of `blockSide` pixels.
 */
export function byMeanDifference(most, blockSide = 1) {
  return {
    heading: 'mean difference',
    most,
    format: (mean) => mean.toFixed(2),
    measure(picture, reference, width) {
      const [count, columns] = [reference.length / 4, Math.ceil(width / blockSide)];
      const sums = new Int32Array(columns * Math.ceil(count / width / blockSide) * 3);
      for (let i = 0; i < count; i++) {
        const block = Math.floor(i / width / blockSide) * columns + Math.floor((i % width) / blockSide);
        for (let channel = 0; channel < 3; channel++)
          sums[block * 3 + channel] += picture[i * 4 + channel] - reference[i * 4 + channel];
      }
      return sums.reduce((total, sum) => total + Math.abs(sum), 0) / (count * 3);
    },
  };
}
