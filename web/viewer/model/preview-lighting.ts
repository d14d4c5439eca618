import { type Light, type Scene, SceneNode, Texture } from 'fwgl';
import {
  defaultLight,
  hasLight,
  hasPbr,
  needsDefaultEnvironment,
  setDefaultEnvironment,
} from '../../shared/default-lighting.js';
import { boundingSphere } from '../../shared/framing.js';

type Settings = Pick<Scene, 'environment' | 'toneMapping'>;

const names = ['environment', 'toneMapping'] as const;
const settingsOf = ({ environment, toneMapping }: Scene): Settings => ({ environment, toneMapping });

/** A snapshot of what the Light panel can edit, to detect an edit by. */
function stateOf({ position, ambientColor, diffuseColor, specularColor }: Light): string {
  return [position, ambientColor, diffuseColor, specularColor].map((each) => each.toArray()).join();
}

/**
 * Default lighting for a scene that has none: a light, and for PBR materials an environment map.
 * It is not in the scene's XML, and always matches what that XML would get if it were opened again.
 */
export class PreviewLighting {
  /** The default light's parent. */
  readonly root = new SceneNode();
  light: Light | undefined;
  readonly #scene: Scene;
  readonly #environmentUrl: URL;
  #environmentMap: Texture | undefined;
  #environmentSwap: { authored: Settings; applied: Settings } | undefined;
  #initialLightState = '';

  constructor(scene: Scene, environmentUrl: URL) {
    this.#scene = scene;
    this.#environmentUrl = environmentUrl;
    this.#apply();
  }

  /** Removes the default lighting, and returns a function that puts it back. Settings that the user has edited stay. */
  suspend(): () => void {
    const [scene, environmentSwap] = [this.#scene, this.#environmentSwap];
    const untouched = names.filter((name) => scene[name] === environmentSwap?.applied[name]);
    const set = (values?: Settings) => {
      for (const name of untouched) Object.assign(scene, { [name]: values?.[name] });
    };
    set(environmentSwap?.authored);
    scene.removeObject(this.root);
    return () => {
      set(environmentSwap?.applied);
      scene.addObject(this.root);
    };
  }

  /** Has the next `refresh` make the default light part of the scene. */
  keep(): void {
    this.#initialLightState = '';
  }

  /**
   * Call after an edit, with the viewer's other nodes out of the scene. Default lighting becomes part of the scene if
   * the user has edited it, and so does an environment map that the scene needs but would not get by default.
   * @returns Whether the light became part of the scene.
   */
  refresh(): boolean {
    const [scene, light, environmentSwap] = [this.#scene, this.light, this.#environmentSwap];
    const current = settingsOf(scene);
    const isEnvironmentEdited =
      environmentSwap !== undefined && names.some((name) => current[name] !== environmentSwap.applied[name]);
    const hasOwnEnvironment = current.environment !== null && current.environment !== this.#environmentMap;
    const keepsLight =
      light && (stateOf(light) !== this.#initialLightState || (isEnvironmentEdited && !hasOwnEnvironment));
    this.suspend();
    if (keepsLight) scene.addObject(light);
    else light?.dispose();
    if (isEnvironmentEdited || (environmentSwap && !needsDefaultEnvironment(scene) && hasPbr(scene)))
      Object.assign(scene, current);
    this.#apply();
    return keepsLight === true;
  }

  #apply(): void {
    const scene = this.#scene;
    this.#environmentSwap = undefined;
    if (needsDefaultEnvironment(scene)) {
      const authored = settingsOf(scene);
      this.#environmentMap ??= new Texture(this.#environmentUrl);
      setDefaultEnvironment(scene, this.#environmentMap);
      this.#environmentSwap = { authored, applied: settingsOf(scene) };
    }
    this.light = hasLight(scene)
      ? undefined
      : defaultLight(scene, boundingSphere(scene.bounds()), !!this.#environmentSwap);
    if (this.light) this.#initialLightState = stateOf(this.root.addObject(this.light));
    scene.addObject(this.root);
  }
}
