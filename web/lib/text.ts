// Detects a text file's encoding. The WHATWG sniffers take undeclared text for either UTF-8 or Windows-1252, never for
// whichever fits, and statistical detectors guess wrongly on short files, so only the decoding is left to TextDecoder.
import { FwglError } from './errors.js';

/** A byte order mark, or for UTF-16 without one, the zeros beside its first two letters. */
const signatures = Object.entries({
  'utf-32': /^(\xff\xfe\0\0|\0\0\xfe)/,
  'utf-16le': /^(\xff\xfe|[^\0]\0[^\0]\0)/,
  'utf-16be': /^(\xfe\xff|\0[^\0]\0[^\0])/,
});

export function encodingByStart(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return signatures.find(([, signature]) => signature.test(start))?.[0];
}

/** Several times quicker than decoding, which also makes a string as large as the file. */
function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const whole = bytes.length & ~7;
  let bits = 0;
  for (let at = 0; at < whole; at += 8) bits |= view.getInt32(at, true) | view.getInt32(at + 4, true);
  return (bits & 0x80808080) === 0 && bytes.subarray(whole).every((byte) => byte < 0x80);
}

function isUtf8(bytes: Uint8Array): boolean {
  if (isAscii(bytes)) return true;
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** What an XML declaration names, unless that is Unicode, which the bytes have just proved not to be. */
function declaredEncoding(bytes: Uint8Array): string | undefined {
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  return start.match(/^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([^"']+)/i)?.[1];
}

/**
 * Converts a text file to the UTF-8 that the engine reads. Valid UTF-8 is taken as such whatever it declares,
 * since editors change the encoding and leave the declaration. What is neither declared nor Unicode is Windows-1252.
 */
export function toUtf8(bytes: Uint8Array): Uint8Array {
  const encoding = encodingByStart(bytes) ?? (isUtf8(bytes) ? undefined : (declaredEncoding(bytes) ?? 'windows-1252'));
  if (!encoding) return bytes;
  try {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no € and no curly quotes.
    return new TextEncoder().encode(new TextDecoder(encoding).decode(bytes, { stream: true }));
  } catch {
    throw new FwglError('UNSUPPORTED_FORMAT', `Its text encoding, ${encoding}, cannot be read. Save it as UTF-8.`);
  }
}

/** The first kilobyte as text, without leading white space, for recognising a file's format. */
export function startOf(bytes: Uint8Array): string {
  const encoding = encodingByStart(bytes)?.match(/utf-16.*/)?.[0];
  return new TextDecoder(encoding).decode(bytes.subarray(0, 1024)).trimStart();
}
