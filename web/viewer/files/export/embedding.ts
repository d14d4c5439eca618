// Files as data URLs. Relative URLs cannot be resolved from one, so each embeds the files that it depends on.

import { strFromU8 } from 'fflate';
import { loadScene, type Scene, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { dialectOf, isModelName, looseText } from '../../../shared/file-kinds.js';
import { fileNameOf } from '../urls.js';
import { dependenciesOf, fileAttributes, readFile, resourceAt, rewriteUrls } from './dependencies.js';
import { type GltfFile, readGltf } from './gltf-uris.js';

/** Whether to embed a file, given its absolute URL and its address as the scene writes it. */
export type IsEmbedded = (href: string, written: string) => boolean;

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

function binaryUrl(bytes: Uint8Array, name = ''): string {
  const image = name
    .match(/\.(png|jpe?g|gif|webp|ktx2)$/i)?.[1]
    .toLowerCase()
    .replace('jpg', 'jpeg');
  return `data:${image ? `image/${image}` : 'application/octet-stream'};base64,${toBase64(bytes)}`;
}

/** Percent-encoded, since most of the text is base64 already. */
function textUrl(text: string, type: string): string {
  return `data:${type},${encodeURI(text).replaceAll('#', '%23')}`;
}

async function gltfUrl({ resources, write }: GltfFile, href: string): Promise<string> {
  for (const resource of resources) {
    const found = resourceAt(resource.uri, href);
    if (found) resource.uri = binaryUrl(await readFile(found), fileNameOf(found));
  }
  const content = write();
  return typeof content === 'string' ? textUrl(content, 'model/gltf+json') : binaryUrl(content);
}

/** Loaded and written again by the engine, which gives UTF-8 in FWGL's dialect whatever the file has. */
async function sceneUrl(href: string, outer: string[]): Promise<string> {
  const scene = await loadScene(href);
  try {
    await scene.ready();
    const xml = new XMLWriter().write(scene);
    return textUrl(await embedFiles(xml, href, (other) => !outer.includes(other), outer), 'application/xml');
  } finally {
    scene.dispose();
  }
}

/**
 * A scene that is the model's parts and clips, with no node around them. Read as a model again, it has the same structure,
 * so overrides and `<play>` mean what they did.
 */
async function contentOf(href: string, bytes: Uint8Array<ArrayBuffer>): Promise<Scene> {
  const scene = await loadScene(bytes, { url: href });
  const [model] = scene.objects;
  if (model.animations.length === 0) {
    for (const part of model.objects) scene.addObject(part);
    model.dispose();
    return scene;
  }
  // Clips can be moved to the scene only in XML: a model that was loaded from bytes is one group, which is unwrapped.
  try {
    await scene.ready();
    const xml = new XMLWriter().write(scene, { baseUrl: href });
    return await new XMLReader().parseText(xml.replace(/<group[^>]*>(.*)<\/group>/s, '$1'), href);
  } finally {
    scene.dispose();
  }
}

/** For the formats that have no way to hold their own materials and images, or are known only by their extension. */
async function archiveUrl(href: string, bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const scene = await contentOf(href, bytes);
  try {
    return binaryUrl(await writeArchive(scene));
  } finally {
    scene.dispose();
  }
}

/** @param outer - The scenes that it is being embedded in, which guards against cycles. */
export async function dataUrlOf(href: string, outer: string[] = []): Promise<string> {
  const [name, bytes] = [fileNameOf(href), await readFile(href)];
  if (/\.(3ds|lwo|b3d|ms3d|md2|mesh)$/i.test(name)) return archiveUrl(href, bytes);
  if ((await dependenciesOf(href, bytes)).length === 0) return binaryUrl(bytes, name);
  const gltf = readGltf(bytes);
  if (gltf) return gltfUrl(gltf, href);
  if (/\.xml$/i.test(name) && dialectOf(looseText(bytes))) return sceneUrl(href, [...outer, href]);
  return isModelName(name) && !/\.fwgl$/i.test(name) ? archiveUrl(href, bytes) : binaryUrl(bytes, name);
}

/** A scene's text with some of its files inside it. */
export async function embedFiles(
  xml: string,
  from: string,
  isEmbedded: IsEmbedded,
  outer: string[] = [],
): Promise<string> {
  const urls = new Map<string, string>();
  for (const { href, written } of await fileAttributes(xml, from))
    if (isEmbedded(href, written) && !urls.has(href)) urls.set(href, await dataUrlOf(href, outer));
  return rewriteUrls(xml, from, (href, written) => (isEmbedded(href, written) ? urls.get(href) : undefined));
}
