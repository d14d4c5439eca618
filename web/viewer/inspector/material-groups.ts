// Sorts a material's properties and maps into the inspector's sections. Those of PBR's features follow their glTF
// extensions, so a new feature gets a section by itself.
import type { Material } from 'fwgl';
import { kinds, materialExtensions, type Owner } from './properties.js';

/** Properties that the lighting model does not use go in the closed section, with the rare ones. */
const everyday = /^(model|tint|emissive|opacity|doubleSided|wireframe)$/;
const ofModel: Record<string, RegExp> = {
  pbr: /^(metallic|roughness)$/,
  unlit: /^$/,
  toon: /^(diffuse|toonSteps)$/,
  shadow: /^$/,
};
const classic = /^(ambient|diffuse|specular|shininess)$/;

/** Extensions that share a section. Emissive strength applies to every model. */
const sharedGroups: Record<string, string> = {
  ior: 'reflectance',
  specular: 'reflectance',
  pbrSpecularGlossiness: 'reflectance',
  volume: 'transmission',
  dispersion: 'transmission',
  emissive_strength: 'more',
};

/** `main`, `more`, or the name of a feature of PBR. */
export function groupOf(material: Material, name: string): string {
  const feature = materialExtensions[name]?.[0].replace('KHR_materials_', '');
  if (name === 'specularColorMap' && material.model !== 'pbr') return 'more';
  if (feature) return sharedGroups[feature] ?? feature;
  return everyday.test(name) || (ofModel[material.model] ?? classic).test(name) ? 'main' : 'more';
}

export function featuresOf(material: Material): string[] {
  if (material.model !== 'pbr') return [];
  const groups = kinds.material.properties.map(({ name }) => groupOf(material, name));
  return [...new Set(groups)].filter((group) => group !== 'main' && group !== 'more');
}

/** Whether a feature changes how the material looks. Most are switched on by the number that they are named after. */
export function isInUse(material: Material, feature: string): boolean {
  const { ior, specularIntensity, specularColor, glossiness, sheenColor } = material;
  if (feature === 'sheen') return sheenColor.toArray().some((channel) => channel > 0);
  if (feature !== 'reflectance') return Boolean((material as unknown as Owner)[feature]);
  const hasMaps = material.specularIntensityMap !== null || material.specularColorMap !== null;
  const isTinted = specularColor.toArray().some((channel) => channel !== 1);
  return ior !== 1.5 || specularIntensity !== 1 || glossiness !== null || isTinted || hasMaps;
}
