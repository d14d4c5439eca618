import { Material, Mesh, type SceneNode } from 'fwgl';
import {
  addDerived,
  disposeDerived,
  isShown,
  reshape,
  type Simulation,
  type System,
  subtreeOf,
} from '../../systems/index.js';
import type { VisionModule } from './module.js';
import { areEqual, type Blocker, Blockers } from './occluders.js';
import { pointsOf } from './targets.js';
import type { Vision } from './vision.js';

const degrees = 180 / Math.PI;
/** The drawing floats above the ground by this part of the cone's distance, which keeps the two from flickering. */
const lift = 0.002;

interface Drawing {
  mesh: Mesh;
  /** The cone and the blockers that it shows. */
  basis: number[];
}

/** The eight numbers of a Cone of engine/ai/vision/sight.hpp. */
function coneOf({ node, eye: [x, y, z], angle, verticalAngle, distance }: Vision): number[] {
  const m = node.worldMatrix;
  const eye = [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]);
  const level = Math.hypot(m[8], m[10]);
  // One that looks straight down faces where its top points.
  const heading = level > 1e-6 * Math.abs(m[9]) ? Math.atan2(m[8], m[10]) : Math.atan2(-m[9] * m[4], -m[9] * m[6]);
  return [...eye, heading * degrees, Math.atan2(m[9], level) * degrees, angle, verticalAngle, distance];
}

/** The cones of one scene. */
export class Perception implements System {
  readonly turn = 'perception';
  readonly visions = new Set<Vision>();
  readonly #simulation: Simulation;
  readonly #blockers: Blockers;
  readonly #drawings = new Map<Vision, Drawing>();
  #module!: VisionModule;
  /** What each cone's `targets` and `ignore` have named since the last survey. */
  readonly #named = new Map<Vision, { targets: SceneNode[]; ignore: SceneNode[] }>();

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#blockers = new Blockers(simulation.scene);
  }

  remove(vision: Vision): void {
    this.visions.delete(vision);
    this.#named.delete(vision);
    this.#erase(vision);
    if (this.visions.size === 0) this.#blockers.clear();
  }

  /** Must come before `sees` and `floor`, whenever the program may have changed the scene. */
  survey(): this {
    this.#module = this.#blockers.survey();
    this.#named.clear();
    return this;
  }

  sees(vision: Vision, target: SceneNode | number[]): boolean {
    const cone = coneOf(vision);
    const isPoint = Array.isArray(target);
    if (!isPoint && !isShown(target)) return false;
    const points = isPoint ? target : pointsOf(target, vision.aim, cone);
    // Most targets are outside the cone, which takes no blockers to tell.
    if (!this.#seesAny(cone, [], points)) return false;
    const ids = this.#blockersOf(vision, cone, isPoint ? [] : [target]).map(({ id }) => id);
    return this.#seesAny(cone, ids, points);
  }

  floor(vision: Vision): Float32Array {
    const cone = coneOf(vision);
    const ids = this.#blockersOf(vision, cone, []).map(({ id }) => id);
    return this.#paint(cone, ids);
  }

  step(): void {
    const watching = [...this.visions].filter((vision) => vision._isWatching());
    if (watching.length === 0) return;
    this.survey();
    const sights = watching.map((vision) =>
      vision.enabled ? this.#targetsOf(vision).filter((target) => this.sees(vision, target)) : [],
    );
    // Listeners may change the scene, so they hear only once all have looked.
    const news = watching.map((vision, i) => vision._record(sights[i]));
    for (const announce of news) announce();
  }

  draw(): void {
    let isSurveyed = false;
    for (const vision of this.visions) {
      if (!(vision.show && vision.enabled && isShown(vision.node))) {
        this.#erase(vision);
        continue;
      }
      if (!isSurveyed) this.survey();
      isSurveyed = true;
      this.#redraw(vision);
    }
  }

  end(): void {
    this.#blockers.clear();
  }

  #namedBy(vision: Vision): { targets: SceneNode[]; ignore: SceneNode[] } {
    const named = this.#named.get(vision) ?? {
      targets: vision._referenced('targets'),
      ignore: vision._referenced('ignore'),
    };
    this.#named.set(vision, named);
    return named;
  }

  #targetsOf(vision: Vision): SceneNode[] {
    const targets = new Set([...this.#namedBy(vision).targets, ...vision._watchedIn(this.#simulation.scene)]);
    targets.delete(vision.node);
    return [...targets];
  }

  #blockersOf(vision: Vision, cone: number[], more: SceneNode[]): Blocker[] {
    const tops = [...more, ...this.#targetsOf(vision), ...this.#namedBy(vision).ignore];
    const clear = new Set(tops.flatMap((top) => [...subtreeOf(top)]));
    return this.#blockers.near(cone, vision.distance, clear);
  }

  #seesAny(cone: number[], ids: number[], points: number[]): boolean {
    this.#module.sendLists([cone, ids, points]);
    return this.#module.api.seesAny() === 1;
  }

  #paint(cone: number[], ids: number[]): Float32Array {
    const module = this.#module;
    module.sendLists([cone, ids]);
    const address = module.api.paintFloor();
    return new Float32Array(module.bytesAt(address, module.scratch[0]).slice().buffer);
  }

  #redraw(vision: Vision): void {
    const drawing = this.#drawings.get(vision) ?? this.#addDrawing(vision);
    const cone = coneOf(vision);
    const blockers = this.#blockersOf(vision, cone, []);
    const basis = [...cone, ...blockers.map(({ edition }) => edition)];
    if (!areEqual(basis, drawing.basis)) {
      const positions = this.#paint(
        cone,
        blockers.map(({ id }) => id),
      );
      const normals = positions.map((_, i) => (i % 3 === 1 ? 1 : 0));
      drawing.basis = basis;
      if (positions.length > 0) reshape(drawing.mesh, { positions, normals });
      drawing.mesh.visible = positions.length > 0;
      drawing.mesh.setPosition(0, Math.min(vision.distance * lift, 0.05), 0);
    }
    drawing.mesh.color = vision.color;
  }

  #addDrawing(vision: Vision): Drawing {
    const mesh = new Mesh({
      positions: [0, 0, 0, 0, 0, 1, 1, 0, 0],
      material: new Material({ model: 'unlit', alphaMode: 'blend' }),
      castsShadow: false,
      receivesShadow: false,
    });
    const drawing = { mesh: addDerived(this.#simulation.scene, mesh), basis: [] };
    this.#drawings.set(vision, drawing);
    return drawing;
  }

  #erase(vision: Vision): void {
    const drawing = this.#drawings.get(vision);
    if (drawing) disposeDerived(this.#simulation.scene, drawing.mesh);
    this.#drawings.delete(vision);
  }
}
