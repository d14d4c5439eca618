import glue from '#glue/formats';
import { joinBytes } from '../../files.js';
import type { FormatsApi } from '../../native/api.js';
import { encodingByStart, startOf, toUtf8 } from '../../text.js';
import { decodeImage } from '../images/pixels.js';
import { type Job, startInstance, withSharedInstance } from '../job.js';
import { readGltf } from '../readers/gltf.js';
import { readObj } from '../readers/obj.js';
import { reader } from '../readers/reader.js';
import { isBinaryStl } from '../readers/stl.js';
import { serve } from '../serve.js';

/** STL and PLY may be binary. As text they are ASCII, unless an editor has saved them as UTF-16. */
function scanReader(read: 'readStl' | 'readPly') {
  return reader<FormatsApi>(glue, ({ formats }, bytes) => {
    const isWide = !isBinaryStl(bytes) && encodingByStart(bytes) && /^(solid|ply)/i.test(startOf(bytes));
    formats.sendBytes(isWide ? toUtf8(bytes) : bytes);
    formats.api[read]();
    return formats.receiveWritten();
  });
}

async function writePng(job: Job, { bytes, width, height }: { bytes: Uint8Array; width: number; height: number }) {
  const formats = await startInstance<FormatsApi>(glue, job);
  formats.sendBytes(bytes);
  formats.api.writePng(width, height);
  return joinBytes(formats.receiveWritten().pieces);
}

/** The input is an archive. It asks its caller to `decode` any WebP, KTX2 or EXR image that must be converted. */
async function writeGlb(job: Job, { bytes }: { bytes: Uint8Array }) {
  const formats = await startInstance<FormatsApi>(glue, job);
  formats.sendBytes(bytes);
  formats.api.startGlb();
  while (formats.api.writeGlb()) {
    for (let address = formats.api.findWantedImage(); address; address = formats.api.findWantedImage()) {
      const [size, flags] = formats.scratch;
      formats.sendBytes(await job.ask<Uint8Array>('decode', { bytes: formats.bytesAt(address, size).slice(), flags }));
      formats.api.supplyPixels();
    }
  }
  const { warnings, pieces } = formats.receiveWritten();
  return { warnings, bytes: joinBytes(pieces) };
}

export const script = serve({
  gltf: reader(glue, readGltf),
  obj: reader(glue, readObj),
  stl: scanReader('readStl'),
  ply: scanReader('readPly'),
  decodeImage: withSharedInstance(glue, decodeImage),
  writePng,
  writeGlb,
});
