// How the viewer and its server tell the kind of a file.
const models = 'fwgl|gltf|glb|obj|stl|ply|3mf|fbx|dae|3ds|x|lwo|b3d|ms3d|md2|mesh';
const images = 'png|jpe?g|gif|bmp|tga|hdr|exr|webp|ktx2';
const sounds = 'wav|mp3|ogg|opus|m4a|flac';

export const openableName = new RegExp(`\\.(xml|${models})$`, 'i');
export const imageName = new RegExp(`\\.(${images})$`, 'i');
export const assetName = new RegExp(`\\.(${models}|mtl|bin|navmesh|${images}|${sounds})$`, 'i');
/** What `fwgl view` may write: assets, scenes, shaders, wave profiles and tables of translations. */
export const savableName = new RegExp(`${assetName.source}|\\.(xml|glsl|txt|csv|xlsx)$`, 'i');

export function isModelName(name: string): boolean {
  return openableName.test(name) && !/(?<!\.mesh)\.xml$/i.test(name);
}

/** A lossy decoding that is good enough to search for markup and names, in UTF-8, UTF-16 or a legacy encoding. */
export function looseText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll('\0', '');
}

/** Undefined for XML that is no scene, such as an action or a COLLADA model. */
export function dialectOf(xml: string): 'fwgl' | 'vart' | undefined {
  const markup = xml.replace(/<!--[\s\S]*?(-->|$)/g, '');
  const root = markup.match(/<[a-z][^>]*/i)?.[0] ?? '';
  if (!/^<scene(\s|\/|$)/i.test(root)) return undefined;
  if (/\sversion\s*=/i.test(root)) return 'fwgl';
  return /<node[\s/>]|<position[\s/>]/i.test(markup) ? 'vart' : 'fwgl';
}
