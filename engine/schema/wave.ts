// The component of fwgl/wave.
import { type Module, unit } from './notation.js';

const swell = [0.36, 31, 8, 0.8, 0.2, 13.7, -27, 0.8, 0.11, 7.3, 38, 0.7, 0.06, 4.1, -58, 0.6];

export default {
  components: {
    wave: {
      isNode: true,
      class: ['Wave', 'WaterSurface'],
      options: 'WaveOptions',
      attributes: {
        /** The URL of its profile animation, a series of cross-sections. With null, the default, it is open water. */
        src: { type: 'address', default: null },
        /** The URL of a second profile animation, for `blend`. */
        blendSrc: { type: 'address', default: null },
        /** The mix of the two profiles, from 0, the default, for all `src`, to 1 for all `blendSrc`. */
        blend: { type: 'number', default: 0, ...unit },
        /** The looping order of the profile's frames, numbered from 1. With null, the default, the file's is used. */
        sequence: { type: 'numbers', default: null, min: 1, optionType: 'ArrayLike<number>' },
        /** The cross-fade time to a new sequence, in seconds: 1 by default. */
        fade: { type: 'number', default: 1, min: 0 },
        /** The offset into the sequence, in frames, at x = 0 and time 0. */
        start: { type: 'number', default: 0 },
        /** The speed at which the break travels along the crest toward +X, in units per second: 6 by default. */
        speed: { type: 'number', default: 6, min: -1e4, max: 1e4 },
        /** The distance along the crest between frames of the sequence: 2.5 by default. */
        spacing: { type: 'number', default: 2.5, min: 0.01 },
        /** The crest's length: 240 by default. It tapers off over a sixth of this at each end. */
        length: { type: 'number', default: 240, min: 0.01 },
        /** The sea's extent along X and Z: 2000 by default. */
        size: { type: 'pair', default: 2000, spreads: true, min: 0.01, max: 1e5 },
        /** Up to eight Gerstner waves, each a height, a wavelength, degrees from +Z toward +X, and a steepness (0 to 1). */
        swell: { type: 'numbers', default: swell },
        /** The size of the finest grid cells, which are six times narrower across the profile: 0.6 by default. */
        cellSize: { type: 'number', default: 0.6, min: 0.01, max: 1e4 },
        /** The range of each level of detail (LOD), in its own cells from the camera: 12 to 256, and 32 by default. */
        detail: { type: 'number', default: 32, min: 12, max: 256 },
        /** Turns levels of detail off, so that all cells are the same size: false by default. */
        uniform: { type: 'flag', default: false },
        /** The colour of deep water. */
        color: { type: 'color', default: [0.02, 0.24, 0.36] },
        /** The colour of light that shines through thin water (subsurface scattering). */
        glow: { type: 'color', default: [0.16, 0.82, 0.72] },
        /** The strength of the small ripples, which affect only shading, like a normal map: 1 by default. */
        ripples: { type: 'number', default: 1, min: 0, max: 10 },
        /** The amount of spray: 1 by default. */
        spray: { type: 'number', default: 1, min: 0, max: 10 },
        /** Whether its wireframe is shown: false by default. */
        wireframe: { type: 'flag', default: false },
      },
    },
  },
} satisfies Module;
