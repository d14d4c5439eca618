// Detects a file's format: from its content where possible, and otherwise from its extension.
import { isWebPage } from '../assets/find-file.js';
import { FwglError } from '../errors.js';
import { redirectedFrom } from '../files.js';
import { isBinaryStl } from '../jobs/readers/stl.js';
import { startOf } from '../text.js';

export type FileType = 'archive' | 'scene' | 'gltf' | 'fbx' | 'obj' | 'stl' | 'ply' | '3mf' | 'imported';

const imported = /^(dae|3ds|x|lwo|b3d|ms3d|md2|mesh|mesh\.xml)$/;
const refused =
  /^(blend|max|ma|mb|c4d|skp|usd[acz]?|abc|amf|x3d[bv]?|wrl|st(e?)p|ige?s|dwg|dxf|3dm|ifc|drc|vox|off|md3|md5mesh|mdl|smd|bsp|pk3|irr(mesh)?|oct|zip|rar|7z|gz)$/;

function extensionOf(url: URL): string {
  return url.pathname.match(/\.(mesh\.xml|\w+)$/i)?.[1].toLowerCase() ?? '';
}

/** Picks the URL before or after a redirect, whichever has a known extension. Either may end in `latest` or a hash. */
export function namingUrl(url: URL): URL {
  const extension = extensionOf(url);
  const isReadable = /^(xml|fwgl|gltf|glb|fbx|obj|stl|ply|3mf)$/.test(extension) || imported.test(extension);
  return isReadable ? url : (redirectedFrom(url) ?? url);
}

function unsupported(extension: string): FwglError {
  const mend = /^(zip|rar|7z|gz|pk3)$/.test(extension) ? 'Unpack it first' : 'Export the model as glTF';
  return new FwglError('UNSUPPORTED_FORMAT', `${extension ? `.${extension}` : 'Such'} files cannot be read. ${mend}.`);
}

/** Throws for an unsupported extension, which saves downloading the file. */
export function checkExtension(url: URL): void {
  if (refused.test(extensionOf(url))) throw unsupported(extensionOf(url));
}

export function isArchive(bytes: Uint8Array): boolean {
  return startOf(bytes).startsWith('\ufffdFWGL');
}

function typeOfMarkup(start: string, extension: string): FileType {
  // COLLADA has a <scene> too, and a scene may have a <mesh>, so the first of them decides.
  if (/^(COLLADA|mesh)$/.test(start.match(/<(COLLADA|mesh|scene)[\s/>]/i)?.[1] ?? '')) return 'imported';
  if (isWebPage(start) && extension !== 'xml') {
    const hint = 'Some servers answer with a page when a file is missing: check the address.';
    throw new FwglError('INVALID_MODEL', `This is a web page, not a model. ${hint}`);
  }
  return imported.test(extension) ? 'imported' : 'scene';
}

export function typeOf(bytes: Uint8Array, url: URL): FileType {
  const extension = extensionOf(url);
  const start = startOf(bytes);
  if (isArchive(bytes)) return 'archive';
  if (isBinaryStl(bytes)) return 'stl';
  if (bytes.length === 0 && extension !== 'xml') throw new FwglError('INVALID_MODEL', 'The file is empty.');
  if (start.startsWith('version https://git-lfs'))
    throw new FwglError(
      'INVALID_MODEL',
      "This is Git LFS's pointer to the file. Run `git lfs pull` to get the file itself.",
    );
  if (start.startsWith('<')) return typeOfMarkup(start, extension);
  if (start.startsWith('PK\x03\x04')) return '3mf';
  if (/^(glTF|\{)/.test(start) || extension === 'gltf' || extension === 'glb') return 'gltf';
  if (/^ply\s/i.test(start) || extension === 'ply') return 'ply';
  if (/^solid\b/i.test(start) || extension === 'stl') return 'stl';
  if (/^(Kaydara FBX|; FBX|FBXHeaderExtension:)/.test(start) || extension === 'fbx') return 'fbx';
  if (/^(xof |BB3D|MS3D|IDP2)/.test(start) || imported.test(extension)) return 'imported';
  if (extension === '3mf') return '3mf';
  if (extension === 'fwgl') return 'archive';
  if (extension === 'xml') return 'scene';
  if (extension !== 'obj' && start.includes('\0')) throw unsupported(extension);
  return 'obj';
}
