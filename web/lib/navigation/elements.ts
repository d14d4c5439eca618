import type { Elements } from '../systems/index.js';

export const elements = {
  navmesh: {
    on: 'scene',
    attributes: {
      radius: { type: 'number', default: 0.4, min: 0.001, max: 1e4 },
      height: { type: 'number', default: 1.8, min: 0.001, max: 1e5 },
      climb: { type: 'number', default: 0.4, min: 0, max: 1e5 },
      slope: { type: 'number', default: 45, above: 0, max: 80 },
      cellSize: { type: 'number', default: null, min: 0.0001, max: 1e4 },
      ignore: { type: 'words', reference: true, default: [] },
      src: { type: 'address', default: null },
      debug: { type: 'flag', default: false },
    },
  },
  agent: {
    attributes: {
      speed: { type: 'number', default: 3.5, min: 0, max: 1e5 },
      acceleration: { type: 'number', default: 20, above: 0, max: 1e7 },
      turnSpeed: { type: 'number', default: 540, min: 0 },
      radius: { type: 'number', default: null, min: 0.001, max: 1e4 },
      offset: { type: 'number', default: null },
      stopDistance: { type: 'number', default: 0, min: 0 },
      avoids: { type: 'flag', default: true },
      route: { type: 'numbers', default: [] },
      loop: { type: 'flag', default: false },
      wait: { type: 'number', default: 0, min: 0 },
    },
  },
  obstacle: {
    attributes: {
      size: { type: 'triple', default: null, above: 0, spreads: true },
      enabled: { type: 'flag', default: true },
    },
  },
} satisfies Elements;
