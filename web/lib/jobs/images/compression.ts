// WebGL's compressed textures: which the device has, and uploading them.
import { makeCanvas } from '../../canvases.js';

/** The extensions of each Family of engine/formats/image/decoders/ktx2/ktx2.hpp. */
const families = [
  ['WEBGL_compressed_texture_astc'],
  ['EXT_texture_compression_bptc'],
  ['WEBGL_compressed_texture_etc'],
  ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'],
];
const [astcBit, bptcBit, etcBit] = [1, 2, 4];

/** This and `CompressedLevels` are as in that header. */
export interface Device {
  families: number;
  emulated: number;
  maxTextureSize: number;
}

export interface CompressedLevels {
  family: number;
  format: number;
  srgbFormat: number;
  firstLevel: number;
  alpha: number;
  levels: Uint8Array[];
}

export const noDevice: Device = { families: 0, emulated: 0, maxTextureSize: 0 };

function enable(gl: WebGL2RenderingContext, family: number): boolean {
  return families[family].every((name) => gl.getExtension(name));
}

let device: Device | undefined;

/** An image may load before any canvas is drawn on, so this asks a context of its own. */
export function findDevice(): Device {
  if (device) return device;
  const gl = makeCanvas(1, 1).getContext('webgl2') as WebGL2RenderingContext | null;
  if (!gl || gl.isContextLost()) return noDevice;
  const bits = families.reduce((sum, _, family) => sum | (Number(enable(gl, family)) << family), 0);
  // Mesa offers the phones' formats on desktop GPUs too, and decompresses them.
  const isMesaDesktop =
    bits & bptcBit && /Linux|CrOS/.test(navigator.userAgent) && !/Android/.test(navigator.userAgent);
  device = {
    families: bits,
    emulated: isMesaDesktop ? astcBit | etcBit : 0,
    maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
  };
  // A page may have only so many contexts.
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return device;
}

/** To the bound texture. False if this context lacks the format, as one that was restored on another GPU may. */
export function uploadLevels(
  gl: WebGL2RenderingContext,
  { width, height }: { width: number; height: number },
  { family, format, srgbFormat, firstLevel, levels }: CompressedLevels,
  isSrgb: boolean,
): boolean {
  if (!enable(gl, family)) return false;
  levels.forEach((blocks, level) => {
    const [columns, rows] = [width, height].map((side) => Math.max(side >> (firstLevel + level), 1));
    gl.compressedTexImage2D(gl.TEXTURE_2D, level, isSrgb ? srgbFormat : format, columns, rows, 0, blocks);
  });
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
  return true;
}
