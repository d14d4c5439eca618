import type { ColorLike } from 'fwgl';
import { Material, Mesh, type Scene, type SceneNode } from 'fwgl';
import * as mat from '../../math/mat.js';
import { toDegrees } from '../../math/scalar.js';
import {
  addDerived,
  type Component,
  disposeDerived,
  isShown,
  type Simulation,
  type System,
  subtreeOf,
} from '../../systems/index.js';
import type { VisionAttributes } from '../schema.generated.js';
import type { VisionModule } from './module.js';
import { areEqual, type Occluder, Occluders } from './occluders.js';
import { pointsOf } from './targets.js';

/** The floor mesh is raised by this fraction of the cone's distance, to avoid z-fighting. */
const surfaceOffset = 0.002;

/** What the system uses of a Vision. */
interface VisionCone extends Component, Omit<VisionAttributes, 'color'> {
  readonly node: SceneNode;
  readonly color: ColorLike;
  _isWatching(): boolean;
  _watchedIn(scene: Scene): SceneNode[];
  _record(seen: SceneNode[]): () => void;
}

interface FloorMesh {
  mesh: Mesh;
  /** The cone and the occluders' versions that it was built from. */
  cacheKey: number[];
}

/** The eight numbers of a Cone of engine/ai/vision/view_cone.hpp. */
function coneOf({ node, eye, angle, verticalAngle, distance }: VisionCone): number[] {
  const m = node.worldMatrix;
  const horizontal = Math.hypot(m[8], m[10]);
  // When it looks straight down, its heading is the direction of its local +Y.
  const heading = horizontal > 1e-6 * Math.abs(m[9]) ? Math.atan2(m[8], m[10]) : Math.atan2(-m[9] * m[4], -m[9] * m[6]);
  const pitch = Math.atan2(m[9], horizontal);
  return [...mat.transformPoint(m, eye), toDegrees(heading), toDegrees(pitch), angle, verticalAngle, distance];
}

/** The cones of one scene. */
export class VisionSystem implements System {
  readonly phase = 'perception';
  readonly visions = new Set<VisionCone>();
  readonly #simulation: Simulation;
  readonly #occluders: Occluders;
  readonly #floorMeshes = new Map<VisionCone, FloorMesh>();
  #module!: VisionModule;
  /** The nodes that each cone's `targets` and `ignore` resolve to, cached until the next sync. */
  readonly #named = new Map<VisionCone, { targets: SceneNode[]; ignore: SceneNode[] }>();

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#occluders = new Occluders(simulation.scene);
  }

  remove(vision: VisionCone): void {
    this.visions.delete(vision);
    this.#named.delete(vision);
    this.#removeFloorMesh(vision);
    if (this.visions.size === 0) this.#occluders.clear();
  }

  /** Must come before `sees` and `floor`, whenever the program may have changed the scene. */
  sync(): this {
    this.#module = this.#occluders.sync();
    this.#named.clear();
    return this;
  }

  sees(vision: VisionCone, target: SceneNode | number[]): boolean {
    const cone = coneOf(vision);
    const isPoint = Array.isArray(target);
    if (!isPoint && !isShown(target)) return false;
    const points = isPoint ? target : pointsOf(target, vision.aim, cone);
    // Most targets are outside the cone, which can be tested without occluders.
    if (!this.#seesAny(cone, [], points)) return false;
    const ids = this.#occludersOf(vision, cone, isPoint ? [] : [target]).map(({ id }) => id);
    return this.#seesAny(cone, ids, points);
  }

  floor(vision: VisionCone): Float32Array {
    const cone = coneOf(vision);
    return this.#triangulateFloor(cone, this.#occludersOf(vision, cone, []));
  }

  step(): void {
    const watching = [...this.visions].filter((vision) => vision._isWatching());
    if (watching.length === 0) return;
    this.sync();
    const sights = watching.map((vision) =>
      vision.enabled ? this.#targetsOf(vision).filter((target) => this.sees(vision, target)) : [],
    );
    // Listeners may change the scene, so events are emitted only after every cone has been tested.
    const emitters = watching.map((vision, i) => vision._record(sights[i]));
    for (const emit of emitters) emit();
  }

  draw(): void {
    let isSynced = false;
    for (const vision of this.visions) {
      if (!(vision.show && vision.enabled && isShown(vision.node))) {
        this.#removeFloorMesh(vision);
        continue;
      }
      if (!isSynced) this.sync();
      isSynced = true;
      this.#redraw(vision);
    }
  }

  end(): void {
    this.#occluders.clear();
  }

  #namedBy(vision: VisionCone): { targets: SceneNode[]; ignore: SceneNode[] } {
    const named = this.#named.get(vision) ?? {
      targets: vision._referenced('targets'),
      ignore: vision._referenced('ignore'),
    };
    this.#named.set(vision, named);
    return named;
  }

  #targetsOf(vision: VisionCone): SceneNode[] {
    const targets = new Set([...this.#namedBy(vision).targets, ...vision._watchedIn(this.#simulation.scene)]);
    targets.delete(vision.node);
    return [...targets];
  }

  #occludersOf(vision: VisionCone, cone: number[], more: SceneNode[]): Occluder[] {
    const tops = [...more, ...this.#targetsOf(vision), ...this.#namedBy(vision).ignore];
    const clear = new Set(tops.flatMap((top) => [...subtreeOf(top)]));
    return this.#occluders.near(cone, vision.distance, clear);
  }

  #seesAny(cone: number[], ids: number[], points: number[]): boolean {
    this.#module.sendLists([cone, ids, points]);
    return this.#module.api.seesAny() === 1;
  }

  #triangulateFloor(cone: number[], occluders: Occluder[]): Float32Array {
    const module = this.#module;
    module.sendLists([cone, occluders.map(({ id }) => id)]);
    const address = module.api.traceFloor();
    return new Float32Array(module.bytesAt(address, module.scratch[0]).slice().buffer);
  }

  #redraw(vision: VisionCone): void {
    const floorMesh = this.#floorMeshes.get(vision) ?? this.#addFloorMesh(vision);
    const cone = coneOf(vision);
    const occluders = this.#occludersOf(vision, cone, []);
    const cacheKey = [...cone, ...occluders.map(({ version }) => version)];
    if (!areEqual(cacheKey, floorMesh.cacheKey)) {
      const positions = this.#triangulateFloor(cone, occluders);
      const normals = positions.map((_, i) => (i % 3 === 1 ? 1 : 0));
      floorMesh.cacheKey = cacheKey;
      if (positions.length > 0) floorMesh.mesh.update({ positions, normals });
      floorMesh.mesh.visible = positions.length > 0;
      floorMesh.mesh.setPosition(0, Math.min(vision.distance * surfaceOffset, 0.05), 0);
    }
    floorMesh.mesh.color = vision.color;
  }

  #addFloorMesh(vision: VisionCone): FloorMesh {
    const mesh = new Mesh({
      positions: [0, 0, 0, 0, 0, 1, 1, 0, 0],
      material: new Material({ model: 'unlit', alphaMode: 'blend' }),
      castsShadow: false,
      receivesShadow: false,
    });
    const floorMesh = { mesh: addDerived(this.#simulation.scene, mesh), cacheKey: [] };
    this.#floorMeshes.set(vision, floorMesh);
    return floorMesh;
  }

  #removeFloorMesh(vision: VisionCone): void {
    const floorMesh = this.#floorMeshes.get(vision);
    if (floorMesh) disposeDerived(this.#simulation.scene, floorMesh.mesh);
    this.#floorMeshes.delete(vision);
  }
}
