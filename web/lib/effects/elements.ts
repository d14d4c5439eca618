import type { Elements } from '../systems/index.js';

const shared = {
  color: { type: 'color', default: 'white' },
  midColor: { type: 'color', default: null },
  endColor: { type: 'color', default: null },
  blending: { type: 'choice', choices: ['normal', 'additive'], default: 'normal' },
  texture: { type: 'address', default: null },
  offset: { type: 'triple', default: [0, 0, 0] },
  bone: { type: 'text', reference: true, default: '' },
  autoplay: { type: 'flag', default: true },
} as const;

const mostParticles = 1_000_000;

export const elements = {
  emitter: {
    repeats: true,
    attributes: {
      rate: { type: 'number', default: null, min: 0, max: 1e7 },
      perUnit: { type: 'number', default: 0, min: 0, max: 1e6 },
      duration: { type: 'number', default: null, above: 0 },
      warmUp: { type: 'number', default: 0, min: 0, max: 3600 },
      shape: { type: 'choice', choices: ['point', 'sphere', 'box', 'disc', 'ring'], default: 'point' },
      shapeSize: { type: 'triple', default: 1, min: 0, spreads: true },
      space: { type: 'choice', choices: ['world', 'local'], default: 'world' },
      seed: { type: 'whole', default: null, min: 0, max: 2 ** 32 - 1 },
      limit: { type: 'whole', default: 100_000, min: 1, max: mostParticles },
      life: { type: 'pair', default: [1, 2], above: 0, max: 3600, spreads: true },
      direction: { type: 'triple', default: [0, 1, 0] },
      spread: { type: 'number', default: 20, min: 0, max: 180 },
      speed: { type: 'pair', default: [1, 2], spreads: true },
      outward: { type: 'number', default: 0 },
      inherit: { type: 'number', default: 0 },
      gravity: { type: 'triple', default: [0, 0, 0] },
      drag: { type: 'number', default: 0, min: 0, max: 1e4 },
      turbulence: { type: 'number', default: 0, min: 0 },
      look: { type: 'choice', choices: ['soft', 'disc', 'square', 'ring', 'star', 'puff'], default: 'soft' },
      size: { type: 'numbers', default: [0.2], min: 0, spreads: true },
      sizeVariation: { type: 'number', default: 0, min: 0, max: 1 },
      hueVariation: { type: 'number', default: 0, min: 0, max: 180 },
      opacity: { type: 'numbers', default: [1, 1, 0], min: 0, max: 1, spreads: true },
      rotation: { type: 'pair', default: 0, spreads: true },
      spin: { type: 'pair', default: 0, spreads: true },
      stretch: { type: 'number', default: 0, min: 0 },
      sheet: { type: 'pair', default: [1, 1], min: 1, max: 256 },
      lit: { type: 'flag', default: false },
      ...shared,
    },
    lists: {
      bursts: {
        name: 'burst',
        attributes: {
          time: { type: 'number', default: 0, min: 0 },
          count: { type: 'whole', min: 0, max: mostParticles },
          every: { type: 'number', default: null, min: 0.001 },
        },
      },
    },
  },
  trail: {
    repeats: true,
    attributes: {
      life: { type: 'number', default: 0.5, above: 0, max: 3600 },
      width: { type: 'numbers', default: [0.2, 0], min: 0, spreads: true },
      opacity: { type: 'numbers', default: [1, 0], min: 0, max: 1, spreads: true },
      softness: { type: 'number', default: 0.5, min: 0, max: 1 },
      span: { type: 'triple', default: null },
      ...shared,
    },
  },
} satisfies Elements;
