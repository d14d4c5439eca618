// A material's values for its custom shader. bindings/core/uniforms.cpp checks them against the shader's declarations.
import { FwglError, wrongValue } from '../../errors.js';
import type { Owner } from '../../graph/property.js';
import { engine, native } from '../../native/engine.js';
import { Color, toChannels } from '../../values/color.js';
import { numbersIn } from '../../values/point.js';
import { getMap, setMap } from './maps.js';
import { Texture } from './texture.js';

function mapFor(material: Owner, name: string): string {
  engine.sendText(name);
  return `shaderMap${native.findSampler(material._handle) + 1}`;
}

function numbersFor(name: string, value: unknown): number[] {
  if (typeof value === 'number' || typeof value === 'boolean') return [Number(value)];
  const numbers = value instanceof Color ? toChannels(name, value) : numbersIn(value, 'xyzw');
  if (numbers.length > 0 && numbers.length <= 16) return numbers;
  throw wrongValue(name, 'a number, a flag, up to 16 numbers, a colour or a Texture', value);
}

export function setUniform(material: Owner, name: unknown, value: unknown): void {
  if (typeof name !== 'string') throw wrongValue("A uniform's name", 'a string', name);
  if (value instanceof Texture) {
    setMap(material, mapFor(material, name), value);
    return;
  }
  const numbers = typeof value === 'string' ? [] : numbersFor(name, value);
  engine.sendText(`${name}\0${typeof value === 'string' ? value : ''}`);
  engine.scratch.set(numbers);
  native.setUniform(material._handle, numbers.length);
}

export function getUniform(material: Owner, name: string): number | number[] | Texture | null {
  engine.sendText(name);
  const count = native.getUniform(material._handle);
  if (count > 0) return count === 1 ? engine.scratch[0] : [...engine.scratch.subarray(0, count)];
  try {
    return getMap(material, mapFor(material, name));
  } catch (error) {
    if (error instanceof FwglError && error.code === 'INVALID_ARGUMENT') return null;
    throw error;
  }
}
