// Reads and writes a Heightfield as a file. docs/navigation.md describes the format.
import { deflateSync, inflateSync } from 'fflate';
import { FwglError } from 'fwgl';
import type { Vec3 } from '../../math/types.js';
import { type Heightfield, type Layer, maxCells, maxLayers, tileCells, tileSide, walkable } from './heightfield.js';

const signature = new TextEncoder().encode('FWGLNAV\n');
const version = 1;
/** Byte offsets in the file. The checksum covers all that follows it. */
const at = { version: 8, checksum: 12, measures: 16, counts: 80, layers: 92 };
/** Byte offsets in a layer. */
const inLayer = {
  heights: 12,
  areas: 12 + tileCells,
  connections: 12 + 2 * tileCells,
  exactHeights: 12 + 3 * tileCells,
};
const layerBytes = inLayer.exactHeights + 4 * tileCells;

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

export function writeHeightfield(heightfield: Heightfield): Uint8Array<ArrayBuffer> {
  const body = new Uint8Array(heightfield.layers.length * layerBytes);
  heightfield.layers.forEach((layer, i) => {
    const start = i * layerBytes;
    new Uint32Array(body.buffer, start, 3).set([layer.x, layer.z, layer.base]);
    for (const name of ['heights', 'areas', 'connections'] as const) body.set(layer[name], start + inLayer[name]);
    new Float32Array(body.buffer, start + inLayer.exactHeights, tileCells).set(layer.exactHeights);
  });
  const packed = deflateSync(body);
  const bytes = new Uint8Array(at.layers + packed.length);
  const { radius, height, climb, cellSize, cellHeight, origin } = heightfield;
  bytes.set(signature);
  new Float64Array(bytes.buffer, at.measures, 8).set([radius, height, climb, cellSize, cellHeight, ...origin]);
  new Uint32Array(bytes.buffer, at.counts, 3).set([heightfield.tilesX, heightfield.tilesZ, heightfield.layers.length]);
  bytes.set(packed, at.layers);
  new Uint32Array(bytes.buffer, at.version, 2).set([version, crc32(bytes.subarray(at.measures))]);
  return bytes;
}

function damaged(why: string): FwglError {
  return new FwglError('INVALID_ARCHIVE', `This navmesh file is damaged: ${why}. Bake the mesh and save it again.`);
}

function checkSignature(bytes: Uint8Array): void {
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  if (signature.every((byte, i) => bytes[i] === byte)) return;
  if (start.startsWith('FWGLNAV')) throw damaged('it is cut short, or was copied as text, which changes line ends');
  let found = 'some other file';
  if (bytes.length === 0) found = 'an empty file';
  else if (start.trimStart().startsWith('<')) found = 'XML or an HTML page, which many servers send for a missing file';
  else if (start.startsWith('version https://git-lfs')) found = 'a Git LFS pointer, whose file has not been fetched';
  else if (bytes[0] === 0x1f && bytes[1] === 0x8b) found = 'a gzip file, which must be unpacked first';
  else if (start.startsWith('PK')) found = 'a zip file, which must be unpacked first';
  throw new FwglError('UNSUPPORTED_FORMAT', `This is not a file from a NavMesh's save(), but ${found}.`);
}

/** Detour trusts its input, so even a file with a valid checksum may not connect a cell across its tile's edge. */
function isValidLayer(layer: Layer, heightfield: Heightfield): boolean {
  const last = tileSide - 1;
  const outward = (x: number, z: number): number =>
    +(x === 0) | (+(z === last) << 1) | (+(x === last) << 2) | (+(z === 0) << 3);
  return (
    layer.x < heightfield.tilesX &&
    layer.z < heightfield.tilesZ &&
    layer.base < 2 ** 13 &&
    layer.areas.every((area) => area === 0 || area === walkable) &&
    layer.connections.every((bits, cell) => (bits & outward(cell % tileSide, Math.floor(cell / tileSide))) === 0) &&
    layer.exactHeights.every(Number.isFinite)
  );
}

export function readHeightfield(given: Uint8Array): Heightfield {
  checkSignature(given);
  if (given.length < at.layers) throw damaged('it is cut short');
  // Copied, so that typed views of it are aligned.
  const bytes = new Uint8Array(given);
  const [found, checksum] = new Uint32Array(bytes.buffer, at.version, 2);
  if (found > version) {
    const message = `This navmesh file is of version ${found}, and this fwgl reads up to ${version}.`;
    throw new FwglError('UNSUPPORTED_VERSION', `${message} Update fwgl, or bake the mesh again.`);
  }
  if (found === 0 || checksum !== crc32(bytes.subarray(at.measures)))
    throw damaged('its checksum is wrong, so it has been cut short or changed');

  const [radius, height, climb, cellSize, cellHeight, x, y, z] = new Float64Array(bytes.buffer, at.measures, 8);
  const [tilesX, tilesZ, count] = new Uint32Array(bytes.buffer, at.counts, 3);
  const isPossible =
    [radius, height, climb, cellSize, cellHeight].every((length) => length >= 1e-5 && length < 1e9) &&
    [x, y, z].every((coordinate) => Math.abs(coordinate) < 1e30) &&
    tilesX * tilesZ > 0 &&
    tilesX * tilesZ * tileCells <= maxCells &&
    count <= maxLayers;
  if (!isPossible) throw damaged('its measures are impossible');

  let body: Uint8Array;
  try {
    // The spare bytes reveal a stream that is too long.
    body = inflateSync(bytes.subarray(at.layers), { out: new Uint8Array(count * layerBytes + 4) });
  } catch {
    throw damaged('its cells cannot be unpacked');
  }
  if (body.length !== count * layerBytes) throw damaged('it has the wrong number of cells');
  const layers = Array.from({ length: count }, (_, i): Layer => {
    const start = i * layerBytes;
    const [x, z, base] = new Uint32Array(body.buffer, start, 3);
    const [heights, areas, connections] = [inLayer.heights, inLayer.areas, inLayer.connections].map((from) =>
      body.subarray(start + from, start + from + tileCells),
    );
    const exactHeights = new Float32Array(body.buffer, start + inLayer.exactHeights, tileCells);
    return { x, z, base, heights, areas, connections, exactHeights };
  });
  const origin: Vec3 = [x, y, z];
  const heightfield = { radius, height, climb, cellSize, cellHeight, origin, tilesX, tilesZ, layers };
  if (!layers.every((layer) => isValidLayer(layer, heightfield))) throw damaged('its cells are impossible');
  return heightfield;
}
