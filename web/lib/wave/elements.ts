import type { Elements } from '../systems/index.js';

export const elements = {
  wave: {
    attributes: {
      src: { type: 'address', default: null },
      blendSrc: { type: 'address', default: null },
      blend: { type: 'number', default: 0, min: 0, max: 1 },
      sequence: { type: 'numbers', default: null, min: 1 },
      fade: { type: 'number', default: 1, min: 0 },
      start: { type: 'number', default: 0 },
      speed: { type: 'number', default: 6, min: -1e4, max: 1e4 },
      spacing: { type: 'number', default: 2.5, min: 0.01 },
      length: { type: 'number', default: 240, min: 0.01 },
      size: { type: 'pair', default: 2000, spreads: true, min: 0.01, max: 1e5 },
      swell: {
        type: 'numbers',
        default: [0.36, 31, 8, 0.8, 0.2, 13.7, -27, 0.8, 0.11, 7.3, 38, 0.7, 0.06, 4.1, -58, 0.6],
      },
      cellSize: { type: 'number', default: 0.6, min: 0.01, max: 1e4 },
      detail: { type: 'number', default: 32, min: 12, max: 256 },
      uniform: { type: 'flag', default: false },
      color: { type: 'color', default: [0.02, 0.24, 0.36] },
      glow: { type: 'color', default: [0.16, 0.82, 0.72] },
      ripples: { type: 'number', default: 1, min: 0, max: 10 },
      spray: { type: 'number', default: 1, min: 0, max: 10 },
      wireframe: { type: 'flag', default: false },
    },
  },
} satisfies Elements;
