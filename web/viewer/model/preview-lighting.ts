import { type Light, type Scene, SceneNode, Texture } from 'fwgl';
import {
  defaultLight,
  hasLight,
  hasPbr,
  needsDefaultEnvironment,
  setAutoExposure,
  setDefaultEnvironment,
} from '../../shared/default-lighting.js';
import { autoExposure, meteredExposure } from '../../shared/exposure.js';
import { boundingSphere } from '../../shared/framing.js';
import { attributeOf, tagsFrom, withAttribute } from '../source/tags.js';

type Settings = Partial<Pick<Scene, 'environment' | 'toneMapping' | 'exposure' | 'environmentIntensity'>>;

/** Settings of the scene that the preview has replaced. */
interface Swap {
  authored: Settings;
  applied: Settings;
}

const environmentOf = ({ environment, toneMapping }: Scene): Settings => ({ environment, toneMapping });
const exposureOf = ({ exposure, environmentIntensity }: Scene): Settings => ({ exposure, environmentIntensity });
const namesIn = (settings: Settings) => Object.keys(settings) as (keyof Settings)[];

function isEdited(scene: Scene, swap: Swap | undefined): boolean {
  return swap !== undefined && namesIn(swap.applied).some((name) => scene[name] !== swap.applied[name]);
}

/** A snapshot of what the Light panel can edit, to detect an edit by. */
function stateOf({ position, ambientColor, diffuseColor, specularColor }: Light): string {
  return [position, ambientColor, diffuseColor, specularColor].map((each) => each.toArray()).join();
}

/**
 * Default lighting for a scene that has none: a light, and for PBR materials an environment map. A model's own lights
 * get an exposure that suits them. It is not in the scene's XML, and always matches what that XML would get if it were opened again.
 */
export class PreviewLighting {
  /** The default light's parent. */
  readonly root = new SceneNode();
  light: Light | undefined;
  readonly #scene: Scene;
  #environmentMap: Texture | undefined;
  #environmentSwap: Swap | undefined;
  #exposureSwap: Swap | undefined;
  /** Whether the file or the user has set the exposure, even if to 1. */
  #hasOwnExposure: boolean;
  /** Whether its own exposure is 1, where it would otherwise get another. */
  #declinesAutoExposure = false;
  #initialLightState = '';

  constructor(scene: Scene, hasOwnExposure: boolean) {
    this.#scene = scene;
    this.#hasOwnExposure = hasOwnExposure;
    this.#apply();
  }

  /** Removes the default lighting, and returns a function that puts it back. Settings that the user has edited stay. */
  suspend(): () => void {
    const scene = this.#scene;
    const [authored, applied] = (['authored', 'applied'] as const).map(
      (side): Settings => ({ ...this.#environmentSwap?.[side], ...this.#exposureSwap?.[side] }),
    );
    const untouched = namesIn(applied).filter((name) => scene[name] === applied[name]);
    const set = (values: Settings) => {
      for (const name of untouched) Object.assign(scene, { [name]: values[name] });
    };
    set(authored);
    scene.removeObject(this.root);
    return () => {
      set(applied);
      scene.addObject(this.root);
    };
  }

  /** The writer leaves out an exposure of 1, as the default, but a file without it would get the auto exposure. */
  withOwnExposure(xml: string): string {
    if (!this.#declinesAutoExposure) return xml;
    const [sceneTag] = tagsFrom(xml, 0, () => true, 1);
    return attributeOf(sceneTag, 'exposure') ? xml : withAttribute(xml, sceneTag, 'exposure', '1');
  }

  /** Has the next `refresh` make the default light part of the scene. */
  keep(): void {
    this.#initialLightState = '';
  }

  /**
   * Call after an edit, with the viewer's other nodes out of the scene. Default lighting becomes part of the scene if
   * the user has edited it, and so does an environment map or an exposure that the scene needs but would not get by
   * default.
   * @returns Whether the light became part of the scene.
   */
  refresh(): boolean {
    const [scene, light, environmentSwap, exposureSwap] = [
      this.#scene,
      this.light,
      this.#environmentSwap,
      this.#exposureSwap,
    ];
    const [current, currentExposure] = [environmentOf(scene), exposureOf(scene)];
    const isExposureEdited = isEdited(scene, exposureSwap);
    // The default environment map's intensity is set for the exposure, so the two are kept together.
    const isEnvironmentEdited = isEdited(scene, environmentSwap) || (isExposureEdited && environmentSwap !== undefined);
    const hasOwnEnvironment = current.environment !== null && current.environment !== this.#environmentMap;
    const keepsLight =
      light && (stateOf(light) !== this.#initialLightState || (isEnvironmentEdited && !hasOwnEnvironment));
    this.suspend();
    if (keepsLight) scene.addObject(light);
    else light?.dispose();
    if (isEnvironmentEdited || (environmentSwap && !needsDefaultEnvironment(scene) && hasPbr(scene)))
      Object.assign(scene, current);
    if (isExposureEdited || (exposureSwap && autoExposure(scene) === 1 && meteredExposure(scene) !== 1))
      Object.assign(scene, currentExposure);
    this.#hasOwnExposure ||= isExposureEdited;
    this.#apply();
    return keepsLight === true;
  }

  #apply(): void {
    const scene = this.#scene;
    const metered = autoExposure(scene);
    const exposure = this.#hasOwnExposure ? 1 : metered;
    this.#declinesAutoExposure = exposure !== metered;
    this.#environmentSwap = this.#exposureSwap = undefined;
    if (needsDefaultEnvironment(scene)) {
      const authored = environmentOf(scene);
      this.#environmentMap ??= new Texture('studio');
      setDefaultEnvironment(scene, this.#environmentMap);
      this.#environmentSwap = { authored, applied: environmentOf(scene) };
    }
    if (exposure !== 1) {
      const authored = exposureOf(scene);
      setAutoExposure(scene, exposure, !!this.#environmentSwap);
      this.#exposureSwap = { authored, applied: exposureOf(scene) };
    }
    this.light = hasLight(scene)
      ? undefined
      : defaultLight(scene, boundingSphere(scene.bounds()), !!this.#environmentSwap);
    if (this.light) this.#initialLightState = stateOf(this.root.addObject(this.light));
    scene.addObject(this.root);
  }
}
