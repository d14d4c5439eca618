// BCP 47 language tags, through Intl. A code that Intl cannot parse still matches itself.

const rightToLeft = /^(Adlm|Arab|Hebr|Mand|Nkoo|Rohg|Samr|Syrc|Thaa|Yezi)$/;

/** In the order of engine/locale/check.hpp. */
export const pluralForms = ['zero', 'one', 'two', 'few', 'many', 'other'] as const;

function localeOf(code: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(code.replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

/** The canonical tag: `en` for `eng`, and `pt-BR` for `pt_br`. */
export function tagOf(code: string): string {
  return localeOf(code)?.baseName ?? code.toLowerCase();
}

/** Ends with English, or Intl would fall back on the machine's language for one that it lacks. */
export function localesOf(code: string): string[] {
  return localeOf(code) ? [tagOf(code), 'en'] : ['en'];
}

function scriptOf(code: string): string | undefined {
  return localeOf(code)?.maximize().script;
}

export function directionOf(code: string): 'ltr' | 'rtl' {
  return rightToLeft.test(scriptOf(code) ?? '') ? 'rtl' : 'ltr';
}

/** Its name in `language`, if Intl knows one. */
export function languageName(code: string, language = code): string | undefined {
  try {
    return new Intl.DisplayNames(localesOf(language), { type: 'language', fallback: 'none' }).of(tagOf(code));
  } catch {
    return undefined;
  }
}

/** The available codes that are this one or a prefix of it, most specific first: `pt-BR`, then `pt`. */
export function lookupChain(code: string, available: readonly string[]): string[] {
  const tag = `${tagOf(code)}-`;
  return available
    .filter((each) => tag.startsWith(`${tagOf(each)}-`))
    .sort((a, b) => Number(b === code) - Number(a === code) || tagOf(b).length - tagOf(a).length);
}

/** The best match in `available` for the preferences `wanted`. The same script counts for more than the region. */
export function nearestLanguage(wanted: readonly string[], available: readonly string[]): string | undefined {
  const baseOf = (code: string) => tagOf(code).split('-')[0];
  for (const code of wanted) {
    const related = [...lookupChain(code, available), ...available.filter((each) => baseOf(each) === baseOf(code))];
    if (related.length > 0) return related.find((each) => scriptOf(each) === scriptOf(code)) ?? related[0];
  }
  return undefined;
}

/** The CLDR plural categories that small integers take. French has one more, for millions. */
export function pluralFormsOf(code: string): Set<string> {
  const rules = new Intl.PluralRules(localesOf(code));
  return new Set(['other', ...Array.from({ length: 200 }, (_, count) => rules.select(count))]);
}
