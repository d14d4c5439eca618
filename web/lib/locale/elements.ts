import type { Elements } from '../systems/elements.js';

export const elements = {
  translations: {
    on: 'scene',
    attributes: {
      src: { type: 'address', default: null },
      language: { type: 'text', default: '' },
    },
  },
  translate: {
    attributes: {
      key: { type: 'text', default: '' },
      count: { type: 'number', default: null },
    },
  },
} satisfies Elements;
