// Reads a glTF file, fetches its buffers, and has its Draco meshes decoded.
import { FwglError, messageOf } from '../../errors.js';
import type { FormatsApi } from '../../native/api.js';
import type { Exchange, Written } from '../../native/exchange.js';
import { startOf, toUtf8 } from '../../text.js';
import type { DracoInput } from '../scripts/draco.js';
import { find, type ReaderInput, type ReaderJob, unescaped } from './reader.js';

export interface GltfInput extends ReaderInput {
  /** Given for a GLB from Assimp. See ReadOptions in engine/formats/gltf/reader/reader.hpp. */
  imported?: { unnamedImage: string };
}

function startGltf(formats: Exchange<FormatsApi>, bytes: Uint8Array): void {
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

/** Meshes are decoded in batches of about this many compressed bytes, so that several workers can share a file. */
const dracoBatchBytes = 2 ** 18;

async function decodeDraco(job: ReaderJob<FormatsApi>): Promise<void> {
  const { formats } = job;
  formats.api.listDracoMeshes();
  const answer = formats.receive();
  const next = () => answer.number();
  const batches: DracoInput[] = [];
  for (let room = 0; !answer.finished; ) {
    if (room <= 0) {
      batches.push({ meshes: [] });
      room = dracoBatchBytes;
    }
    const bytes = formats.bytesAt(next(), next()).slice();
    const lists = answer.list(() => ({ accessor: next(), attribute: next(), type: next(), width: next() }));
    batches[batches.length - 1].meshes.push({ bytes, lists });
    room -= bytes.length;
  }
  await Promise.all(
    batches.map(async (batch) => {
      for (const { accessor, bytes } of await job.ask<{ accessor: number; bytes: Uint8Array }[]>(
        'decodeDraco',
        batch,
      )) {
        formats.sendBytes(bytes);
        formats.api.supplyItems(accessor);
      }
    }),
  );
}

export async function readGltf(
  job: ReaderJob<FormatsApi>,
  bytes: Uint8Array,
  { imported }: GltfInput,
): Promise<Written> {
  const { formats } = job;
  startGltf(formats, bytes);
  const answer = formats.receive();
  const buffers = answer.rest(() => ({ number: answer.number(), uri: answer.text() }));
  await Promise.all(
    buffers.map(async ({ number, uri }) => {
      formats.sendBytes((await find(job, uri, false)).bytes);
      formats.api.supplyBuffer(number);
    }),
  );
  await decodeDraco(job);
  const scene = unescaped(job.url.hash.slice(1));
  formats.sendText(`${scene}\0${imported?.unnamedImage ?? ''}`);
  formats.api.finishGltf(Number(imported !== undefined));
  return formats.receiveWritten();
}
