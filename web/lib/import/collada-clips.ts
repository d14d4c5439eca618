// Assimp ignores COLLADA's clips. It makes a clip of each <animation>, and refuses the file if two of those have one
// name, or a node has it.
import { byUrl, element, findAll, removeChildren, type XmlElement } from './xml-tree.js';

export const transformNames = ['matrix', 'translate', 'rotate', 'scale', 'lookat', 'skew'];

/** Returns a test of whether Assimp can play a channel: it must name a node by an id with no dot, and then a transform. */
export function channelTest(root: XmlElement): (channel: XmlElement) => boolean {
  const targets = new Set(
    findAll(root, 'node').flatMap(({ attributes, children }) =>
      children
        .filter(({ name }) => transformNames.includes(name))
        .map((each) => `${attributes.id}/${each.attributes.sid}`),
    ),
  );
  return ({ attributes }) => targets.has(attributes.target?.split(/[.(]/)[0] ?? '');
}

/**
 * Leaves one <animation> for each of the file's clips, or one for everything if it has none.
 * @returns Each clip's name, by the unique name that Assimp is given for it.
 */
export function groupAnimations(root: XmlElement, omitted: Set<string>): Map<string, string> {
  const isPlayable = channelTest(root);
  const declared = findAll(root, 'animation_clip');
  const all = element(
    '',
    {},
    removeChildren(root, ({ name }) => name === 'library_animations'),
  );
  const [animations, samplers] = [byUrl(findAll(all, 'animation')), byUrl(findAll(all, 'sampler'))];
  const used = new Set<XmlElement>();
  const clips = declared.map((clip) => {
    const own = findAll(clip, 'instance_animation').flatMap(({ attributes }) => animations.get(attributes.url) ?? []);
    if (own.some((each) => used.has(each))) omitted.add('the start and end times of its clips');
    for (const each of own) used.add(each);
    return { name: clip.attributes.name ?? clip.attributes.id ?? '', top: element('', {}, own) };
  });
  if (used.size === 0) clips.splice(0, clips.length, { name: 'animation', top: all });

  const names = new Map<string, string>();
  const grouped = clips.flatMap(({ name, top }) => {
    const content = findAll(top, 'channel')
      .filter(isPlayable)
      .flatMap(({ attributes: { source, target } }, i) => [
        element('sampler', { id: `sampler${i}` }, samplers.get(source)?.children),
        element('channel', { source: `#sampler${i}`, target }),
      ]);
    if (content.length === 0) return [];
    const uniqueName = `clip ${names.size}`;
    names.set(uniqueName, name);
    return element('animation', { name: uniqueName }, content);
  });
  // Sources are found by id, wherever they are.
  root.children.unshift(
    element('library_animations', {}, [element('animation', {}, findAll(all, 'source')), ...grouped]),
  );
  return names;
}
