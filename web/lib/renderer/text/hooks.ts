// All that a page without labels has of them.

export const labelHooks: {
  /** Lays out the labels whose text or font has changed. */
  typeset?: () => void;
  /** Called outside any draw, when a web font has arrived. */
  onFontLoad?: () => void;
} = {};
