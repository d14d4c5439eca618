import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { Color, GraphicObject, Material, Model } from 'fwgl';

/** Every property that has a getter, but for links and what follows from others. */
function propertiesOf(object) {
  const left =
    /^(objects|animations|parentNode|scene|materials|forward|world[A-Z]\w+|quaternion|source|error|maps|stats|warnings|activeCamera|time|lightPosition|location|baseUrl|fileAttributes|components|variants?)$/;
  const found = {};
  for (let type = Object.getPrototypeOf(object); type; type = Object.getPrototypeOf(type)) {
    for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
      if (get && !set?.isHint && name !== '__proto__' && !left.test(name)) found[name] = plain(object[name]);
    }
  }
  // XML names a shared material that has no id, or whose id is taken.
  if (object instanceof Material) found.id = null;
  // An address is relative to wherever the scene was saved.
  for (const name of ['src', 'blendSrc']) if (found[name]) found[name] = basename(found[name]);
  if (object.components) found.components = object.components.map(({ elementName }) => elementName);
  return found;
}

function plain(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Color) return [...value, value.a];
  if (value[Symbol.iterator]) return Array.from(value, plain);
  return value._handle
    ? propertiesOf(value)
    : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, plain(each)]));
}

export function nodesOf(top) {
  return top.objects.flatMap((node) => [node, ...nodesOf(node)]);
}

function describe(scene, isLoose) {
  const nodes = nodesOf(scene);
  return {
    ...propertiesOf(scene),
    activeCamera: nodes.indexOf(scene.activeCamera),
    nodes: nodes.map((node) => ({
      type: isLoose && node instanceof Model ? 'SceneNode' : node.constructor.name,
      parent: nodes.indexOf(node.parentNode),
      ...propertiesOf(node),
      animations: node.animations ?? [],
      ...(!isLoose && { variants: node.variants ?? [], variant: node.variant ?? null }),
      ...(isLoose && { rotation: null, components: node.components.map(({ elementName }) => elementName).sort() }),
      ...(node instanceof GraphicObject && node.measure()),
    })),
  };
}

function compare(found, wanted, path) {
  if (typeof wanted === 'number') {
    // A turn that has no angles of its own is kept to a ten-thousandth of a degree.
    const tolerance = path.includes('rotation') ? 2e-4 : 1e-4 * Math.max(1, Math.abs(wanted));
    assert.ok(Math.abs(found - wanted) <= tolerance, `${path} is ${found}, not ${wanted}`);
  } else if (typeof wanted !== 'object' || wanted === null || found === null) {
    assert.equal(found, wanted, `${path} is ${found}, not ${wanted}`);
  } else {
    assert.deepEqual(Object.keys(found), Object.keys(wanted), `${path} has other members`);
    for (const key of Object.keys(wanted)) compare(found[key], wanted[key], `${path}.${key}`);
  }
}

/**
 * By all that the public API can tell.
 * @param isLoose - Allows what XML does to a model with no file of its own, which becomes a group, to a sheared
 * node, whose angles may become others of the same turn, and to a changed component of an include, which goes last.
 */
export async function assertSameScene(found, wanted, name = 'scene', isLoose = false) {
  await Promise.all([found.ready(), wanted.ready()]);
  compare(describe(found, isLoose), describe(wanted, isLoose), name);
}

/** Two objects' colours, textures and materials. */
export function assertSameMaterial(found, wanted, name) {
  const [first, second] = [found, wanted].map(({ color, texture, material }) => plain({ color, texture, material }));
  compare(first, second, name);
}

export function messagesOf(scene) {
  return scene.warnings.map((warning) => warning.message).join('\n');
}
