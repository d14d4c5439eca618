// Auto exposure for models' own lights. Exporters write those in physical units, which may be hundreds of times what a
// screen shows at an exposure of 1.
import { Camera, GraphicObject, Light, Model, type Scene, type SceneNode } from 'fwgl';
import { clamp, toRadians } from '../lib/math/scalar.js';
import * as vec from '../lib/math/vec.js';
import { descendantsOf, someDescendant } from './descendants.js';
import { powerOfTenBelow, roundTo } from './rounding.js';

/** A point on a lit surface. */
interface Sample {
  point: number[];
  normal: number[];
  isPbr: boolean;
}

const rayCount = 128;
/** Rays go on through what they hit, to find the inside of a room too. */
const hitsPerRay = 4;
const maxLights = 256;
/** This share of the lit surface may be brighter than the level that is metered. */
const highlightShare = 0.1;
/** Light between these levels is left as its author made it. At 1, a white surface shows white. */
const [dimmest, brightest] = [1 / 16, 4];

const clamp01 = (value: number): number => clamp(value, 0, 1);
const peakOf = (color: Light['diffuseColor']): number => Math.max(...color.toArray().slice(0, 3));

function isShown(node: SceneNode): boolean {
  for (let each: SceneNode | null = node; each; each = each.parentNode) if (!each.visible) return false;
  return true;
}

