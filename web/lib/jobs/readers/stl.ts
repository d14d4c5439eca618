export function isBinaryStl(bytes: Uint8Array): boolean {
  return (
    bytes.length >= 84 && bytes.length === 84 + 50 * new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true)
  );
}
