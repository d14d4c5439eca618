import { Cube, Plane, Scene, Sphere } from 'fwgl';
import { Body } from 'fwgl/physics';

export const g = 9.81;
export const step = 1 / 60;

/**
 * How far a float may be from its resting depth on a swell. It is a driven oscillator, whose amplitude exceeds the
 * swell's by ω² / (ω0² - ω²), and it lags the water by one step. In deep water, ω² is 2πg / wavelength.
 * @param draught - The volume that it displaces at rest, over its area at the waterline. ω0² is g / draught.
 */
export function bobbingError(amplitude, wavelength, draught) {
  const squared = (2 * Math.PI * g) / wavelength;
  return amplitude * (squared / (g / draught - squared) + Math.sqrt(squared) * step);
}

/** A scene that goes with its test, and gives Jolt's memory back. */
export function emptyScene(t) {
  const scene = new Scene();
  t.after(() => scene.dispose());
  return scene;
}

/** A scene with a floor at a height of 0. */
export function yard(t, floor = {}) {
  const scene = emptyScene(t);
  new Body(scene.addObject(new Plane({ id: 'floor', size: 100 })), floor);
  return scene;
}

export function box(scene, position, options = {}, node = {}) {
  return new Body(scene.addObject(new Cube({ size: 1, position, ...node })), options);
}

export function ball(scene, position, options = {}, node = {}) {
  return new Body(scene.addObject(new Sphere({ radius: 0.5, position, ...node })), options);
}

export function wall(scene, position, size, node = {}) {
  return box(scene, position, { type: 'static' }, { scale: size, ...node });
}

export function play(scene, seconds, beforeStep) {
  for (let i = 0; i < Math.round(seconds / step); i++) {
    beforeStep?.(i * step);
    scene.update(step);
  }
}

/** Of a component's node, in the world. */
export const where = ({ node }) => node.worldMatrix.slice(12, 15);

export const warningsOf = (scene) => scene.warnings.map(({ message }) => message).join('\n');

/** A list that fills with "event id" for all that a body, a character or a scene's physics hears. */
export function logOf(source) {
  const log = [];
  for (const event of ['contact', 'separate', 'enter', 'exit'])
    source.on(event, ({ id }) => log.push(`${event} ${id}`));
  return log;
}
