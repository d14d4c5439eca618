import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

export const humanoid = join(root, 'scenes/models/humanoid.glb');

export const placeOf = (node) => node.worldMatrix.slice(12, 15);

export const radians = (degrees) => (degrees * Math.PI) / 180;

export const ease = (part) => (1 - Math.cos(Math.PI * part)) / 2;

/** Lets `seconds` pass in equal steps. */
export function advance(scene, seconds, steps = 1) {
  for (let i = 0; i < steps; i++) scene.update(seconds / steps);
}

/** A clip that takes one property straight from one value to another. */
export function slide(name, from, to, { seconds = 1, property = 'position', target, ...more } = {}) {
  return { name, tracks: [{ target, property, times: [0, seconds], values: [from, to] }], ...more };
}

/** A V-ART action. Each movement is [joint, duration, ...segments], and each segment [dof, from, to, place, inside]. */
export function actionXml(movements, { speed = 1, cycle = false, curve = 'linear', name = 'test' } = {}) {
  const segment = ([dof, from, to, place, inside = '']) =>
    `<dof_movement dofID="${dof}" initialTime="${from}" finalTime="${to}" finalPosition="${place}">${inside}</dof_movement>`;
  const movement = ([joint, duration, ...segments]) =>
    `\n<joint_movement joint_name="${joint}" duration="${duration}"><interpolation type="${curve}"/>${segments.map(segment).join('')}</joint_movement>`;
  return `<action action_name="${name}" speed="${speed}" cycle="${cycle}">${movements.map(movement).join('')}\n</action>`;
}
