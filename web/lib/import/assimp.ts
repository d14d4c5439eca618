// The job that converts a model to GLB with Assimp.
import startAssimp from '#glue/assimp';
import { FwglError, messageOf } from '../errors.js';
import type { Job } from '../jobs/job.js';
import { fileNameOf, findOptional, type ReaderInput, stemOf } from '../jobs/readers/reader.js';
import { serve } from '../jobs/serve.js';
import { instantiate } from '../native/wasm.js';
import { startOf } from '../text.js';
import { type Attempt, colladaAttempts } from './collada.js';
import { correctGlb } from './converted-glb.js';
import { binaryOmissions } from './omissions.js';

/** A file may name another that names a third. */
const maxRounds = 4;
const maxFiles = 64;

type Files = Map<string, Uint8Array | undefined>;

/**
 * Each try has an instance of its own, since Assimp traps on some files. Files that it asks for are added to `files`.
 */
async function convert(job: Job, name: string, bytes: Uint8Array, files: Files): Promise<Uint8Array | undefined> {
  const assimp = await instantiate(startAssimp, job.wasm).catch((cause) => {
    const hint = "The page's content security policy may lack 'unsafe-eval', which it needs.";
    throw new FwglError('INVALID_WASM', `Assimp could not be started (${messageOf(cause)}). ${hint}`, { cause });
  });
  const exists = (path: string) => {
    if (!files.has(path) && files.size < maxFiles) files.set(path, undefined);
    return files.get(path) !== undefined;
  };
  try {
    const result = assimp.ConvertFile(name, 'glb2', bytes, exists, (path) => files.get(path));
    return result.IsSuccess() ? result.GetFile(0).GetContent() : undefined;
  } catch {
    return undefined;
  }
}

/** Assimp asks for some files in lower case. The model itself has their stems as they are spelt. */
function respell(path: string, bytes: Uint8Array): string {
  const text = new TextDecoder('latin1').decode(bytes);
  const stem = path.replace(/\.\w*$/, '');
  const at = text.toLowerCase().indexOf(`"${stem}"`);
  return at < 0 ? path : text.slice(at + 1, at + 1 + stem.length) + path.slice(stem.length);
}

async function toGlb(job: Job, name: string, bytes: Uint8Array): Promise<Uint8Array | undefined> {
  const files: Files = new Map();
  let glb: Uint8Array | undefined;
  for (let round = 0; round < maxRounds; round++) {
    const known = files.size;
    glb = await convert(job, name, bytes, files);
    const asked = [...files.keys()].slice(known);
    await Promise.all(
      asked.map(async (path) => files.set(path, (await findOptional(job, respell(path, bytes)))?.bytes)),
    );
    if (!asked.some((path) => files.get(path))) break;
  }
  return glb;
}

async function convertFirstAccepted(job: Job, name: string, bytes: Uint8Array): Promise<Attempt & { glb: Uint8Array }> {
  for (const attempt of colladaAttempts(bytes)) {
    const glb = await toGlb(job, 'model.dae', attempt.bytes);
    if (glb) return { ...attempt, glb };
  }
  const glb = await toGlb(job, name, bytes);
  if (glb) return { bytes, glb, clipNames: new Map(), omitted: new Set(binaryOmissions(bytes)), unit: 1 };
  throw new FwglError(
    'INVALID_MODEL',
    'Assimp, which reads this format, refuses it and gives no reason. It is damaged, or uses a version or a feature that Assimp lacks. Export the model as glTF.',
  );
}

async function importModel(job: Job, { bytes, url: address }: ReaderInput) {
  const url = new URL(address);
  const { glb, ...attempt } = await convertFirstAccepted(job, fileNameOf(url), bytes);
  // MD2 models often leave it to the game to say which texture they use.
  const isMd2 = startOf(bytes).startsWith('IDP2');
  const paths = isMd2 ? ['png', 'jpg', 'tga', 'bmp'].map((end) => `${stemOf(url)}.${end}`) : [];
  const skins = await Promise.all(paths.map((path) => findOptional(job, path)));
  const warnings = Array.from(
    attempt.omitted,
    (phrase) => new FwglError('UNSUPPORTED_FORMAT', `It is shown without ${phrase}.`),
  );
  const frameCount = isMd2 ? bytes[40] + bytes[41] * 256 : 0;
  if (frameCount > 1)
    warnings.push(new FwglError('UNSUPPORTED_FORMAT', `Assimp reads only the first of its ${frameCount} frames.`));
  const imported = { unnamedImage: paths[skins.findIndex(Boolean)] ?? '' };
  return { glb: correctGlb(glb, attempt, warnings), imported, warnings };
}

export const script = serve({ importModel });
