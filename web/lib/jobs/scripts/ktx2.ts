// The KTX2 transcoder, and the page's side of an image that stays compressed.
import glue from '#glue/ktx2';
import type { ExchangeApi } from '../../native/api.js';
import type { Exchange } from '../../native/exchange.js';
import { type CompressedLevels, type Device, findDevice, noDevice, uploadLevels } from '../images/compression.js';
import { type DecodedImage, type ImageInput, receiveImage } from '../images/pixels.js';
import { type Job, startInstance, withSharedInstance } from '../job.js';
import { serve } from '../serve.js';

interface Ktx2Api extends ExchangeApi {
  transcode(flags: number, families: number, emulated: number, maxTextureSize: number): number;
}

/** It has either levels or pixels. */
type Transcoded = DecodedImage & CompressedLevels;

export interface CompressedImage {
  width: number;
  height: number;
  /** Its AlphaClass. */
  alpha: number;
  /** To the bound texture, with its mip levels. False if the context cannot take them. */
  upload(gl: WebGL2RenderingContext, isSrgb: boolean): boolean;
  /** Transcodes the file again, on this thread. The pixels are valid until the next call. */
  readPixels(): DecodedImage['data'];
}

function transcode(
  module: Exchange<Ktx2Api>,
  { bytes, flags, device = noDevice }: ImageInput & { device?: Device },
): Transcoded {
  module.sendBytes(bytes);
  const image = receiveImage(
    module,
    module.api.transcode(flags, device.families, device.emulated, device.maxTextureSize),
  );
  const answer = module.receive();
  const [family, format, srgbFormat, firstLevel, alpha] = Array.from({ length: 5 }, () => answer.number());
  const levels = answer.rest(() => module.bytesAt(answer.number(), answer.number()));
  return { ...image, family, format, srgbFormat, firstLevel, alpha, levels };
}

/**
 * The engine asks for pixels in the middle of a frame or a pick, and cannot wait for an instance to start. So one is kept
 * ready. It is replaced after use, since its memory has then grown.
 */
let spare: Exchange<Ktx2Api>;
let renewal: Promise<void> | undefined;

function renewSpare(start: Pick<Job, 'wasm' | 'maxMemory'>): Promise<void> {
  renewal ??= startInstance<Ktx2Api>(glue, start)
    .then((started) => {
      spare = started;
    })
    .finally(() => {
      renewal = undefined;
    });
  return renewal;
}

async function holdLevels(
  input: ImageInput,
  transcoded: Transcoded,
  start: Pick<Job, 'wasm' | 'maxMemory'>,
): Promise<CompressedImage> {
  if (!spare) await renewSpare(start);
  return {
    width: transcoded.width,
    height: transcoded.height,
    alpha: transcoded.alpha,
    upload: (gl, isSrgb) => uploadLevels(gl, transcoded, transcoded, isSrgb),
    readPixels() {
      // If no new one can start, this one serves on.
      renewSpare(start).catch(() => {});
      return transcode(spare, input).data;
    },
  };
}

export const script = { ...serve({ transcode: withSharedInstance(glue, transcode) }), findDevice, holdLevels };
