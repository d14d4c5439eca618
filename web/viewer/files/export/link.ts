// A scene in a URL's fragment, which no server sees. docs/editor-files.md gives the format.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { t } from '../../language.js';
import { toBase64 } from './embedding.js';

const start = '#scene=';
const version = 1;
/** Chat and mail programs cut longer ones. */
const maxLinkLength = 16_000;
const maxTextBytes = 1_000_000;

export function isLink(hash: string): boolean {
  return hash.startsWith(start);
}

export function linkTo(xml: string): string {
  const bytes = strToU8(xml);
  const packed = bytes.length > maxTextBytes ? undefined : toBase64(deflateSync(bytes, { level: 9 }));
  if (!packed || packed.length > maxLinkLength)
    throw new Error(t('This scene is too large for a link. Share it as a zip.'));
  const safe = packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${location.origin}${location.pathname}${start}${version}.${safe}`;
}

export function readLink(hash: string): string {
  const [, given, packed] = hash.slice(start.length).match(/^(\d+)\.(.*)$/) ?? [];
  if (Number(given) > version) throw new Error(t('This link was made by a later version of the viewer.'));
  const tooLarge = new Error(t('This link holds more than a link may.'));
  // Deflate packs at most about a thousand to one, so this bounds the memory too.
  if (packed?.length > maxLinkLength) throw tooLarge;
  let bytes: Uint8Array;
  try {
    bytes = inflateSync(strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true));
  } catch {
    throw new Error(t('This link is damaged. It may have been cut short on its way.'));
  }
  if (bytes.length > maxTextBytes) throw tooLarge;
  return strFromU8(bytes);
}
