import { GraphicObject, Light, Model, type Scene, Texture } from 'fwgl';
import { descendantsOf } from './descendants.js';
import { lightFor, type Sphere } from './framing.js';

export function hasPbr(scene: Scene): boolean {
  return [...descendantsOf(scene)].some((node) => node instanceof GraphicObject && node.material?.model === 'pbr');
}

export function isBareModel({ objects }: Scene): boolean {
  return objects.length === 1 && objects[0] instanceof Model;
}

/**
 * Makes a scene look good though it brings no light: it gets a lamp, and for PBR materials a photographer's studio around it.
 * @param studio - The studio's panorama.
 * @returns The lamp, if one was lent.
 */
export function lendLighting(scene: Scene, extent: Sphere, studio: URL | Blob): Light | undefined {
  const hasLight = [...descendantsOf(scene)].some((node) => node instanceof Light);
  // A model's file cannot ask for an environment, and its own lamps, if it has any, are meant to be seen in one.
  const needsStudio = hasPbr(scene) && !scene.environment && (!hasLight || isBareModel(scene));
  if (needsStudio) {
    scene.environment = new Texture(studio);
    if (scene.toneMapping === 'none') scene.toneMapping = 'neutral';
  }
  if (hasLight) return undefined;
  const lamp = scene.addLight(lightFor(extent));
  if (scene.environment) Object.assign(lamp, { ambientColor: 'black', intensity: needsStudio ? 0.4 : 0 });
  return lamp;
}
