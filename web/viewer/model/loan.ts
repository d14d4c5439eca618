import type { Light, Scene } from 'fwgl';
import type { Sphere } from '../../shared/framing.js';
import { lendLighting } from '../../shared/lent-lighting.js';

const settings = ['environment', 'toneMapping'] as const;

/** The lamp and the studio that a scene with no light is shown in, and that its file must not get. */
export class Loan {
  readonly lamp: Light | undefined;
  readonly #scene: Scene;
  readonly #lent: { name: (typeof settings)[number]; authored: unknown; lent: unknown }[];

  constructor(scene: Scene, extent: Sphere) {
    this.#scene = scene;
    const authored = settings.map((name) => scene[name]);
    this.lamp = lendLighting(scene, extent, new URL('scenes/skies/studio.hdr', document.baseURI));
    this.#lent = settings
      .map((name, i) => ({ name, authored: authored[i], lent: scene[name] }))
      .filter((setting) => setting.authored !== setting.lent);
  }

  /** Returns what lends it all again. A setting that has been edited since is the author's. */
  takeBack(): () => void {
    const scene = this.#scene;
    const untouched = this.#lent.filter(({ name, lent }) => scene[name] === lent);
    for (const { name, authored } of untouched) Object.assign(scene, { [name]: authored });
    if (this.lamp) scene.removeObject(this.lamp);
    return () => {
      for (const { name, lent } of untouched) Object.assign(scene, { [name]: lent });
      if (this.lamp) scene.addLight(this.lamp);
    };
  }
}
