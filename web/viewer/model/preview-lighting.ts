import { type Light, type Scene, SceneNode, Texture } from 'fwgl';
import { defaultLamp, hasLight, hasPbr, needsStudio, useStudio } from '../../shared/default-lighting.js';
import { sphereAround } from '../../shared/framing.js';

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
export class Loan {
  /** The lamp's parent. */
  readonly holder = new SceneNode();
  lamp: Light | undefined;
  readonly #scene: Scene;
  readonly #studioUrl: URL;
  #panorama: Texture | undefined;
  #studio: { authored: Settings; lent: Settings } | undefined;
  #lampAsLent = '';

  constructor(scene: Scene, studioUrl: URL) {
    this.#scene = scene;
    this.#studioUrl = studioUrl;
    this.#lend();
  }

  /** Returns what lends it all again. A setting that has been edited since is the author's. */
  takeBack(): () => void {
    const [scene, studio] = [this.#scene, this.#studio];
    const untouched = names.filter((name) => scene[name] === studio?.lent[name]);
    const set = (values?: Settings) => {
      for (const name of untouched) Object.assign(scene, { [name]: values?.[name] });
    };
    set(studio?.authored);
    scene.removeObject(this.holder);
    return () => {
      set(studio?.lent);
      scene.addObject(this.holder);
    };
  }

  /** The next renewal makes the lamp the scene's own. */
  keep(): void {
    this.#lampAsLent = '';
  }

  /**
   * To follow an edit, with nothing else of the viewer's in the scene. Lighting that was edited, and a studio that the
   * scene would no longer be lent, become its own.
   * @returns Whether the lamp did.
   */
  renew(): boolean {
    const [scene, lamp, studio] = [this.#scene, this.lamp, this.#studio];
    const seen = settingsOf(scene);
    const isStudioEdited = studio !== undefined && names.some((name) => seen[name] !== studio.lent[name]);
    const hasOwnEnvironment = seen.environment !== null && seen.environment !== this.#panorama;
    const keepsLamp = lamp && (stateOf(lamp) !== this.#lampAsLent || (isStudioEdited && !hasOwnEnvironment));
    this.takeBack();
    if (keepsLamp) scene.addObject(lamp);
    else lamp?.dispose();
    if (isStudioEdited || (studio && !needsStudio(scene) && hasPbr(scene))) Object.assign(scene, seen);
    this.#lend();
    return keepsLamp === true;
  }

  #lend(): void {
    const scene = this.#scene;
    this.#studio = undefined;
    if (needsStudio(scene)) {
      const authored = settingsOf(scene);
      this.#panorama ??= new Texture(this.#studioUrl);
      useStudio(scene, this.#panorama);
      this.#studio = { authored, lent: settingsOf(scene) };
    }
    this.lamp = hasLight(scene) ? undefined : defaultLamp(scene, sphereAround(scene.bounds()), !!this.#studio);
    if (this.lamp) this.#lampAsLent = stateOf(this.holder.addObject(this.lamp));
    scene.addObject(this.holder);
  }
}
