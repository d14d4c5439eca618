import { FwglError } from './errors.js';

export function encodingByStart([first, second, third, fourth]: Uint8Array): string | undefined {
  if (
    (first === 0xff && second === 0xfe && third === 0 && fourth === 0) ||
    (first === 0 && second === 0 && third === 0xfe)
  )
    return 'utf-32';
  // Without a byte order mark, UTF-16 shows by the zeros beside its first letters.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0 && third > 0 && fourth === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0 && third === 0 && fourth > 0))
    return 'utf-16be';
  return undefined;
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
 * Text as people save it, as the UTF-8 that the engine reads. Valid UTF-8 is taken as such whatever it declares,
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
