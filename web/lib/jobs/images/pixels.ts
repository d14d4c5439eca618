import type { ExchangeApi, FormatsApi } from '../../native/api.js';
import type { Exchange } from '../../native/exchange.js';

export interface ImageInput {
  bytes: Uint8Array;
  /** As in engine/scene/assets/assets.hpp. */
  flags: number;
}

export interface DecodedImage {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
  /** Of an HDR file, packed as the engine keeps it. */
  radiance?: Uint8Array;
}

type DecoderApi = ExchangeApi & Pick<FormatsApi, 'decodeImage'>;

/** Takes the result of bindings/images/send_image.hpp, as views of the module's memory. */
export function receiveImage(module: Exchange<ExchangeApi>, address: number): DecodedImage {
  const [width, height, radiance] = module.scratch;
  const pixelsAt = (start: number) => module.bytesAt(start, start && width * height * 4);
  return { width, height, data: pixelsAt(address), radiance: radiance ? pixelsAt(radiance) : undefined };
}

export function decodeImage(module: Exchange<DecoderApi>, { bytes, flags }: ImageInput): DecodedImage {
  module.sendBytes(bytes);
  return receiveImage(module, module.api.decodeImage(flags));
}
