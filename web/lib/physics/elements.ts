import type { Elements } from '../systems/elements.js';

const layers = {
  layer: { type: 'text', default: 'default' },
  ignores: { type: 'words', default: [] },
} as const;

export const elements = {
  physics: {
    on: 'scene',
    attributes: {
      gravity: { type: 'triple', default: [0, -9.81, 0], min: -1e4, max: 1e4 },
      // With Jolt's own 2 cm, small things are seen to sink into the floor.
      overlap: { type: 'number', default: 0.005, min: 0, max: 1 },
      debug: { type: 'flag', default: false },
    },
  },
  body: {
    attributes: {
      type: { type: 'choice', default: 'auto', choices: ['auto', 'dynamic', 'static', 'kinematic'] },
      shape: {
        type: 'choice',
        default: 'auto',
        choices: ['auto', 'box', 'sphere', 'capsule', 'cylinder', 'hull', 'mesh'],
      },
      size: { type: 'triple', default: null, above: 0, spreads: true },
      offset: { type: 'triple', default: null },
      mass: { type: 'number', default: 1, min: 1e-6, max: 1e12 },
      friction: { type: 'number', default: 0.5, min: 0, max: 100 },
      bounce: { type: 'number', default: 0, min: 0, max: 1 },
      damping: { type: 'number', default: 0, min: 0 },
      angularDamping: { type: 'number', default: 0.05, min: 0 },
      gravityScale: { type: 'number', default: 1, min: -1e3, max: 1e3 },
      lock: { type: 'words', default: [], choices: ['x', 'y', 'z', 'rx', 'ry', 'rz'] },
      startVelocity: { type: 'triple', default: [0, 0, 0], min: -500, max: 500 },
      startSpin: { type: 'triple', default: [0, 0, 0], min: -2700, max: 2700 },
      continuous: { type: 'flag', default: true },
      trigger: { type: 'flag', default: false },
      ...layers,
      buoyancy: { type: 'number', default: 2, min: 0, max: 100 },
    },
  },
  character: {
    attributes: {
      radius: { type: 'number', default: null, above: 0 },
      height: { type: 'number', default: null, above: 0 },
      feet: { type: 'number', default: null },
      mass: { type: 'number', default: 70, min: 1e-6, max: 1e12 },
      strength: { type: 'number', default: 500, min: 0 },
      maxSlope: { type: 'number', default: 50, min: 1, max: 89 },
      stepHeight: { type: 'number', default: 0.3, min: 0, max: 1e3 },
      braking: { type: 'number', default: 12, min: 0 },
      gravityScale: { type: 'number', default: 1, min: 0, max: 1e3 },
      ...layers,
    },
  },
  hinge: {
    repeats: true,
    attributes: {
      to: { type: 'text', reference: true, default: '' },
      anchor: { type: 'triple', default: [0, 0, 0], min: -1e6, max: 1e6 },
      axis: { type: 'triple', default: [0, 1, 0] },
      min: { type: 'number', default: -180, min: -180, max: 0 },
      max: { type: 'number', default: 180, min: 0, max: 180 },
      friction: { type: 'number', default: 0, min: 0 },
      speed: { type: 'number', default: null, min: -2700, max: 2700 },
      torque: { type: 'number', default: 1000, min: 0 },
      collides: { type: 'flag', default: false },
    },
  },
  cloth: {
    attributes: {
      size: { type: 'pair', default: [2, 2], above: 0, spreads: true },
      segments: { type: 'pair', default: [16, 16], min: 1, max: 64, spreads: true },
      pin: {
        type: 'words',
        default: [],
        choices: ['top', 'bottom', 'left', 'right', 'top-left', 'top-right', 'bottom-left', 'bottom-right'],
      },
      color: { type: 'color', default: [1, 1, 1] },
      texture: { type: 'address', default: null },
      mass: { type: 'number', default: 1, min: 1e-4, max: 1e6 },
      friction: { type: 'number', default: 0.5, min: 0, max: 100 },
      stiffness: { type: 'number', default: 0, min: 0, max: 1 },
      thickness: { type: 'number', default: 0.03, min: 0, max: 10 },
      wind: { type: 'triple', default: [0, 0, 0], min: -100, max: 100 },
      ...layers,
    },
  },
} satisfies Elements;
