// Some methods look like properties, and `cube.rotate = 45` would silently shadow the method. This makes it an error.
import { describe, FwglError } from '../../errors.js';

type Assign = (owner: never, value: never) => void;

/** What to write instead, where the method's name alone does not say. */
const advice: Record<string, string> = {
  rotate: 'call rotate(x, y, z), or set rotation',
  translate: 'call translate(x, y, z), or set position',
};

/**
 * Makes `owner.name = value` an error that explains, or else what `assign` does. A function still takes the method's
 * place. Optimising compilers inline the getter, so calls are as quick as before.
 */
export function guardMethod(prototype: object, name: string, assign?: Assign): void {
  const method = Reflect.get(prototype, name);
  Object.defineProperty(prototype, name, {
    get: () => method,
    set(value: unknown) {
      if (typeof value === 'function') Object.defineProperty(this, name, { value, writable: true, configurable: true });
      else if (assign) assign(this as never, value as never);
      else {
        const instead = advice[name] ?? `call ${name}(...)`;
        throw new FwglError(
          'INVALID_ARGUMENT',
          `${name} is a method, so it cannot be set to ${describe(value)}: ${instead}.`,
        );
      }
    },
  });
}

/**
 * Guards the methods of a class and its bases that a beginner may take for properties. Programs may use other names as
 * they like.
 */
export function guardMethods({ prototype }: { prototype: object }): void {
  for (let at = prototype; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (typeof value === 'function' && /^(set[A-Z].*|rotate|translate|lookAt|play|tween)$/.test(name))
        guardMethod(at, name);
    }
  }
}
