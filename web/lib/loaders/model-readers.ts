// Reads a model with the formats module, and fetches the files that it refers to. This file is a separate download,
// which includes that module's glue script.

import type { Found } from '../assets/find-file.js';
import { FwglError, loadPart, messageOf } from '../errors.js';
import type { FormatsApi } from '../native/api.js';
import { type Exchange, encodeText, type Written } from '../native/exchange.js';
import { encodingByStart, startOf, toUtf8 } from '../text.js';
import { type FileType, isBinaryStl } from './file-types.js';
import type { Load } from './load.js';

export * from '../native/formats-glue.js';

type Formats = Exchange<FormatsApi>;

interface Job {
  formats: Formats;
  /** For its file name. */
  url: URL;
  base: URL;
  load: Load;
  /** Fetches a file that the model names. */
  find(reference: string, isPath: boolean): Promise<Found>;
}

/** Finds a file that is allowed to be missing. */
function findOptional(job: Job, path: string): Promise<Found | undefined> {
  return job.find(path, true).catch(() => void job.load.checkAborted());
}

/** Unlike decodeURIComponent, this tolerates a stray percent sign. */
function unescaped(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`a=${run}`).get('a') ?? run);
}

function fileNameOf(url: URL): string {
  return unescaped(url.pathname.slice(url.pathname.lastIndexOf('/') + 1));
}

function stemOf(url: URL): string {
  return fileNameOf(url).replace(/\.\w*$/, '');
}

/** The path from one file's folder to another file, or that file's URL if it is on another server. */
function pathBetween(from: URL, to: URL): string {
  if (from.origin !== to.origin) return to.origin + to.pathname;
  const [folders, names] = [from.pathname.split('/').slice(0, -1), to.pathname.split('/')];
  let shared = 0;
  while (shared < Math.min(folders.length, names.length - 1) && folders[shared] === names[shared]) shared++;
  return '../'.repeat(folders.length - shared) + unescaped(names.slice(shared).join('/'));
}

async function readObj(job: Job, bytes: Uint8Array): Promise<Written> {
  const { formats } = job;
  formats.sendBytes(toUtf8(bytes));
  formats.api.startObj();
  const answer = formats.receive();
  const usesMaterials = answer.number() > 0;
  const paths = answer.rest(() => answer.text());
  const libraries = await Promise.allSettled(paths.map((path) => job.find(path, true)));
  job.load.checkAborted();
  const add = (path: string, found: Found) => {
    const finalPath = found.base === found.url ? path : pathBetween(job.base, found.base);
    formats.sendBytes(encodeText(`${finalPath}\0`), toUtf8(found.bytes));
    formats.api.addMtl();
  };
  let missing: FwglError[] = [];
  libraries.forEach((library, index) => {
    if (library.status === 'fulfilled') add(paths[index], library.value);
    else if (!(library.reason instanceof FwglError)) throw library.reason;
    else missing.push(new FwglError(library.reason.code, `Its materials are missing. ${library.reason.message}`));
  });
  // People rename an OBJ file and its MTL file together, but not the `mtllib` line inside.
  const sameStem = `${stemOf(job.url)}.mtl`;
  const found =
    usesMaterials &&
    missing.length === paths.length &&
    !paths.includes(sameStem) &&
    (await findOptional(job, sameStem));
  if (found) {
    add(sameStem, found);
    missing = [];
  }
  formats.api.finishObj(Number(missing.length === 0));
  const { warnings, pieces } = formats.receiveWritten();
  return { warnings: [...missing, ...warnings], pieces };
}

function startGltf(formats: Formats, bytes: Uint8Array): void {
  const isText = !startOf(bytes).startsWith('glTF');
  const content = isText ? toUtf8(bytes) : bytes;
  formats.sendBytes(content);
  try {
    formats.api.startGltf();
  } catch (error) {
    // cgltf does not say where JSON goes wrong.
    try {
      if (isText) JSON.parse(new TextDecoder().decode(content));
    } catch (cause) {
      throw new FwglError('INVALID_MODEL', `It is not glTF, or its JSON is not well-formed: ${messageOf(cause)}.`);
    }
    throw error;
  }
}

