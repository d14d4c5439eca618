// What language codes mean, by way of Intl. A code that Intl cannot read still matches itself.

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

/** `en` for `eng`, and `pt-BR` for `pt_br`. */
export function tagOf(code: string): string {
  return localeOf(code)?.baseName ?? code.toLowerCase();
}

/** For Intl's formats, which would otherwise take the machine's language for one that they lack. */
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

/** Those that are the code itself or a wider form of it, narrowest first: `pt-BR`, then `pt`. */
export function lookupChain(code: string, available: readonly string[]): string[] {
  const tag = `${tagOf(code)}-`;
  return available
    .filter((each) => tag.startsWith(`${tagOf(each)}-`))
    .sort((a, b) => Number(b === code) - Number(a === code) || tagOf(b).length - tagOf(a).length);
}

/** The best of `available` for someone who reads `wanted`. The same script counts for more than the same region. */
export function nearestLanguage(wanted: readonly string[], available: readonly string[]): string | undefined {
  const baseOf = (code: string) => tagOf(code).split('-')[0];
  for (const code of wanted) {
    const related = [...lookupChain(code, available), ...available.filter((each) => baseOf(each) === baseOf(code))];
    if (related.length > 0) return related.find((each) => scriptOf(each) === scriptOf(code)) ?? related[0];
  }
  return undefined;
}

/** The forms that whole numbers of an everyday size take. French has one more, for millions. */
export function pluralFormsOf(code: string): Set<string> {
  const rules = new Intl.PluralRules(localesOf(code));
  return new Set(['other', ...Array.from({ length: 200 }, (_, count) => rules.select(count))]);
}
