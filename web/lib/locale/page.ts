// Translates a page's `data-t` elements, and binds its language menu.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import { isRecord } from '../values/checks.js';
import { tagOf } from './languages.js';
import { quoted } from './table.js';

/**
 * The values of a text's placeholders. A number in `count` also chooses the plural form.
 * @public
 */
export type TextValues = Readonly<Record<string, unknown>>;

/** What a page uses of a Translator. */
interface PageTranslator {
  language: string;
  readonly languages: readonly string[];
  readonly direction: string;
  t(key: string, values?: TextValues): string;
  nameOf(code: string): string;
  on(event: 'change', listener: () => void): () => void;
  _warn(warning: FwglError): void;
}

/** Only attributes that hold display text: a translation must not be able to set a URL or an event handler. */
const attributes = ['title', 'aria-label', 'aria-description', 'placeholder', 'alt', 'label', 'content'];
const marks = ['data-t', ...attributes.map((name) => `data-t-${name}`)];
const marked = marks.map((mark) => `[${mark}]`).join();

export function isElement(value: unknown): value is Element {
  return (value as Node | null)?.nodeType === 1;
}

export function holdsCode(element: Element): boolean {
  return element.localName === 'script' || element.localName === 'style';
}

function valuesOf(element: Element, translator: PageTranslator): TextValues | undefined {
  const json = element.getAttribute('data-t-values');
  if (json === null) return undefined;
  try {
    const values: unknown = JSON.parse(json);
    if (isRecord(values)) return values;
  } catch {
    // Reported by the warning below.
  }
  const message = `data-t-values must be a JSON object such as {"count": 3}, not ${quoted(json)}.`;
  translator._warn(new FwglError('INVALID_ARGUMENT', message));
  return undefined;
}

function translate(element: Element, translator: PageTranslator): void {
  const values = valuesOf(element, translator);
  if (element.getAttribute('data-t') === '' && element.textContent?.trim())
    element.setAttribute('data-t', element.textContent.trim().replace(/\s+/g, ' '));
  const key = element.getAttribute('data-t');
  if (key && !holdsCode(element)) {
    const text = translator.t(key, values);
    if (element.textContent !== text) element.textContent = text;
  }
  for (const name of attributes) {
    const own = element.getAttribute(`data-t-${name}`);
    if (own && (name !== 'content' || element.matches('meta[name]:not([http-equiv])')))
      element.setAttribute(name, translator.t(own, values));
  }
}

export function bindPage(translator: PageTranslator, root: unknown): () => void {
  const top = (root as Document | undefined)?.documentElement ?? (root as Element | ShadowRoot | undefined);
  if (!top?.querySelectorAll) throw wrongValue('What translatePage works on', 'a document or an element', root);
  const translateAll = (from: Element | ShadowRoot) => {
    if (isElement(from) && from.matches(marked)) translate(from, translator);
    for (const element of from.querySelectorAll(marked)) translate(element, translator);
  };
  const refresh = () => {
    const outer = isElement(top) ? top : top.host;
    outer?.setAttribute('lang', tagOf(translator.language));
    outer?.setAttribute('dir', translator.direction);
    translateAll(top);
  };
  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      if (type === 'attributes') translate(target as Element, translator);
      for (const node of addedNodes) if (isElement(node)) translateAll(node);
    }
  });
  refresh();
  observer.observe(top, { subtree: true, childList: true, attributeFilter: [...marks, 'data-t-values'] });
  const stop = translator.on('change', refresh);
  return () => {
    observer.disconnect();
    stop();
  };
}

export function bindSelect(translator: PageTranslator, select: HTMLSelectElement): () => void {
  if (!isElement(select) || select.localName !== 'select')
    throw wrongValue('The argument', 'a <select> element', select);
  const options = translator.languages.map((code) =>
    Object.assign(new Option(translator.nameOf(code), code), { lang: tagOf(code) }),
  );
  select.replaceChildren(...options);
  const show = () => {
    select.value = translator.language;
  };
  const choose = () => {
    translator.language = select.value;
  };
  show();
  select.addEventListener('change', choose);
  const stop = translator.on('change', show);
  return () => {
    select.removeEventListener('change', choose);
    stop();
  };
}