/** @param imported - Given for a GLB from Assimp. See ReadOptions in engine/formats/gltf/reader/reader.hpp. */
async function readGltf(
  job: Job,
  bytes: Uint8Array,
  imported?: { unnamedImage: string; isZUp: boolean },
): Promise<Written> {
  const { formats } = job;
  startGltf(formats, bytes);
  const answer = formats.receive();
  const buffers = answer.rest(() => ({ number: answer.number(), uri: answer.text() }));
  await Promise.all(
    buffers.map(async ({ number, uri }) => {
      formats.sendBytes((await job.find(uri, false)).bytes);
      formats.api.supplyBuffer(number);
    }),
  );
  formats.api.listDracoMeshes();
  const compressed = formats.receive();
  if (!compressed.finished) await (await loadPart(import('#part/draco'))).decodeMeshes(formats, compressed);
  job.load.checkAborted();
  const scene = unescaped(job.url.hash.slice(1));
  formats.sendText(`${scene}\0${imported?.unnamedImage ?? ''}`);
  formats.api.finishGltf(
    Number(typeof createImageBitmap !== 'undefined'),
    Number(imported !== undefined),
    Number(imported?.isZUp ?? false),
  );
  return formats.receiveWritten();
}

/** Assimp converts the other formats to Y-up, but not FBX. The setting is near the start, in text or in binary. */
function isZUpFbx(bytes: Uint8Array, url: URL): boolean {
  if (!/^(Kaydara FBX|; FBX)/.test(startOf(bytes)) && !/\.fbx$/i.test(url.pathname)) return false;
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, 2 ** 20));
  const binary = start.match(/\0UpAxisS.{7}S.{11}S.{4}I(.)/s)?.[1].charCodeAt(0);
  return (binary ?? Number(start.match(/P: "UpAxis", "int", "Integer", "", ?(\d)/)?.[1])) === 2;
}

async function readImported(job: Job, bytes: Uint8Array): Promise<Written> {
  const { toGlb } = await loadPart(import('#part/import'));
  const glb = await toGlb(fileNameOf(job.url), bytes, async (path) => (await findOptional(job, path))?.bytes);
  // MD2 models often leave it to the game to say which texture they use.
  const isMd2 = startOf(bytes).startsWith('IDP2');
  const paths = isMd2 ? ['png', 'jpg', 'tga', 'bmp'].map((end) => `${stemOf(job.url)}.${end}`) : [];
  const skins = await Promise.all(paths.map((path) => findOptional(job, path)));
  const model = await readGltf(job, glb, {
    unnamedImage: paths[skins.findIndex(Boolean)] ?? '',
    isZUp: isZUpFbx(bytes, job.url),
  });
  const frameCount = isMd2 ? bytes[40] + bytes[41] * 256 : 0;
  if (frameCount > 1)
    model.warnings.push(
      new FwglError('UNSUPPORTED_FORMAT', `Assimp reads only the first of its ${frameCount} frames.`),
    );
  return model;
}

/** Converts the model to an archive, which stays in the formats module's memory. */
export async function readModel(type: FileType, bytes: Uint8Array, job: Job): Promise<Written> {
  if (type === 'obj') return readObj(job, bytes);
  if (type === 'gltf') return readGltf(job, bytes);
  if (type === 'imported') return readImported(job, bytes);
  // STL and PLY may be binary. As text they are ASCII, unless an editor has saved them as UTF-16.
  const isWide = !isBinaryStl(bytes) && encodingByStart(bytes) && /^(solid|ply)/i.test(startOf(bytes));
  job.formats.sendBytes(isWide ? toUtf8(bytes) : bytes);
  job.formats.api[type === 'stl' ? 'readStl' : 'readPly']();
  return job.formats.receiveWritten();
}
