// Passes a model to the job that reads its format, and fetches the files that the job asks for.
import { findFile } from '../assets/find-file.js';
import { loadPart } from '../errors.js';
import type { JobFunction } from '../jobs/job.js';
import { defineModule, type JobModule, runJob } from '../jobs/job-module.js';
import { dracoModule, fbxModule, formatsModule, gltfModule, threeMfModule } from '../jobs/modules.js';
import type { GltfInput } from '../jobs/readers/gltf.js';
import type { SideFile } from '../jobs/readers/reader.js';
import type { DracoInput } from '../jobs/scripts/draco.js';
import type { JobOptions } from '../jobs/serve.js';
import type { Written } from '../native/exchange.js';
import type { FileType } from './file-types.js';
import type { Load } from './load.js';

type ReaderType = Exclude<FileType, 'archive' | 'scene' | 'imported'>;
type Reader<Type extends string> = JobModule<Record<Type, JobFunction<GltfInput, Written>>>;

/** The module that reads each type, with a job of the type's name. */
const readers: { [Type in ReaderType]: Reader<Type> } = {
  gltf: gltfModule,
  fbx: fbxModule,
  obj: formatsModule,
  stl: formatsModule,
  ply: formatsModule,
  '3mf': threeMfModule,
};

const assimpModule = /* @__PURE__ */ defineModule(
  () => import('#job/assimp'),
  () => new URL('./fwgl-assimp.js', import.meta.url),
  async () => (await loadPart(import('#part/import'))).compiled(),
);

export interface ModelFile {
  bytes: Uint8Array;
  /** Whether nothing else uses the bytes, so that a worker may take them. */
  isOwn: boolean;
  /** The base of its relative URLs. */
  base: URL;
  inMetres: boolean;
}

/** Downloads a reader in parallel with the file that will probably need it. Errors are left for `readModel` to report. */
export function prefetchReader(url: URL): void {
  const extension = url.pathname.split('.').at(-1)?.toLowerCase().replace('glb', 'gltf') ?? '';
  if (Object.hasOwn(readers, extension)) readers[extension as ReaderType]().catch(() => {});
}

/** Draco takes about ten times as long for each byte as the readers do. */
const longDracoBytes = 2 ** 13;
/** A 3MF unpacks to about ten times its size. */
const longZipBytes = 2 ** 13;
/** glTF is mostly copied, and not parsed. */
const longGltfBytes = 2 ** 18;

/** A small glTF file may have large buffers beside it. */
function isLongGltf(bytes: Uint8Array): boolean {
  if (bytes.length >= longGltfBytes) return true;
  const text = new TextDecoder().decode(bytes);
  // Counting the buffer views as well as the buffers doubles the sum.
  const lengths = Array.from(text.matchAll(/"byteLength"\s*:\s*(\d+)/g), ([, digits]) => Number(digits));
  return lengths.reduce((sum, each) => sum + each, 0) >= 2 * longGltfBytes;
}

function hostOf(base: URL, load: Load): JobOptions['host'] {
  return {
    async find({ reference, isPath }: { reference: string; isPath: boolean }): Promise<SideFile> {
      const found = await findFile(reference, base, isPath, (each) => load.read(each));
      return { url: found.url.href, base: found.base.href, bytes: found.bytes };
    },
    decodeDraco(input: DracoInput) {
      const isLong = input.meshes.reduce((sum, { bytes }) => sum + bytes.length, 0) >= longDracoBytes;
      return runJob(dracoModule, 'decode', input, { isLong, signal: load.signal });
    },
  };
}

/**
 * Converts the model to an archive.
 * @param url - For its file name.
 */
export async function readModel(
  type: ReaderType | 'imported',
  { bytes, isOwn, base, inMetres }: ModelFile,
  url: URL,
  load: Load,
): Promise<Written> {
  const input = { bytes, url: url.href, base: base.href, inMetres };
  const options = { host: hostOf(base, load), signal: load.signal, transfers: isOwn };
  if (type !== 'imported') {
    let isLong = type === 'gltf' ? isLongGltf(bytes) : undefined;
    if (type === '3mf') isLong = bytes.length >= longZipBytes;
    return runJob(readers[type] as Reader<string>, type, input, { ...options, isLong });
  }
  gltfModule().catch(() => {});
  // Assimp is slow to start, however small the file.
  const { glb, imported, warnings } = await runJob(assimpModule, 'importModel', input, { ...options, isLong: true });
  const model = await runJob(gltfModule, 'gltf', { ...input, bytes: glb, imported }, { ...options, transfers: true });
  return { pieces: model.pieces, warnings: [...model.warnings, ...warnings] };
}
