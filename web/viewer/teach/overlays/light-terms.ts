import type { Light, Scene } from 'fwgl';
import type { Term } from '../settings.js';

type ColorName = 'ambientColor' | 'diffuseColor' | 'specularColor' | 'groundColor';

/** A hemisphere light shines from all around, so it counts as ambient. */
function colorsOf(light: Light, term: Term): ColorName[] {
  const isAllAround = light.type === 'hemisphere';
  if (term === 'Ambient') return isAllAround ? ['ambientColor', 'diffuseColor', 'groundColor'] : ['ambientColor'];
  if (term === 'Diffuse') return isAllAround ? [] : ['diffuseColor'];
  return ['specularColor'];
}

/** Switches off some terms of the lighting. Returns a function that restores the exact values. */
export function withoutTerms(scene: Scene, lights: readonly Light[], off: readonly Term[]): () => void {
  const colors = lights.flatMap((light) =>
    off.flatMap((term) => colorsOf(light, term)).map((name) => ({ light, name, was: light[name].clone() })),
  );
  const { environmentIntensity } = scene;
  const dimsEnvironment = off.includes('Ambient') && scene.environment !== null;

  for (const { light, name } of colors) light[name] = [0, 0, 0];
  if (dimsEnvironment) scene.environmentIntensity = 0;
  return () => {
    for (const { light, name, was } of colors) light[name] = was;
    if (dimsEnvironment) scene.environmentIntensity = environmentIntensity;
  };
}
