// The viewer's translations, from strings.xml. A key is the English text, so the viewer works without that file.
import { signal } from '@preact/signals';
import { loadTranslations, type TextValues, Translator } from 'fwgl/locale';

let strings = new Translator({ languages: ['en'], entries: [] }, { onWarning: () => {} });

/** The current language's code. Whatever calls `t` subscribes to it, and so follows a switch. */
export const language = signal(strings.language);

export async function loadStrings(): Promise<void> {
  strings = await loadTranslations('strings.xml', { remember: 'fwgl-language' });
  const follow = () => {
    language.value = document.documentElement.lang = strings.language;
  };
  strings.on('change', follow);
  follow();
}

/** Returns a function that unbinds it. */
export function bindLanguages(select: HTMLSelectElement): () => void {
  return strings.bindSelect(select);
}

export function t(key: string, values?: TextValues): string {
  void language.value;
  return strings.t(key, values);
}

/** For text from outside the source, such as a lesson's. Text with no translation stays as it is. */
export function tIfKnown(text: string): string {
  void language.value;
  return strings.has(text) ? strings.t(text) : text;
}

/** The display name of an element or an attribute. In English, `castsShadow` is "Casts shadow". */
export function titleOf(name: string): string {
  const words = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).replace(/^ior$|i o r$/, 'IOR');
  return tIfKnown(words.replace(/^./, (first) => first.toUpperCase()));
}