/** A scene file that is used as a model does not count: its lights are written for an exposure of 1. */
function isFromModelFile(node: SceneNode): boolean {
  for (let each = node.parentNode; each; each = each.parentNode) {
    if (each instanceof Model) return !/\.(xml|fwgl)([?#]|$)/i.test(each.source);
  }
  return false;
}

/** The light's diffuse term on a white surface, by the formulas of docs/lighting.md. Shadows are ignored. */
function irradianceFrom(light: Light): (sample: Sample) => number {
  const { type, range, falloff, angle, softness, intensity, worldMatrix } = light;
  const [position, axis] = [worldMatrix.slice(12, 15), vec.normalize(worldMatrix.slice(8, 11))];
  const [diffuse, ambient] = [light.diffuseColor, light.ambientColor].map((color) => peakOf(color) * intensity);
  const [constant, linear, quadratic] = light.attenuation.toArray();
  const [inner, outer] = [angle * (1 - softness), angle].map((degrees) => Math.cos(toRadians(degrees)));
  return ({ point, normal }) => {
    if (type === 'hemisphere') return ambient + diffuse;
    if (type === 'directional') return ambient + diffuse * clamp01(vec.dot(normal, axis));
    const d = vec.distance(position, point);
    const toLight = vec.normalize(vec.subtract(position, point));
    const relative = range === null ? 0 : Math.min(d / range, 1);
    const window = falloff === 'gltf' ? 1 - relative ** 4 : (1 - relative ** 2) ** 2;
    const cone = type === 'spot' ? clamp01((vec.dot(toLight, axis) - outer) / Math.max(inner - outer, 1e-6)) ** 2 : 1;
    const attenuation = (window * cone) / (constant + d * (linear + d * quadratic) || 1);
    return ambient + diffuse * attenuation * clamp01(vec.dot(normal, toLight));
  };
}

/** Evenly spread directions: a Fibonacci sphere. */
function directionOf(ray: number): number[] {
  const [y, azimuth] = [1 - (2 * ray + 1) / rayCount, ray * Math.PI * (3 - Math.sqrt(5))];
  return [Math.cos(azimuth) * Math.sqrt(1 - y * y), y, Math.sin(azimuth) * Math.sqrt(1 - y * y)];
}

/** Each object gets its share of the rays, so that a large floor does not outweigh what stands on it. */
function castSamples(scene: Scene, objects: GraphicObject[]): Sample[] {
  const samples: Sample[] = [];
  const boxes = new Map<GraphicObject, ReturnType<Scene['bounds']>>();
  for (let ray = 0; ray < rayCount; ray++) {
    const object =
      objects[objects.length > rayCount ? Math.floor((ray * objects.length) / rayCount) : ray % objects.length];
    const box = boxes.get(object) ?? object.bounds();
    boxes.set(object, box);
    // A low-discrepancy sequence of points in the box.
    const target = [Math.SQRT2, Math.sqrt(3), Math.sqrt(7)].map(
      (step, axis) => box.min[axis] + ((0.5 + ray * step) % 1) * (box.max[axis] - box.min[axis]),
    );
    const [direction, size] = [directionOf(ray), vec.distance(box.min, box.max)];
    let origin: number[] = vec.addScaled(target, direction, -size);
    for (let count = 0; count < hitsPerRay; count++) {
      const hit = scene.raycast(origin, direction, 2 * size);
      if (!hit) break;
      const model = hit.object.material?.model;
      if (model !== 'unlit') samples.push({ point: hit.point, normal: hit.normal, isPbr: model === 'pbr' });
      origin = vec.addScaled(hit.point, direction, size * 1e-4);
    }
  }
  return samples;
}

/** The level of light on the brighter of the lit surfaces, in linear colour space. It is 0 if none are lit. */
function meter(scene: Scene, lights: Light[], objects: GraphicObject[]): number {
  const isPbr = objects.some(({ material }) => material?.model === 'pbr');
  // Sunlight is the same everywhere, so it needs no rays, and no BVH is built for them.
  const samples = lights.every(({ type }) => type === 'directional')
    ? Array.from({ length: rayCount }, (_, ray) => ({ point: [0, 0, 0], normal: directionOf(ray), isPbr }))
    : castSamples(scene, objects);
  const stride = Math.ceil(lights.length / maxLights);
  const terms = lights.filter((_, i) => i % stride === 0).map(irradianceFrom);
  const levels = samples
    .map((sample) => {
      const sum = stride * terms.reduce((total, term) => total + term(sample), 0);
      // The classic models light in sRGB, and exposure comes after that is decoded.
      return sample.isPbr || sum === 0 ? sum : ((sum + 0.055) / 1.055) ** 2.4;
    })
    .filter((level) => level > 0)
    .sort((a, b) => b - a);
  return levels[Math.floor(levels.length * highlightShare)] ?? 0;
}

/** The exposure that suits the scene's lights: 1, unless they are far too bright or too dim. */
export function meteredExposure(scene: Scene): number {
  const nodes = [...descendantsOf(scene)];
  const lights = nodes.filter((node): node is Light => node instanceof Light && isShown(node));
  if (lights.length === 0) return 1;
  const objects = nodes.filter((node): node is GraphicObject => node instanceof GraphicObject && isShown(node));
  const level = objects.length > 0 ? meter(scene, lights, objects) : 0;
  // Exposure scales what glows too, so for its sake it is never raised, and is lowered by less.
  const glows = objects.some(({ material }) => material !== null && peakOf(material.emissive) > 0);
  // A scene that is built around a dim lamp may be meant to be dark.
  const isAlone = scene.objects.filter((node) => !(node instanceof Camera)).length === 1;
  const isTooDim = level > 0 && level < dimmest && isAlone && !glows;
  if (level <= brightest && !isTooDim) return 1;
  const exposure = clamp((glows ? brightest : 1) / level, 1e-20, 1e20);
  return roundTo(exposure, powerOfTenBelow(exposure) / 10);
}

/** The metered exposure if all of the scene's light comes from model files, and it has no exposure of its own. Else 1. */
export function autoExposure(scene: Scene): number {
  if (scene.exposure !== 1 || scene.environment) return 1;
  const isOwnLight = (node: SceneNode) => node instanceof Light && !isFromModelFile(node);
  return someDescendant(scene, isOwnLight) ? 1 : meteredExposure(scene);
}

/** A scene cannot tell an exposure of 1 that its file gives from the default, but the file's text can. */
export function statesExposure(xml: string): boolean {
  const markup = xml.replace(/<!--[\s\S]*?-->/g, '');
  return /<scene\s(?:[^>"']|"[^"]*"|'[^']*')*?(?<=\s)exposure\s*=/i.test(markup);
}
