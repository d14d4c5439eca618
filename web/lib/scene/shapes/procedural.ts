// What the classes of the procedural shapes share. The engine generates their meshes, in its part `shapes`.
import { checkMemoryGrowth } from '../../assets/engine-memory.js';
import { wrongValue } from '../../errors.js';
import { hasClass, receiveNode, rootOf } from '../../graph/graph-node.js';
import { Property } from '../../graph/property.js';
import { type NodeKind, nodeKinds, properties } from '../../graph/schema.generated.js';
import { engine, native } from '../../native/engine.js';
import { requireAtStart } from '../../native/parts.js';
import { flatten } from '../../values/lists.js';
import { applyOptions, checkOptions, isOptions } from '../../values/options.js';
import { toPair, toTriple } from '../../values/point.js';
import { Camera } from '../nodes/camera.js';
import { defineNode, finishConstruction } from '../nodes/scene-node.js';
import { GraphicObject, type GraphicOptions } from './graphic-object.js';

const classNames = ['Tube', 'Extrusion', 'Lathe', 'Arrow', 'Axes', 'Grid', 'Frustum'] as const;
type ClassName = (typeof classNames)[number];
type Values = Record<string, unknown>;

/**
 * A shape whose mesh is generated from its properties, and generated again when one of them is set.
 * @public
 */
export abstract class ProceduralShape<Options extends object = GraphicOptions> extends GraphicObject {
  constructor(options?: Options) {
    checkMemoryGrowth();
    super(withoutSpline(options) as GraphicOptions | undefined);
    finishConstruction(this, () => native.finishShape(this._handle));
  }

  /**
   * Sets several properties, and generates its mesh once. They need only be valid together, and after an error none of
   * them has changed.
   */
  update(changes: Options): this {
    const options = withoutSpline(changes);
    const names = (this.constructor as typeof GraphicObject)._options;
    checkOptions(options, names);
    const changed = names.filter((name) => options[name] !== undefined);
    const before = Object.fromEntries(changed.map((name) => [name, storedValue(this, name)]));
    native.openShape(this._handle);
    try {
      applyOptions(this, options, names);
      native.finishShape(this._handle);
    } catch (error) {
      applyOptions(this, before, names);
      native.finishShape(this._handle);
      throw error;
    }
    return this;
  }
}

/** A copy of a property's value, which sets it back to exactly what it is. */
function storedValue(shape: GraphicObject, name: string): unknown {
  if (pointWidths[name]) return textOf(nodeKinds[(shape.constructor as typeof GraphicObject)._kind], name).get(shape);
  const value = (shape as unknown as Values)[name === 'scale' ? 'scaling' : name] as { x?: number; a?: number };
  const isLive = value?.x !== undefined || value?.a !== undefined;
  return isLive ? (value as { clone(): unknown }).clone() : value;
}

/** How many numbers each point of a list has. */
const pointWidths: Record<string, 2 | 3 | undefined> = { path: 3, profile: 2, holes: 2 };

const textOf = (kind: NodeKind, name: string) => new Property(kind, name, { type: 'text' });

/** As a scene file has them. */
function formatPoints(name: string, points: unknown, width: 2 | 3): string {
  const numbers = Array.from(flatten(name, points, width === 2 ? toPair : toTriple));
  return numbers
    .map((number, i) => (i > 0 && i % width === 0 ? `, ${number}` : i > 0 ? ` ${number}` : number))
    .join('');
}

function formatHoles(holes: unknown): string {
  const first = (holes as unknown[][] | null)?.[0];
  // One outline would otherwise be read as holes of one point each.
  if (!Array.isArray(holes) || typeof first === 'number' || (first?.length === 2 && typeof first[0] === 'number'))
    throw wrongValue('holes', 'a list of outlines, such as [[[1, 1], [2, 1], [2, 2]]]', holes);
  return holes.map((hole, i) => formatPoints(`holes[${i}]`, hole, 2)).join('; ');
}

function pointListAccessor(name: string, kind: NodeKind, width: 2 | 3): PropertyDescriptor {
  const text = textOf(kind, name);
  return {
    get(this: ProceduralShape): unknown {
      native.listPoints(this._handle, Number(name === 'holes'), width);
      const answer = engine.receive();
      const lists = answer.rest(() => answer.list(() => Array.from({ length: width }, () => answer.number())));
      return name === 'holes' ? lists : (lists[0] ?? []);
    },
    set(this: ProceduralShape, value: unknown): void {
      if (name === 'path' && isSpline(value)) this.update({ path: value } as GraphicOptions);
      else if (typeof value === 'string') text.set(this, value);
      else text.set(this, name === 'holes' ? formatHoles(value) : formatPoints(name, value, width));
    },
  };
}

/** fwgl/math is a script of its own, so its class is known only by its members. */
function isSpline(path: unknown): path is { points: unknown; closed?: boolean } {
  return typeof path === 'object' && path !== null && 'points' in path;
}

function withoutSpline<Options>(options: Options): Options {
  if (!isOptions(options) || !isSpline(options.path)) return options;
  const { smooth = true, closed = options.path.closed === true } = options;
  return { ...options, path: options.path.points, smooth, closed };
}

/** A camera in another tree cannot be found from a frustum's, and must live as long as the frustum does. */
const cameras = /* @__PURE__ */ new WeakMap<ProceduralShape, Camera>();

const cameraAccessor: PropertyDescriptor = {
  get(this: ProceduralShape): unknown {
    const handle = native.getFrustumCamera(this._handle);
    if (handle === 0) return null;
    if (cameras.get(this)?._handle === handle) return cameras.get(this);
    native.listAncestors(handle);
    return receiveNode(rootOf(this));
  },
  set(this: ProceduralShape, camera: unknown): void {
    if (camera instanceof Camera) {
      native.setFrustumCamera(this._handle, camera._handle);
      cameras.set(this, camera);
    } else if (camera === null || typeof camera === 'string') {
      textOf('frustum', 'camera').set(this, camera ?? '');
      cameras.delete(this);
    } else throw wrongValue('camera', 'a Camera, its id or null', camera);
  },
};

type ShapeClass = Parameters<typeof defineNode>[0];

function define(type: ShapeClass, className: ClassName): void {
  const described = properties[className];
  defineNode(type, described.kind, described);
  for (const name of Object.keys(described.attributes)) {
    const width = pointWidths[name];
    if (width) Object.defineProperty(type.prototype, name, pointListAccessor(name, described.kind, width));
  }
  if (className === 'Frustum') Object.defineProperty(type.prototype, 'camera', cameraAccessor);
}

/**
 * Makes a public class stand for its kind, and asks for the part. Call it as `requireAtStart` is called. The class comes
 * from a function because Vite keeps any class whose static field has a bare `this`.
 */
export function defineProcedural(getType: () => ShapeClass, className: ClassName): string {
  define(getType(), className);
  return requireAtStart('shapes');
}

/** A file may have shapes whose classes the program does not import, and which its bundler has therefore dropped. */
export function defineProceduralKinds(): void {
  for (const name of classNames) {
    if (!hasClass(properties[name].kind)) define({ [name]: class extends ProceduralShape {} }[name], name);
  }
}
