import { GraphicObject, Light, Model, type Scene, Texture } from 'fwgl';
import { descendantsOf } from './descendants.js';
import { lightFor, type Sphere } from './framing.js';

export function hasPbr(scene: Scene): boolean {
  return [...descendantsOf(scene)].some((node) => node instanceof GraphicObject && node.material?.model === 'pbr');
}

export function isBareModel({ objects }: Scene): boolean {
  return objects.length === 1 && objects[0] instanceof Model;
}

export function hasLight(scene: Scene): boolean {
  for (const node of descendantsOf(scene)) if (node instanceof Light) return true;
  return false;
}

export function needsStudio(scene: Scene): boolean {
  // A model's file cannot ask for an environment, and its own lamps, if it has any, are meant to be seen in one.
  return !scene.environment && (isBareModel(scene) || !hasLight(scene)) && hasPbr(scene);
}

export function useStudio(scene: Scene, panorama: Texture): void {
  scene.environment = panorama;
  if (scene.toneMapping === 'none') scene.toneMapping = 'neutral';
}

/** It is dim in the studio, and off in a scene's own environment. */
export function defaultLamp(scene: Scene, extent: Sphere, isInStudio: boolean): Light {
  const lamp = lightFor(extent);
  return scene.environment ? Object.assign(lamp, { ambientColor: 'black', intensity: isInStudio ? 0.4 : 0 }) : lamp;
}

/**
 * Makes a scene look good though it brings no light: it gets a lamp, and for PBR materials a photographer's studio around it.
 * @param studio - The studio's panorama.
 */
export function lendLighting(scene: Scene, extent: Sphere, studio: URL | Blob): void {
  const isInStudio = needsStudio(scene);
  if (isInStudio) useStudio(scene, new Texture(studio));
  if (!hasLight(scene)) scene.addLight(defaultLamp(scene, extent, isInStudio));
}
