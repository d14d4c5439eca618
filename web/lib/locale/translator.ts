import { FwglError, type Label } from 'fwgl';
import { wrongValue } from '../errors.js';
import { checkFunction, isRecord } from '../values/checks.js';
import { directionOf, languageName, localesOf, lookupChain, nearestLanguage } from './languages.js';
import { bindPage, bindSelect, type TextValues } from './page.js';
import { checkOptions, checkShape, quoted, type TranslationTable, textOf, type Warn, warnOnConsole } from './table.js';
import { TextBindings } from './text-bindings.js';

/**
 * Options for a {@link Translator}.
 * @public
 */
export interface TranslatorOptions {
  /** A language code, or several in order of preference: the browser's by default. */
  language?: string | readonly string[];
  /** The fallback language for missing texts: the table's first by default. */
  defaultLanguage?: string;
  /** A `localStorage` key under which the chosen language is kept. At the next visit it overrides `language`. */
  remember?: string;
  /** Receives warnings instead of the console. */
  onWarning?: (warning: FwglError) => void;
}

export const translatorOptions = ['language', 'defaultLanguage', 'remember', 'onWarning'];

/** One language of the table. Its Intl objects are slow to make, so they are made lazily. */
interface Language {
  code: string;
  texts: Map<string, string>;
  plurals?: Intl.PluralRules;
  numbers?: Intl.NumberFormat;
}

/** Must match the placeholder syntax in engine/locale/check.cpp. */
const placeholder = /\{(\{[\w\x80-\uffff]+\})\}|\{([\w\x80-\uffff]+)\}/g;
/** A program that makes up keys as it goes must not fill the memory with warnings. */
const maxWarnings = 1000;

/** A browser may refuse its storage, and then the choice lasts for one visit. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

function checkCode(name: string, code: unknown): void {
  if (typeof code !== 'string' || code === '') throw wrongValue(name, "a code such as 'en' or 'pt-BR'", code);
}

function pluralText(language: Language, key: string, count: number): string | undefined {
  const { texts } = language;
  language.plurals ??= new Intl.PluralRules(localesOf(language.code));
  const zero = count === 0 ? texts.get(`${key}.zero`) : undefined;
  return zero ?? texts.get(`${key}.${language.plurals.select(count)}`) ?? texts.get(`${key}.other`);
}

/**
 * Looks up translated texts in the current language, and updates the page and labels when that changes.
 * @public
 */
export class Translator {
  /** The language codes, as the table spells them. */
  readonly languages: readonly string[];
  readonly #all: Map<string, Language>;
  readonly #keys = new Set<string>();
  readonly #default: string;
  readonly #remember?: string;
  readonly #onWarning: Warn;
  readonly #warnings = new Map<string, FwglError>();
  readonly #listeners = new Set<(language: string) => void>();
  readonly #bindings = new TextBindings();
  /** The language in use, and then those that it falls back on. */
  #fallbacks: Language[];

