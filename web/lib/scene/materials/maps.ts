// Reads and writes the textures of materials and scenes, by their names in engine/schema.

import { restoreImages } from '../../assets/idle-images.js';
import { checkImageUseSoon } from '../../assets/image-jobs.js';
import { FwglError, wrongValue } from '../../errors.js';
import type { Owner } from '../../graph/property.js';
import type { Handle } from '../../native/api.js';
import { engine, native } from '../../native/engine.js';
import { isAddress } from '../../native/wasm.js';
import { Texture, textures } from './texture.js';

export function handleOfMap(owner: Owner, name: string): Handle {
  restoreImages(owner);
  engine.sendText(name);
  return native.getMap(owner._handle);
}

export function putMap(owner: Owner, name: string, map: Owner | null): void {
  restoreImages(map);
  engine.sendText(name);
  native.setMap(owner._handle, map?._handle ?? 0);
  checkImageUseSoon();
}

/** As in XML, an address stands for a texture of that file. */
export function toTexture(name: string, value: unknown): Texture | null {
  if (isAddress(value)) return value === '' ? null : new Texture(value);
  if (value !== null && !(value instanceof Texture))
    throw wrongValue(name, "a Texture, an address such as 'crate.png', or null", value);
  if (value?.disposed) throw new FwglError('DISPOSED', 'This texture has been disposed, and can no longer be used.');
  return value;
}

export function getMap(owner: Owner, name: string): Texture | null {
  return textures.of(handleOfMap(owner, name), Texture.prototype);
}

export function setMap(owner: Owner, name: string, value: unknown): void {
  putMap(owner, name, toTexture(name, value));
}

/** Gives a class an accessor for each of these textures, and returns their names. */
export function defineTextures(type: { prototype: Owner }, names: string[]): string[] {
  for (const name of names) {
    Object.defineProperty(type.prototype, name, {
      configurable: true,
      get(this: Owner): Texture | null {
        return getMap(this, name);
      },
      set(this: Owner, value: unknown): void {
        setMap(this, name, value);
      },
    });
  }
  return names;
}
