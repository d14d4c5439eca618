import { type Light, type Scene, Texture } from 'fwgl';
import { addDefaultLighting, hasLight, tuneDefaultLight } from '../shared/default-lighting.js';
import { autoExposure, statesExposure } from '../shared/exposure.js';
import { boundingSphere } from '../shared/framing.js';
import type { Attributes, Name } from './attributes.js';
import type { OpenedScene } from './open-scene.js';

const numbers = [
  'exposure',
  'environmentIntensity',
  'environmentRotation',
  'contactShadow',
  'contactShadowSoftness',
  'bloom',
  'ambientOcclusion',
] as const;

type Setting = (typeof numbers)[number] | 'toneMapping' | 'background';

/** Lights a scene that needs it, and lets attributes replace its settings. Removing one brings the scene's own back. */
export class Appearance {
  readonly #scene: Scene;
  readonly #attributes: Attributes;
  readonly #isModelFile: boolean;
  readonly #defaultLight: Light | undefined;
  /** What automatic exposure has set, which the attributes multiply. */
  readonly #metered: Partial<Record<Setting, number>> = {};
  readonly #own = new Map<Setting, unknown>();
  readonly #ownMaps: Pick<Scene, 'environment' | 'sky'>;
  readonly #hasOwnEnvironment: boolean;
  #mapRequests = 0;

  constructor({ scene, isModelFile }: OpenedScene, attributes: Attributes) {
    this.#scene = scene;
    this.#attributes = attributes;
    this.#isModelFile = isModelFile;
    this.#hasOwnEnvironment = scene.environment !== null;
    const [metered, isLit] = [autoExposure(scene), hasLight(scene)];
    const exposure = metered === 1 || statesExposure(scene) ? 1 : metered;
    addDefaultLighting(scene, boundingSphere(scene.bounds()), exposure);
    if (!isLit) this.#defaultLight = scene.objects.at(-1) as Light;
    if (exposure !== 1) this.#metered = { exposure, environmentIntensity: scene.environmentIntensity };
    if (isModelFile) scene.background = null;
    this.#ownMaps = { environment: scene.environment, sky: scene.sky };
  }

  /** @returns A promise of true once new maps show, if the change needs any. */
  apply(changed: Set<Name>): Promise<boolean> | undefined {
    const attributes = this.#attributes;
    for (const name of numbers.filter((each) => changed.has(each))) {
      const value = attributes.number(name, name === 'environmentRotation' ? 'angle' : 'plain');
      this.#override(name, value && value * (this.#metered[name] ?? 1));
    }
    if (changed.has('toneMapping')) this.#override('toneMapping', attributes.text('toneMapping') || undefined);
    if (changed.has('background')) {
      const text = attributes.text('background');
      this.#override('background', /^(transparent|none)$/i.test(text) ? null : text || undefined);
    }
    return changed.has('environment') || changed.has('skybox') ? this.#loadMaps() : undefined;
  }

  #override(name: Setting, value: unknown): void {
    const scene = this.#scene;
    if (this.#own.has(name)) Reflect.set(scene, name, this.#own.get(name));
    this.#own.delete(name);
    if (value === undefined) return;
    // A colour is a live view, which the new value would change.
    this.#own.set(name, name === 'background' ? (scene.background?.toArray() ?? null) : Reflect.get(scene, name));
    this.#attributes.attempt(name, () => Reflect.set(scene, name, value));
  }

  /** The old maps stay until the new ones have loaded, and the scene's own take the place of one that fails. */
  async #loadMaps(): Promise<boolean> {
    const [scene, attributes, request] = [this.#scene, this.#attributes, ++this.#mapRequests];
    const load = async (name: 'environment' | 'skybox') => {
      const address = attributes.text(name);
      if (!address || address === 'none') return address ? null : undefined;
      const texture = attributes.attempt(name, () => new Texture(address));
      return texture?.ready().catch(({ message, code }) => {
        if (request === this.#mapRequests && !scene.disposed) attributes.warn(name, message, code);
        return undefined;
      });
    };
    const [named, sky] = await Promise.all([load('environment'), load('skybox')]);
    if (request !== this.#mapRequests || scene.disposed) return false;
    const environment = named === undefined && sky && !this.#hasOwnEnvironment ? sky : named;
    scene.environment = environment === undefined ? this.#ownMaps.environment : environment;
    scene.sky = sky === undefined ? this.#ownMaps.sky : sky;
    const isDefault = environment === undefined ? !this.#hasOwnEnvironment : environment?.source === 'studio';
    if (this.#defaultLight?.disposed === false) tuneDefaultLight(this.#defaultLight, scene, isDefault);
    // Without it, the bright parts of an HDR map would clip.
    if (environment && this.#isModelFile && scene.toneMapping === 'none' && !attributes.has('toneMapping'))
      scene.toneMapping = 'neutral';
    return true;
  }
}
