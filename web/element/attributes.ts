// The element's attributes: their names, their reflection as properties, and reading their text.
import { FwglError } from 'fwgl';
import type { SceneElementProperties } from './types.js';

export type Name = keyof SceneElementProperties;
type Kind = 'text' | 'number' | 'flag' | 'flagOrNumber';

const kinds: Record<Name, Kind> = {
  src: 'text',
  alt: 'text',
  poster: 'text',
  loading: 'text',
  withCredentials: 'flag',
  controls: 'flag',
  autoRotate: 'flagOrNumber',
  autoRotateDelay: 'number',
  cameraOrbit: 'text',
  cameraTarget: 'text',
  minCameraOrbit: 'text',
  maxCameraOrbit: 'text',
  fieldOfView: 'number',
  damping: 'number',
  orbitSensitivity: 'number',
  zoomSensitivity: 'number',
  panSensitivity: 'number',
  disableZoom: 'flag',
  disablePan: 'flag',
  captureScroll: 'flag',
  interactionPrompt: 'text',
  environment: 'text',
  environmentIntensity: 'number',
  environmentRotation: 'number',
  skybox: 'text',
  background: 'text',
  exposure: 'number',
  toneMapping: 'text',
  contactShadow: 'number',
  contactShadowSoftness: 'number',
  bloom: 'number',
  ambientOcclusion: 'number',
  fixedResolution: 'flag',
  variant: 'text',
  orientation: 'text',
  animation: 'text',
  animationFade: 'number',
  paused: 'flag',
  continuous: 'flag',
};

export const names = Object.keys(kinds) as Name[];
export const attributeOf = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** <model-viewer>'s attributes that have other names here, and would otherwise do nothing in silence. */
export const foreignNames: Record<string, string> = {
  'camera-controls': 'controls',
  'environment-image': 'environment',
  'skybox-image': 'skybox',
  'shadow-intensity': 'contact-shadow',
  'shadow-softness': 'contact-shadow-softness',
  'variant-name': 'variant',
  'animation-name': 'animation',
  'rotation-per-second': 'auto-rotate',
  reveal: 'loading',
};

function fromAttribute(kind: Kind, text: string | null): string | number | boolean | null {
  if (kind === 'text') return text ?? '';
  const number = Number.parseFloat(text ?? '');
  if (kind !== 'flag' && !Number.isNaN(number)) return number;
  return kind === 'number' ? null : text !== null;
}

function toAttribute(kind: Kind, value: unknown): string | null {
  if (kind === 'flag' || (kind === 'flagOrNumber' && typeof value === 'boolean')) return value ? '' : null;
  return value === null || value === undefined ? null : String(value);
}

export function reflectAttributes(prototype: HTMLElement): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: HTMLElement) {
        return fromAttribute(kinds[name], this.getAttribute(attributeOf(name)));
      },
      set(this: HTMLElement, value: unknown) {
        const text = toAttribute(kinds[name], value);
        if (text === null) this.removeAttribute(attributeOf(name));
        else this.setAttribute(attributeOf(name), text);
      },
    });
  }
}

/** A number, a percentage of the automatic value, or undefined for `auto`. */
export type Quantity = { value: number; isShare: boolean } | undefined;
export type Dimension = 'angle' | 'length' | 'distance' | 'plain';

const lengths = { m: 1, cm: 0.01, mm: 0.001 };
const units: Record<Dimension, Record<string, number>> = {
  angle: { deg: 1, rad: 180 / Math.PI, turn: 360 },
  length: lengths,
  distance: { ...lengths, '%': 0.01 },
  plain: {},
};

/** One for each of `dimensions`. Those that the text leaves out at its end are `auto`. */
export function parseQuantities(text: string, dimensions: Dimension[], example: string): Quantity[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const refuse = () => new FwglError('INVALID_ARGUMENT', `It must be like "${example}".`);
  if (words.length > dimensions.length) throw refuse();
  return dimensions.map((dimension, i) => {
    const word = words[i]?.toLowerCase() ?? 'auto';
    if (word === 'auto') return undefined;
    const unit = Object.keys(units[dimension]).findLast((each) => word.endsWith(each)) ?? '';
    const digits = word.slice(0, word.length - unit.length);
    const value = Number(digits || Number.NaN) * (units[dimension][unit] ?? 1);
    if (!Number.isFinite(value) || (dimension === 'distance' && value < 0)) throw refuse();
    return { value, isShare: unit === '%' };
  });
}

/** What the parts of the element read their settings from. One that cannot be used is reported, and counts as absent. */
export class Attributes {
  readonly #host: HTMLElement;
  readonly #report: (warning: FwglError) => void;
  /** By attribute, with the text that caused it. */
  readonly #problems = new Map<string, { text: string | null; warning: FwglError }>();

  constructor(host: HTMLElement, report: (warning: FwglError) => void) {
    this.#host = host;
    this.#report = report;
  }

  /** Those whose attribute has not been changed since. */
  get warnings(): FwglError[] {
    return [...this.#problems].flatMap(([attribute, { text, warning }]) =>
      this.#host.getAttribute(attribute) === text ? [warning] : [],
    );
  }

  has(name: Name): boolean {
    return this.#host.hasAttribute(attributeOf(name));
  }

  text(name: Name): string {
    return this.#host.getAttribute(attributeOf(name))?.trim() ?? '';
  }

  quantities(name: Name, dimensions: Dimension[], example: string): Quantity[] {
    return this.attempt(name, () => parseQuantities(this.text(name), dimensions, example)) ?? [];
  }

  number(name: Name, dimension: Dimension = 'plain'): number | undefined {
    return this.quantities(name, [dimension], dimension === 'angle' ? '30' : '0.5')[0]?.value;
  }

  /** The first of `choices` is the default. */
  choice<Choice extends string>(name: Name, choices: Choice[]): Choice {
    const text = this.text(name).toLowerCase() as Choice;
    if (text && !choices.includes(text)) this.warn(attributeOf(name), `It must be one of ${choices.join(', ')}.`);
    return choices.includes(text) ? text : choices[0];
  }

  /** Does something with an attribute's value, and reports it if the engine refuses. */
  attempt<T>(name: Name, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      this.warn(attributeOf(name), error.message, error.code);
      return undefined;
    }
  }

  warn(attribute: string, problem: string, code: FwglError['code'] = 'INVALID_ARGUMENT'): void {
    const text = this.#host.getAttribute(attribute);
    const warning = new FwglError(code, `<fwgl-scene ${attribute}="${text?.slice(0, 200) ?? ''}">: ${problem}`);
    if (this.#problems.get(attribute)?.warning.message === warning.message) return;
    this.#problems.set(attribute, { text, warning });
    this.#report(warning);
  }

  /** For a new scene, which may have what the last one lacked. */
  forget(...forgotten: Name[]): void {
    for (const name of forgotten) this.#problems.delete(attributeOf(name));
  }
}
