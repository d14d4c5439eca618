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

/** What the Light fields can change. */
function stateOf({ position, ambientColor, diffuseColor, specularColor }: Light): string {
  return [position, ambientColor, diffuseColor, specularColor].map((each) => each.toArray()).join();
}

/**
 * The default lighting that a scene with none of its own is shown in: a lamp, and for PBR materials a studio environment.
 * It is always what the scene's text would get if it were opened anew, and is not in that text.
 */
export class PreviewLighting {
  /** The lamp's parent. */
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

  /** Returns what lends it all again. A setting that has been edited since is the author's. */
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

  /** The next renewal makes the lamp the scene's own. */
  keep(): void {
    this.#initialLightState = '';
  }

  /**
   * To follow an edit, with nothing else of the viewer's in the scene. Lighting that was edited, and a studio that the
   * scene would no longer be lent, become its own.
   * @returns Whether the lamp did.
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
