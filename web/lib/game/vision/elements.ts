import type { Element } from '../../systems/index.js';

export const visionElement = {
  attributes: {
    angle: { type: 'number', default: 90, above: 0, max: 360 },
    verticalAngle: { type: 'number', default: 180, above: 0, max: 180 },
    distance: { type: 'number', default: 10, above: 0, max: 1e6 },
    eye: { type: 'triple', default: [0, 0, 0] },
    targets: { type: 'words', reference: true, default: [] },
    aim: { type: 'choice', default: 'feet', choices: ['feet', 'middle', 'any'] },
    ignore: { type: 'words', reference: true, default: [] },
    enabled: { type: 'flag', default: true },
    show: { type: 'flag', default: false },
    color: { type: 'color', default: '#ffd84059' },
  },
} satisfies Element;
