import { GraphicObject, Light, Model, type Scene, Texture } from 'fwgl';
import { descendantsOf } from './descendants.js';
import { type BoundingSphere, lightFor } from './framing.js';

export function hasPbr(scene: Scene): boolean {
  return [...descendantsOf(scene)].some((node) => node instanceof GraphicObject && node.material?.model === 'pbr');
}

export function isLoneModel({ objects }: Scene): boolean {
  return objects.length === 1 && objects[0] instanceof Model;
}

export function hasLight(scene: Scene): boolean {
  for (const node of descendantsOf(scene)) if (node instanceof Light) return true;
  return false;
}

export function needsDefaultEnvironment(scene: Scene): boolean {
  // A model's file cannot ask for an environment, and its own lamps, if it has any, are meant to be seen in one.
  return !scene.environment && (isLoneModel(scene) || !hasLight(scene)) && hasPbr(scene);
}

export function setDefaultEnvironment(scene: Scene, environmentMap: Texture): void {
  scene.environment = environmentMap;
  if (scene.toneMapping === 'none') scene.toneMapping = 'neutral';
}

/** It is dim in the studio, and off in a scene's own environment. */
export function defaultLight(scene: Scene, extent: BoundingSphere, hasDefaultEnvironment: boolean): Light {
  const light = lightFor(extent);
  return scene.environment
    ? Object.assign(light, { ambientColor: 'black', intensity: hasDefaultEnvironment ? 0.4 : 0 })
    : light;
}

/**
 * Makes a scene look good though it brings no light: it gets a lamp, and for PBR materials a photographer's studio around it.
 * @param environmentFile - The studio's panorama.
 */
export function addDefaultLighting(scene: Scene, extent: BoundingSphere, environmentFile: URL | Blob): void {
  const hasDefaultEnvironment = needsDefaultEnvironment(scene);
  if (hasDefaultEnvironment) setDefaultEnvironment(scene, new Texture(environmentFile));
  if (!hasLight(scene)) scene.addLight(defaultLight(scene, extent, hasDefaultEnvironment));
}
