// Auto exposure for models' own lights. Exporters write those in physical units, which may be hundreds of times what a
// screen shows at an exposure of 1.
import { Camera, GraphicObject, Light, Lines, Model, Points, type Scene, type SceneNode, Sprite } from 'fwgl';
import { clamp, toRadians } from '../lib/math/scalar.js';
import * as vec from '../lib/math/vec.js';
import { powerOfTenBelow, roundTo } from './rounding.js';

/** A point on a lit surface. */
interface Sample {
  point: number[];
  isPbr: boolean;
}

type Box = ReturnType<Scene['bounds']>;

const sampleCount = 128;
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

function isLit(object: GraphicObject): boolean {
  // A label is known by its text, since a page that imports `Label` downloads the labels' part.
  const isMark = 'text' in object || [Lines, Points, Sprite].some((type) => object instanceof type);
  return !isMark && object.material?.model !== 'unlit';
}

/** A scene file that is used as a model does not count: its lights are written for an exposure of 1. */
function isFromModelFile(node: SceneNode): boolean {
  for (let each = node.parentNode; each; each = each.parentNode) {
    if (each instanceof Model) return !/\.(xml|fwgl)([?#]|$)/i.test(each.source);
  }
  return false;
}

/** The light's diffuse term on a white surface that faces it, by the formulas of docs/lighting.md. Shadows are ignored. */
function irradianceFrom(light: Light): (point: number[]) => number {
  const { type, range, falloff, angle, softness, intensity, worldMatrix } = light;
  const [position, axis] = [worldMatrix.slice(12, 15), vec.normalize(worldMatrix.slice(8, 11))];
  const [diffuse, ambient] = [light.diffuseColor, light.ambientColor].map((color) => peakOf(color) * intensity);
  const [constant, linear, quadratic] = light.attenuation.toArray();
  const [inner, outer] = [angle * (1 - softness), angle].map((degrees) => Math.cos(toRadians(degrees)));
  return (point) => {
    if (type === 'hemisphere' || type === 'directional') return ambient + diffuse;
    const d = vec.distance(position, point);
    const toLight = vec.normalize(vec.subtract(position, point));
    const relative = range === null ? 0 : Math.min(d / range, 1);
    const window = falloff === 'gltf' ? 1 - relative ** 4 : (1 - relative ** 2) ** 2;
    const cone = type === 'spot' ? clamp01((vec.dot(toLight, axis) - outer) / Math.max(inner - outer, 1e-6)) ** 2 : 1;
    const attenuation = (window * cone) / (constant + d * (linear + d * quadratic) || 1);
    return ambient + diffuse * attenuation;
  };
}

/** A low-discrepancy sequence of numbers from 0 to 1, in each of four dimensions. */
const spread = (index: number, dimension: number): number => (0.5 + index * Math.sqrt([2, 3, 7, 11][dimension])) % 1;

/** Larger faces get more of the points. */
function pointOn({ min, max }: Box, index: number): number[] {
  const [x, y, z] = vec.subtract(max, min);
  const area = spread(index, 3) * (y * z + z * x + x * y);
  const axis = [y * z, y * z + z * x].filter((sum) => sum <= area).length;
  return min.map((low, i) => low + (max[i] - low) * (i === axis ? Math.round(spread(index, i)) : spread(index, i)));
}

/**
 * Bounding boxes stand in for the surfaces, since rays would build a BVH for each mesh, and skin a character anew for
 * each ray. Each object gets its share of the points, so that a large floor does not outweigh what stands on it.
 */
function sampleBoxes(objects: GraphicObject[]): Sample[] {
  const stride = Math.ceil(objects.length / sampleCount);
  const chosen = objects.filter((_, i) => i % stride === 0);
  const share = Math.ceil(sampleCount / chosen.length);
  return chosen.flatMap((object, number) => {
    const [box, isPbr] = [object.bounds(), object.material?.model === 'pbr'];
    return Array.from({ length: share }, (_, i) => ({ point: pointOn(box, number * share + i), isPbr }));
  });
}

/** The level of light on the brighter of the lit surfaces, in linear colour space. It is 0 if none are lit. */
function meter(lights: Light[], objects: GraphicObject[]): number {
  const stride = Math.ceil(lights.length / maxLights);
  const terms = lights.filter((_, i) => i % stride === 0).map(irradianceFrom);
  const levels = sampleBoxes(objects)
    .map(({ point, isPbr }) => {
      const sum = stride * terms.reduce((total, term) => total + term(point), 0);
      // The classic models light in sRGB, and exposure comes after that is decoded.
      return isPbr || sum === 0 ? sum : ((sum + 0.055) / 1.055) ** 2.4;
    })
    .filter((level) => level > 0)
    .sort((a, b) => b - a);
  return levels[Math.floor(levels.length * highlightShare)] ?? 0;
}

/** The exposure that suits the scene's lights: 1, unless they are far too bright or too dim. */
export function meteredExposure(scene: Scene): number {
  const nodes = scene.findAll();
  const lights = nodes.filter((node): node is Light => node instanceof Light && isShown(node));
  if (lights.length === 0) return 1;
  const objects = nodes.filter((node): node is GraphicObject => node instanceof GraphicObject && isShown(node));
  const lit = objects.filter(isLit);
  const level = lit.length > 0 ? meter(lights, lit) : 0;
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
  return scene.findAll().some(isOwnLight) ? 1 : meteredExposure(scene);
}

/** Whether the scene's file gives it an exposure, even if that is the default of 1. */
export function statesExposure(scene: Scene): boolean {
  return scene.fileAttributes.some((name) => name.toLowerCase() === 'exposure');
}
