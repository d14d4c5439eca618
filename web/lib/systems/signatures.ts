// Recognises sound and image files by their magic numbers, since Node has no decoder to try them with.
import { FwglError } from 'fwgl';

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 512));

/** WAV, Ogg, FLAC, MP3 with a tag, MP4, WebM, AIFF and CAF. */
const soundSignature = /^(RIFF....WAVE|OggS|fLaC|ID3|....ftyp|.E\xdf\xa3|FORM....AIF|caff)/s;
/** A frame of MP3 or AAC. 0xfffe is the byte order mark of UTF-16 text. */
const frameSync = /^\0*\xff[\xe0-\xfd]/;

/** PNG, JPEG, GIF, BMP, WebP, AVIF, KTX2, OpenEXR, Radiance HDR and SVG. */
const imageSignature =
  /^(\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0\0\0|RIFF....WEBP|....ftypavi|\xabKTX 20|v\/1|#\?R(ADIANCE|GBE))|<svg[\s>]/s;

export function checkSound(bytes: Uint8Array): void {
  const start = startOf(bytes);
  if (!soundSignature.test(start) && !frameSync.test(start))
    throw new FwglError('UNSUPPORTED_FORMAT', 'It is not a sound.');
}

export function checkImage(bytes: Uint8Array): void {
  // TGA has no signature, but its second and third bytes have few values.
  const isTga = bytes[1] <= 1 && [1, 2, 3, 9, 10, 11].includes(bytes[2]);
  if (!isTga && !imageSignature.test(startOf(bytes))) throw new FwglError('INVALID_IMAGE', 'It is not an image.');
}
