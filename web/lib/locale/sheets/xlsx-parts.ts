// A workbook is a zip of XML parts, which name each other through relationships (ECMA-376, part 2).
import { unzipSync } from 'fflate';
import { FwglError } from 'fwgl';
import { SaxesParser } from 'saxes';
import { messageOf } from '../../errors.js';
import { escapeXml } from '../../xml-entities.js';

/** The custom property that lists a workbook's languages, in their order. Excel and LibreOffice keep it. */
export const languagesProperty = 'fwgl-languages';

const largestPart = 2 ** 30;
const chunkBytes = 2 ** 16;

/** Elements are named without their prefixes. */
export interface Visitor {
  open?(name: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(name: string): void;
}

export interface Relationship {
  id: string;
  /** The last word of its type, which is the same in both editions of the standard. */
  type: string;
  part: string;
}

export function damaged(why: string, cause?: unknown): FwglError {
  return new FwglError('UNSUPPORTED_FORMAT', `This workbook is damaged or cut short (${why}).`, { cause });
}

/** OOXML writes a character that XML cannot hold as `_x000D_`, and a lookalike's underscore as `_x005F_`. */
export function escapeCell(text: string): string {
  const hex = (character: string) => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const unwritable = /(?![\t\n\x7f-\x9f])[\p{Cc}\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu;
  return escapeXml(text, 'content').replace(unwritable, (found) => `_x${hex(found)}_`);
}

export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

const plainName = (name: string): string => name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export class Parts {
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Streams one part through the visitor, without unpacking the others. Returns false if there is no such part. */
  visit(part: string, { open, text, close }: Visitor): boolean {
    try {
      const [bytes] = Object.values(unzipSync(this.#bytes, { filter: (file) => this.#isWanted(file, part) }));
      if (!bytes) return false;
      const parser = new SaxesParser({ position: false });
      if (open) parser.on('opentag', (tag) => open(localName(tag.name), tag.attributes as Record<string, string>));
      if (close) parser.on('closetag', (tag) => close(localName(tag.name)));
      if (text) for (const event of ['text', 'cdata'] as const) parser.on(event, text);
      const decoder = new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[bytes[0]] ?? 'utf-8', { fatal: true });
      for (let at = 0; at < bytes.length; at += chunkBytes)
        parser.write(decoder.decode(bytes.subarray(at, at + chunkBytes), { stream: true }));
      parser.close();
      return true;
    } catch (cause) {
      throw cause instanceof FwglError ? cause : damaged(messageOf(cause), cause);
    }
  }

  /** @param part - Empty for the package's own. */
  relationshipsOf(part: string): Relationship[] {
    const found: Relationship[] = [];
    this.visit(part.replace(/[^/]*$/, '_rels/$&.rels'), {
      open(name, { Id: id, Type: type = '', Target: target = '', TargetMode: mode }) {
        if (name !== 'Relationship' || mode === 'External') return;
        const path = decodeURIComponent(new URL(target, `zip:/${part}`).pathname);
        found.push({ id, type: type.slice(type.lastIndexOf('/') + 1), part: path.slice(1) });
      },
    });
    return found;
  }

  #isWanted({ name, originalSize }: { name: string; originalSize: number }, part: string): boolean {
    if (plainName(name) !== plainName(part)) return false;
    if (originalSize <= largestPart) return true;
    throw new FwglError('LIMIT_EXCEEDED', `${part} unpacks to ${originalSize} bytes, and the limit is ${largestPart}.`);
  }
}
