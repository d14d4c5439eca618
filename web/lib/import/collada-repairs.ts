// Rewrites COLLADA that Assimp 5.2 refuses. Parsing has already removed comments, and space around values, which it also
// trips on.
import { byUrl, childOf, element, findAll, removeChildren, wordsOf, type XmlElement } from './xml-tree.js';

const primitives = ['triangles', 'polylist', 'polygons', 'trifans', 'tristrips', 'lines', 'linestrips'];

/** Assimp reads images and samplers only as version 1.4 writes them. Nothing else that it reads differs in 1.5. */
function repairImages(root: XmlElement): void {
  if (root.attributes.version?.startsWith('1.5')) root.attributes.version = '1.4.1';
  for (const image of findAll(root, 'image')) {
    const source = childOf(image, 'init_from');
    // An image with no file is then reported as a missing texture.
    const file = childOf(source, 'ref')?.text || source?.text || image.attributes.name || image.attributes.id;
    image.children = [element('init_from', {}, file)];
  }
  for (const sampler of findAll(root, 'sampler2D')) {
    const url = childOf(sampler, 'instance_image')?.attributes.url;
    if (url) sampler.children.push(element('source', {}, url.slice(1)));
  }
}

function repairColors(root: XmlElement): void {
  for (const color of findAll(root, 'color')) {
    const words = wordsOf(color);
    color.text = [...words, ...['0', '0', '0', '1'].slice(words.length)].join(' ');
  }
}

function repairPrimitive(primitive: XmlElement, verticesId: string | undefined, omitted: Set<string>): void {
  primitive.children = primitive.children.flatMap((child) => {
    if (child.name !== 'ph') return child.name === 'extra' ? [] : child;
    if (childOf(child, 'h')) omitted.add('the holes in its polygons');
    return childOf(child, 'p') ?? [];
  });
  for (const { attributes } of findAll(primitive, 'input')) {
    if (attributes.semantic === 'VERTEX') attributes.source = `#${verticesId}`;
  }
  const lists = findAll(primitive, 'p');
  if (primitive.name === 'triangles' && lists.length > 1) {
    removeChildren(primitive, ({ name }) => name === 'p');
    primitive.children.push(element('p', {}, lists.map(({ text }) => text).join(' ')));
  }
}

/** 3ds Max writes a third texture coordinate, which glTF does not allow. A parameter with no name is skipped. */
function repairUvs(mesh: XmlElement): void {
  const sources = byUrl(findAll(mesh, 'source'));
  for (const { attributes } of findAll(mesh, 'input')) {
    const source = attributes.semantic === 'TEXCOORD' && sources.get(attributes.source);
    for (const parameter of source ? findAll(source, 'param').slice(2) : []) parameter.attributes.name = '';
  }
}

function repairMeshes(root: XmlElement, omitted: Set<string>): void {
  for (const mesh of findAll(root, 'mesh')) {
    repairUvs(mesh);
    const vertices = childOf(mesh, 'vertices');
    if (vertices) removeChildren(vertices, ({ name }) => name !== 'input');
    for (const primitive of findAll(mesh, ...primitives)) repairPrimitive(primitive, vertices?.attributes.id, omitted);
  }
  // Windows programs print NaN as -1.#IND00 or 1.#QNAN.
  for (const array of findAll(root, 'float_array')) array.text = array.text.replace(/1\.#[A-Z]+\d*/g, '0');
}

/** Any morph controller stops Assimp, even one that nothing uses. Their users get the base mesh. */
function removeMorphs(root: XmlElement, omitted: Set<string>): void {
  const morphs = byUrl(
    findAll(root, 'library_controllers').flatMap((library) =>
      removeChildren(library, (each) => !!childOf(each, 'morph')),
    ),
  );
  for (const { name, attributes } of findAll(root, 'skin', 'instance_controller')) {
    const key = name === 'skin' ? 'source' : 'url';
    const morph = childOf(morphs.get(attributes[key]), 'morph');
    if (!morph) continue;
    attributes[key] = morph.attributes.source;
    omitted.add('its morph targets');
  }
}

function repairScene(root: XmlElement, omitted: Set<string>): void {
  const isExternal = ({ name, attributes }: XmlElement) =>
    name.startsWith('instance_') && !attributes.url?.startsWith('#');
  for (const node of findAll(root, 'node')) {
    if (removeChildren(node, isExternal).length > 0) omitted.add('the parts that it takes from other files');
  }
  // Assimp needs a <scene>, and needs it last.
  const scenes = byUrl(findAll(root, 'visual_scene'));
  const chosen = findAll(root, 'instance_visual_scene')[0]?.attributes.url;
  const url = scenes.has(chosen) ? chosen : [...scenes.keys()][0];
  removeChildren(root, ({ name }) => name === 'scene');
  if (!url) root.children.push(element('library_visual_scenes', {}, [element('visual_scene', { id: 'empty' })]));
  root.children.push(element('scene', {}, [element('instance_visual_scene', { url: url ?? '#empty' })]));
}

/** @param omitted - Gets a phrase for each feature that had to go. */
export function repairCollada(root: XmlElement, omitted: Set<string>): void {
  repairImages(root);
  repairColors(root);
  repairMeshes(root, omitted);
  removeMorphs(root, omitted);
  repairScene(root, omitted);
}