  /** It copies what it needs of the table. `loadTranslations` makes one from a file. */
  constructor(table: TranslationTable, options: TranslatorOptions = {}) {
    checkShape(table);
    checkOptions(options, translatorOptions);
    const { language, defaultLanguage = table.languages[0], remember, onWarning = warnOnConsole } = options;
    const wanted = [language ?? globalThis.navigator?.languages ?? []].flat();
    if (language !== undefined) for (const code of wanted) checkCode('language', code);
    checkCode('defaultLanguage', defaultLanguage);
    if (remember !== undefined && typeof remember !== 'string')
      throw wrongValue('remember', "a name such as 'my-game-language'", remember);
    this.languages = Object.freeze([...table.languages]);
    const fallback = nearestLanguage([defaultLanguage], this.languages);
    if (!fallback) throw wrongValue('defaultLanguage', `one of ${this.languages.join(', ')}`, defaultLanguage);
    this.#default = fallback;
    this.#remember = remember;
    this.#onWarning = onWarning;
    this.#all = new Map(this.languages.map((code) => [code, { code, texts: new Map() }]));
    for (const entry of table.entries) {
      if (this.#keys.has(entry.key))
        this._warn(
          new FwglError('INVALID_ARGUMENT', `The key ${quoted(entry.key)} is there twice. The first is used.`),
        );
      this.#keys.add(entry.key);
      for (const { code, texts } of this.#all.values()) {
        const text = textOf(entry, code);
        if (text && !texts.has(entry.key)) texts.set(entry.key, text);
      }
    }
    const kept = remember && withStorage((storage) => storage.getItem(remember));
    this.#fallbacks = this.#fallbacksFor(kept ? [kept, ...wanted] : wanted);
  }

  /** The current language, as the table spells it. Setting it picks the best match, or else the default language. */
  get language(): string {
    return this.#fallbacks[0].code;
  }

  set language(code: string) {
    checkCode('language', code);
    const [before, name] = [this.language, this.#remember];
    this.#fallbacks = this.#fallbacksFor([code]);
    if (name) withStorage((storage) => storage.setItem(name, this.language));
    if (this.language === before) return;
    this.#bindings.refresh();
    for (const listener of [...this.#listeners]) listener(this.language);
  }

  /** The text direction of the current language. */
  get direction(): 'ltr' | 'rtl' {
    return directionOf(this.language);
  }

  /** Unknown keys, placeholders that had no value, and duplicate keys, each once. */
  get warnings(): FwglError[] {
    return [...this.#warnings.values()];
  }

  /** Translates a key, or returns the key if it has no text. It can be destructured: `const { t } = strings`. */
  readonly t = (key: string, values?: TextValues): string => {
    if (typeof key !== 'string') throw wrongValue('The key', 'a string', key);
    if (values !== undefined && !isRecord(values))
      throw wrongValue('The values', 'an object such as { count: 3 }', values);
    const count = values?.count;
    for (const language of this.#fallbacks) {
      const plural = typeof count === 'number' ? pluralText(language, key, count) : undefined;
      const text = plural ?? language.texts.get(key);
      if (text !== undefined) return this.#interpolate(text, key, language, values);
    }
    this.#warnOnce(key, () => {
      const needsCount = typeof count !== 'number' && this.#keys.has(`${key}.other`);
      const hint = needsCount ? 'It has plural forms, so give it a number: { count: 3 }.' : 'The key is shown instead.';
      return new FwglError('UNKNOWN_NAME', `There is no text for the key ${quoted(key)}. ${hint}`);
    });
    return this.#interpolate(key, key, this.#fallbacks[0], values);
  };

  /** Whether the table has this key, or plural forms of it. */
  has(key: string): boolean {
    return this.#keys.has(key) || this.#keys.has(`${key}.other`);
  }

  /** A language's name in that language, for a menu: `Português`. It is the code if the browser knows no name. */
  nameOf(code: string): string {
    checkCode('The language', code);
    return languageName(code)?.replace(/^./u, (first) => first.toLocaleUpperCase(localesOf(code))) ?? code;
  }

  /** Calls `listener` after each change of language. Returns a function that removes it. */
  on(event: 'change', listener: (language: string) => void): () => void {
    if (event !== 'change') throw wrongValue('The event', "'change'", event);
    checkFunction('The listener', listener);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Binds the text of an element or a Label to a key, and keeps it up to date. A null key unbinds it. */
  show(target: Element | Label, key: string | null, values?: TextValues): void {
    this.#bindings.set(target, key === null ? null : () => this.t(key, values));
  }

  /**
   * Translates the elements that have `data-t`, `data-t-title` and the like, and sets `lang` and `dir`. It keeps doing
   * so as the language changes and elements are added. Returns a function that stops that.
   */
  translatePage(root: Document | Element | ShadowRoot = globalThis.document): () => void {
    return bindPage(this, root);
  }

  /** Turns a `<select>` into a language menu. Returns a function that unbinds it. */
  bindSelect(select: HTMLSelectElement): () => void {
    return bindSelect(this, select);
  }

  /** @internal */
  _warn(warning: FwglError): void {
    this.#warnOnce(`\0${warning.message}`, () => warning);
  }

  #warnOnce(name: string, make: () => FwglError): void {
    if (this.#warnings.has(name) || this.#warnings.size >= maxWarnings) return;
    const warning = make();
    this.#warnings.set(name, warning);
    this.#onWarning(warning);
  }

  #fallbacksFor(wanted: string[]): Language[] {
    const nearest = nearestLanguage(wanted, this.languages) ?? this.#default;
    const codes = new Set([nearest, this.#default].flatMap((code) => lookupChain(code, this.languages)));
    return Array.from(codes, (code) => this.#all.get(code) as Language);
  }

  #interpolate(text: string, key: string, language: Language, values?: TextValues): string {
    if (!text.includes('{')) return text;
    return text.replace(placeholder, (whole, escaped: string | undefined, name: string) => {
      if (escaped) return escaped;
      const value = values && Object.hasOwn(values, name) ? values[name] : undefined;
      if (typeof value === 'number') {
        language.numbers ??= new Intl.NumberFormat(localesOf(language.code));
        // Adding 0 takes the sign off a negative zero.
        return language.numbers.format(value + 0);
      }
      if (value !== undefined) return String(value);
      const message = `The text of ${quoted(key)} has ${whole}, but was given no value for it.`;
      this.#warnOnce(`${key}\0${name}`, () => new FwglError('INVALID_ARGUMENT', message));
      return whole;
    });
  }
}
