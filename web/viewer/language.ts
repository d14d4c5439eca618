// The viewer's words, from strings.xml. A key is the English text, so the viewer still works if that file is not there.
import { signal } from '@preact/signals';
import { loadTranslations, type TextValues, Translator } from 'fwgl/locale';

let strings = new Translator({ languages: ['en'], entries: [] }, { onWarning: () => {} });

/** The code of the one in use. Whatever calls `t` reads it, and so follows a switch. */
export const language = signal(strings.language);

export async function loadStrings(): Promise<void> {
  strings = await loadTranslations('strings.xml', { remember: 'fwgl-language' });
  const follow = () => {
    language.value = document.documentElement.lang = strings.language;
  };
  strings.on('change', follow);
  follow();
}

/** Gives a function that lets it go. */
export function bindLanguages(select: HTMLSelectElement): () => void {
  return strings.bindSelect(select);
}

export function t(key: string, values?: TextValues): string {
  void language.value;
  return strings.t(key, values);
}

/** For words that come from elsewhere, such as a lesson's. Those that have no translation stay as they are. */
export function tIfKnown(text: string): string {
  void language.value;
  return strings.has(text) ? strings.t(text) : text;
}

/** Of an element or an attribute. In English, `castsShadow` is "Casts shadow". */
export function titleOf(name: string): string {
  const words = name.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`);
  return tIfKnown(words.replace(/^./, (first) => first.toUpperCase()));
}
