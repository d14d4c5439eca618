// <translations> and <translate>: the labels of a scene, in the player's language.
import { FwglError, type Label, type Scene } from 'fwgl';
import { wrongValue } from '../errors.js';
import { Component, define, type Simulation, type System, startEngine } from '../systems/index.js';
import { isRecord } from '../values/checks.js';
import { loadTranslations } from './files.js';
import type { TextValues } from './page.js';
import { elements, type TranslateOwnOptions, type TranslationsOwnOptions } from './schema.generated.js';
import { isLabel } from './text-bindings.js';
import { Translator } from './translator.js';

/** One scene's translator, and the labels that follow it. */
class LabelSystem implements System {
  readonly phase = 'effects';
  readonly components = new Set<Translate>();
  translator: Translator | null = null;
  #stop: (() => void) | undefined;

  use(translator: Translator | null): void {
    const refresh = () => {
      for (const component of this.components) component._translate(translator);
    };
    this.translator = translator;
    this.#stop?.();
    this.#stop = translator?.on('change', refresh);
    refresh();
  }
}

/**
 * A scene's translation file, from which its {@link Translate} labels take their text.
 * @public
 */
export class Translations extends Component {
  #translator: Translator | null = null;
  /** The load whose result is still wanted. */
  #load: object | null = null;

  /** Replaces the scene's existing component of this kind. */
  constructor(scene: Scene, options?: TranslationsOwnOptions) {
    super(scene, options);
  }

  /** Null until `scene.ready()`. Set it to share a translator that the page already has. */
  get translator(): Translator | null {
    return this.#translator;
  }

  set translator(translator: Translator | null) {
    if (translator !== null && !(translator instanceof Translator))
      throw wrongValue('translator', 'a Translator, as loadTranslations gives, or null', translator);
    const simulation = this._current();
    this.#load = null;
    this.#translator = translator;
    simulation?.system(LabelSystem).use(translator);
  }

  /** @internal */
  override _checkFile(_bytes: Uint8Array, url: URL): Promise<Translator> {
    return loadTranslations(url, { onWarning: () => {} });
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.waitFor(startEngine());
    if (this.src === null) return;
    const load = {};
    this.#load = load;
    const onWarning = (warning: FwglError) => simulation.warn(warning);
    const controller = new AbortController();
    const loading = loadTranslations(this._locate(this.src), { onWarning, signal: controller.signal }).then(
      (translator) => {
        if (this.#load !== load || this.disposed) return;
        if (this.language) translator.language = this.language;
        this.translator = translator;
      },
    );
    simulation.waitFor(loading, this, () => controller.abort());
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    this.#load = this.#translator = null;
    simulation.system(LabelSystem).use(null);
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (name !== 'language') return false;
    if (this.#translator) this.#translator.language = this.language || (globalThis.navigator?.language ?? 'und');
    return true;
  }
}

/**
 * Localises a label: shows the text of a key from its scene's {@link Translations}.
 * @public
 */
export class Translate extends Component {
  #values: TextValues = {};
  #translator: Translator | null = null;
  /** The label's authored text, and the translation that replaces it. */
  #texts: { authored: string; translated: string } | null = null;

  /** Replaces the label's existing component of this kind. */
  constructor(label: Label, options?: TranslateOwnOptions) {
    if (!isLabel(label)) throw wrongValue('What a translate is put on', 'a Label', label);
    super(label, options);
  }

  /** The values of the text's placeholders. They are not saved. */
  get values(): TextValues {
    return this.#values;
  }

  set values(values: TextValues) {
    if (!isRecord(values)) throw wrongValue('values', 'an object such as { name: "Ana" }', values);
    this._current();
    this.#values = Object.freeze({ ...values });
    this._changed();
  }

  /** @internal */
  _translate(translator: Translator | null): void {
    const label = this.node as Label;
    this.#translator = translator;
    if (label.disposed) return;
    // If the label does not show the last translation, the program has set its text since.
    const authored = label.text === this.#texts?.translated ? this.#texts.authored : label.text;
    const values = this.count === null ? this.#values : { ...this.#values, count: this.count };
    const translated = translator?.t(this.key || authored, values) ?? authored;
    this.#texts = { authored, translated };
    if (label.text !== translated) label.text = translated;
  }

  /** @internal */
  override _asAuthored(): () => void {
    const translator = this.#translator;
    this._translate(null);
    return () => this._translate(translator);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const labels = simulation.system(LabelSystem);
    if (!Translations.of(simulation.scene)) {
      const message = 'Its scene has no <translations src="strings.xml"/> to take the text from.';
      simulation.warn(new FwglError('INVALID_SCENE', message), this);
    }
    labels.components.add(this);
    this._translate(labels.translator);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(LabelSystem).components.delete(this);
    this._translate(null);
  }

  /** @internal */
  override _changed(): boolean {
    this._translate(this.#translator);
    return true;
  }
}

define(Translations, 'translations', elements.translations);
define(Translate, 'translate', elements.translate);
