// The components of fwgl/locale.
import type { Module } from './notation.js';

export default {
  components: {
    translations: {
      on: 'scene',
      class: 'Translations',
      inlineOptions: 'type',
      attributes: {
        /** The file's URL, or null. */
        src: { type: 'address', default: null },
        /** The language code. If empty, the default, the browser's language is used. Setting it switches the language. */
        language: { type: 'text', default: '' },
      },
    },

    translate: {
      class: 'Translate',
      inlineOptions: 'type',
      attributes: {
        /** The translation key. If empty, the default, the label's own text is the key. */
        key: { type: 'text', default: '' },
        /** Chooses the plural form, and fills `{count}`: null by default. */
        count: { type: 'number', default: null },
      },
    },
  },
} satisfies Module;
