// Reads and writes the textures of materials and scenes, by the names of engine/scene/maps.cpp.
import { wrongValue } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Owner } from './property.js';
import { Texture, textures } from './texture.js';

export function handleOfMap(owner: Owner, name: string): Handle {
  engine.sendText(name);
  return native.getMap(owner._handle);
}

export function putMap(owner: Owner, name: string, map: Owner | null): void {
  engine.sendText(name);
  native.setMap(owner._handle, map?._handle ?? 0);
}

export function checkTexture(name: string, value: unknown): asserts value is Texture | null {
  if (value !== null && !(value instanceof Texture))
    throw wrongValue(name, "a Texture, such as new Texture('crate.png'), or null", value);
}

export function getMap(owner: Owner, name: string): Texture | null {
  return textures.of(handleOfMap(owner, name), Texture.prototype);
}

export function setMap(owner: Owner, name: string, value: unknown): void {
  checkTexture(name, value);
  putMap(owner, name, value);
}
