// Real files from elsewhere, which are not part of the project.
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

export const corpus = resolve(root, process.env.FWGL_CORPUS ?? '../shared/corpus');

/** Test options. */
export const needsCorpus = { skip: !existsSync(corpus) && 'there is no corpus; FWGL_CORPUS names its folder' };

/** The folder beside it, with glTF's extensions, KTX2, EXR, 3MF and more FBX. */
export const modernCorpus = `${corpus}-modern`;
export const needsModernCorpus = { skip: !existsSync(modernCorpus) && `there is no ${modernCorpus}` };

export function corpusFiles(folder, pattern) {
  if (needsCorpus.skip) return [];
  return readdirSync(join(corpus, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
    .sort();
}

export const modelEndings = /\.(gltf|glb|obj|stl|ply|3mf|3ds|b3d|dae|fbx|lwo|md2|ms3d|x|mesh\.xml)$/i;

export function modelFiles() {
  return corpusFiles('.', modelEndings);
}

/** Where a page finds one of the corpus's files. */
export function urlOf(name) {
  return `/corpus/${name.split(/[/\\]/).map(encodeURIComponent).join('/')}`;
}
