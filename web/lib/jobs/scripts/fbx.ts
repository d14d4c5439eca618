import glue from '#glue/fbx';
import type { ExchangeApi } from '../../native/api.js';
import { encodeText, type Written } from '../../native/exchange.js';
import { startOf, toUtf8 } from '../../text.js';
import { findOptional, type ReaderJob, reader } from '../readers/reader.js';
import { serve } from '../serve.js';

/** bindings/fbx/fbx.cpp. */
interface FbxApi extends ExchangeApi {
  startFbx(): void;
  supplyImage(): void;
  finishFbx(inMetres: number): void;
}

async function readFbx(job: ReaderJob<FbxApi>, bytes: Uint8Array): Promise<Written> {
  const { formats } = job;
  formats.sendBytes(startOf(bytes).startsWith('Kaydara') ? bytes : toUtf8(bytes));
  formats.api.startFbx();
  const answer = formats.receive();
  const paths = answer.rest(() => answer.text());
  await Promise.all(
    paths.map(async (path) => {
      const image = await findOptional(job, path);
      if (!image) return;
      formats.sendBytes(encodeText(`${path}\0`), image.bytes);
      formats.api.supplyImage();
    }),
  );
  formats.api.finishFbx(Number(job.inMetres));
  return formats.receiveWritten();
}

export const script = serve({ fbx: reader(glue, readFbx) });
