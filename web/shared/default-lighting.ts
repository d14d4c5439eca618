import { GraphicObject, Light, Model, type Scene, type Texture } from 'fwgl';
import { type BoundingSphere, defaultAmbient, lightFor } from './framing.js';

export function hasPbr(scene: Scene): boolean {
  return scene.findAll(GraphicObject).some(({ material }) => material?.model === 'pbr');
}

export function isLoneModel({ objects }: Scene): boolean {
  return objects.length === 1 && objects[0] instanceof Model;
}

export function hasLight(scene: Scene): boolean {
  return scene.findAll(Light).length > 0;
}

export function needsDefaultEnvironment(scene: Scene): boolean {
  // A model's file cannot name an environment map, and any lights that it has are meant to be seen with one.
  return !scene.environment && (isLoneModel(scene) || !hasLight(scene)) && hasPbr(scene);
}

export function setDefaultEnvironment(scene: Scene, studio: Texture | 'studio' = 'studio'): void {
  scene.environment = studio;
  if (scene.toneMapping === 'none') scene.toneMapping = 'neutral';
}

/** The default environment map becomes a fill light, which the exposure must neither hide nor burn out. */
export function setAutoExposure(scene: Scene, exposure: number, hasDefaultEnvironment: boolean): void {
  scene.exposure = exposure;
  if (hasDefaultEnvironment)
    scene.environmentIntensity = Number(((scene.environmentIntensity * 0.3) / exposure).toPrecision(2));
}

/** It is dim with the default environment map, and off with a scene's own. */
export function tuneDefaultLight(light: Light, scene: Scene, hasDefaultEnvironment: boolean): Light {
  return scene.environment
    ? Object.assign(light, { ambientColor: 'black', intensity: hasDefaultEnvironment ? 0.2 : 0 })
    : Object.assign(light, { ambientColor: defaultAmbient, intensity: 1 });
}

export function defaultLight(scene: Scene, extent: BoundingSphere, hasDefaultEnvironment: boolean): Light {
  return tuneDefaultLight(lightFor(extent), scene, hasDefaultEnvironment);
}

/**
 * Gives a scene that has no light a default one, and for PBR materials an environment map.
 * @param exposure - From `autoExposure`. With 1, the scene keeps its own.
 */
export function addDefaultLighting(scene: Scene, extent: BoundingSphere, exposure: number): void {
  const hasDefaultEnvironment = needsDefaultEnvironment(scene);
  if (hasDefaultEnvironment) setDefaultEnvironment(scene);
  if (exposure !== 1) setAutoExposure(scene, exposure, hasDefaultEnvironment);
  if (!hasLight(scene)) scene.addLight(defaultLight(scene, extent, hasDefaultEnvironment));
}
