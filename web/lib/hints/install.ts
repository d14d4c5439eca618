// Tells people who come from three.js what to write. index.ts keeps this out of production bundles.
import { FwglError } from '../errors.js';
import { OrbitControls } from '../input/orbit-controls.js';
import { orbitDefaults } from '../input/orbit-settings.js';
import { Material } from '../scene/materials/material.js';
import { Texture } from '../scene/materials/texture.js';
import { Camera } from '../scene/nodes/camera.js';
import { Light } from '../scene/nodes/light.js';
import { SceneNode } from '../scene/nodes/scene-node.js';
import { Scene } from '../scene/scene.js';
import { GraphicObject } from '../scene/shapes/graphic-object.js';
import { Color } from '../values/color.js';
import { hints } from '../values/options.js';
import { Point4D } from '../values/point.js';
import { type Hint, methodHints, optionHints, propertyHints, readingHints } from './three-names.js';

const adviceOf = ([, ours, advice]: Hint): string => advice ?? `In FWGL, use "${ours}".`;

function adviceOnOption(name: string, known: readonly string[]): string | undefined {
  const hint = [...propertyHints, ...optionHints].find(
    ([theirs, ours]) => theirs.split(' ').includes(name) && known.includes(ours),
  );
  return hint && adviceOf(hint);
}

/**
 * A method throws, as a missing one would. A property warns once, and is otherwise like one that does not exist, since
 * a program may use the name for its own ends.
 */
function defineHint(prototype: object, name: string, advice: string, isMethod: boolean): void {
  const message = `FWGL has no ${isMethod ? 'method' : 'property'} "${name}" here. ${advice}`;
  let hasWarned = isMethod;
  const warn = () => {
    if (!hasWarned) console.warn(message);
    hasWarned = true;
  };
  const refuse = () => {
    throw new FwglError('INVALID_ARGUMENT', message);
  };
  function set(this: object, value: unknown): void {
    warn();
    Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }
  Object.defineProperty(prototype, name, {
    configurable: true,
    get: isMethod ? () => refuse : warn,
    // The mark lets code that lists a class's properties pass over it.
    set: Object.assign(set, { isHint: true }),
  });
}

/** Gives each class the hints whose FWGL name it has. Where several fit, the first counts. */
export function installHints(): void {
  hints.forOption = adviceOnOption;
  // Subclasses come before their bases, whose hints they would otherwise seem to have as members.
  for (const type of [
    Camera,
    Light,
    GraphicObject,
    SceneNode,
    Scene,
    Material,
    Texture,
    OrbitControls,
    Point4D,
    Color,
  ]) {
    const { prototype } = type;
    for (const hint of [...propertyHints, ...readingHints, ...methodHints]) {
      const [theirs, ours] = hint;
      // Each of the controls has its settings as properties of its own.
      if (!(ours in prototype || (type === OrbitControls && ours in orbitDefaults))) continue;
      for (const name of theirs.split(' '))
        if (!(name in prototype)) defineHint(prototype, name, adviceOf(hint), methodHints.includes(hint));
    }
  }
}
