import type { Attribute, Elements } from '../systems/index.js';
import { visionElement } from './vision/elements.js';

const name = { type: 'text' } as const satisfies Attribute;
const words = { type: 'words', default: '' } as const satisfies Attribute;
const amount = { type: 'number', default: 0, min: 0 } as const satisfies Attribute;
const control = { name, bind: words };

export const elements = {
  world: {
    on: 'scene',
    attributes: {
      step: { type: 'number', default: 1 / 60, min: 0.001, max: 1 },
      timeScale: { type: 'number', default: 1, min: 0 },
      seed: { type: 'whole', default: 1 },
    },
  },
  behaviour: {
    on: 'either',
    repeats: true,
    attributes: {
      name,
      parameters: { type: 'text', reference: true, default: '' },
      enabled: { type: 'flag', default: true },
      smooth: { type: 'flag', default: true },
    },
  },
  input: {
    on: 'either',
    attributes: {
      gamepad: { type: 'whole', default: null, min: 0 },
      deadZone: { type: 'number', default: 0.2, min: 0, max: 0.9 },
    },
    lists: {
      buttons: { name: 'button', attributes: control },
      axes: { name: 'axis', attributes: control },
      sticks: { name: 'stick', attributes: control },
    },
  },
  actions: {
    on: 'either',
    attributes: { maxEnergy: { ...amount, default: 100 }, recovery: amount },
    lists: {
      actions: {
        name: 'action',
        attributes: {
          name,
          duration: amount,
          windup: amount,
          held: { type: 'flag', default: false },
          cooldown: amount,
          cost: amount,
          drain: amount,
          requires: words,
          uses: { type: 'words', default: 'body' },
          interruptible: { type: 'flag', default: false },
          sequence: words,
          together: words,
        },
      },
    },
  },
  machine: {
    on: 'either',
    repeats: true,
    attributes: { name: { type: 'text', default: '' }, initial: { type: 'text', default: '' } },
    lists: {
      states: { name: 'state', attributes: { name } },
      transitions: {
        name: 'transition',
        attributes: { from: words, to: name, when: words, after: amount, on: { type: 'text', default: '' } },
      },
    },
  },
  sound: {
    on: 'either',
    repeats: true,
    attributes: {
      src: { type: 'address' },
      name: { type: 'text', default: '' },
      volume: { type: 'number', default: 1, min: 0 },
      pitch: { type: 'number', default: 1, above: 0, max: 64 },
      loop: { type: 'flag', default: false },
      autoplay: { type: 'flag', default: false },
      group: { type: 'text', default: 'effects' },
      positional: { type: 'flag', default: true },
      near: { type: 'number', default: 10, above: 0 },
      range: { type: 'number', default: null, above: 0 },
    },
  },
  vision: visionElement,
} satisfies Elements;
