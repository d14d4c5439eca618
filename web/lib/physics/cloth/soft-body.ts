import type { Mesh, SceneNode } from 'fwgl';
import * as mat from '../../math/mat.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { type CollisionWorld, worldTransformOf } from '../bodies/collision-object.js';
import { checkSize } from '../collision/fit-shape.js';
import { type Jolt, jolt, toBodyId, toQuat, using, wordOf } from '../jolt/module.js';
import { ensureMemory } from '../jolt/system-pool.js';
import type { ClothAttributes } from '../schema.generated.js';
import type { ClothGrid } from './cloth-grid.js';

/** Half the density of air, times the drag coefficient of a sheet that faces the wind, and of one edge-on to it. */
const [faceDrag, edgeDrag] = [0.7, 0.08];
/** A node that goes farther than this in one step has been teleported, and takes all of its cloth along. */
const teleportDistance = 1;
const bytesPerVertex = 2048;

/** Approximates a sine with parabolas. Unlike Math.sin, it is the same to the last bit in every browser. */
function parabolicSine(turns: number): number {
  const x = (turns - Math.floor(turns)) * 2 - 1;
  return 4 * x * (1 - Math.abs(x));
}

type ClothSettings = ClothAttributes & { readonly node: SceneNode };
type ClothWorld = CollisionWorld & { readonly softBodies: Set<SoftBody> };

/** The Jolt side of a Cloth, while that is in a scene. */
export class SoftBody {
  readonly #world: ClothWorld;
  readonly #cloth: ClothSettings;
  readonly grid: ClothGrid;
  readonly #mesh: Mesh;
  readonly #id: number;
  readonly body: Jolt.Body;
  readonly #motion: Jolt.SoftBodyMotionProperties;
  /** The word addresses of the first vertex's position and velocity, and the stride between vertices. */
  readonly #words: { position: number; velocity: number; stride: number };
  readonly #area: number;
  /** Jolt's vertex positions are relative to this point. */
  #origin: Vec3;
  /** The node's world matrix at the start of the last step. */
  #matrix: number[];
  /** Vertex positions in the node's local space, after each of the last two steps. */
  #previous: Float32Array;
  #current: Float32Array;
  readonly #points: Float32Array;
  readonly #normals: Float32Array;
  #time = 0;
  #isAsleep = true;
  /** The interpolation factor at which the mesh was last updated, or null if it has been stepped since. */
  #drawnBlend: number | null = 0;

  constructor(world: ClothWorld, cloth: ClothSettings, grid: ClothGrid, mesh: Mesh) {
    [this.#world, this.#cloth, this.grid, this.#mesh] = [world, cloth, grid, mesh];
    this.#origin = vec.add(worldTransformOf(cloth.node), [0, 0, 0]);
    this.#matrix = cloth.node.worldMatrix;
    const scale = mat.getScale(this.#matrix);
    checkSize([cloth.size[0] * scale[0], cloth.size[1] * scale[1], scale[2]]);
    this.#area = cloth.size[0] * scale[0] * cloth.size[1] * scale[1];
    [this.#previous, this.#current, this.#points, this.#normals] = [0, 1, 2, 3].map(() => grid.restPositions.slice());
    const joltScene = world.reserveBody();
    const layer = joltScene.layerOf(cloth, true);
    ensureMemory(grid.count * bytesPerVertex, 'another cloth');
    this.#id = joltScene.takeId();
    // The creation settings take ownership of the shared settings.
    const settings = new jolt.SoftBodyCreationSettings(
      this.#sharedSettings(),
      joltScene.toJolt(this.#origin),
      toQuat(),
      layer,
    );
    this.body = using(settings, () => {
      settings.mUpdatePosition = false;
      settings.mNumIterations = 8;
      return joltScene.pooled.bodies.CreateSoftBodyWithID(toBodyId(this.#id), settings);
    });
    joltScene.add(this.body, this.#id);
    this.#motion = jolt.castObject(this.body.GetMotionProperties(), jolt.SoftBodyMotionProperties);
    const [first, second] = [this.#motion.GetVertex(0), this.#motion.GetVertex(1)];
    this.#words = {
      position: wordOf(first.mPosition),
      velocity: wordOf(first.mVelocity),
      stride: wordOf(second) - wordOf(first),
    };
    this.applySettings();
    world.softBodies.add(this);
  }

  /** Transforms vertex `i` from the node's local space to the soft body's. */
  #toJoltSpace(list: Float32Array, i: number): Vec3 {
    return vec.subtract(
      mat.transformPoint(this.#matrix, [list[i * 3], list[i * 3 + 1], list[i * 3 + 2]]),
      this.#origin,
    );
  }

  #sharedSettings(): Jolt.SoftBodySharedSettings {
    const [{ count, restPositions, indices, pins }, { mass, stiffness }] = [this.grid, this.#cloth];
    const shared = new jolt.SoftBodySharedSettings();
    using(new jolt.SoftBodySharedSettingsVertex(), (vertex) => {
      for (let i = 0; i < count; i++) {
        jolt.HEAPF32.set(this.#toJoltSpace(restPositions, i), wordOf(vertex.mPosition));
        vertex.mInvMass = pins.includes(i) ? 0 : count / mass;
        shared.mVertices.push_back(vertex);
      }
    });
    for (let i = 0; i < indices.length; i += 3)
      using(new jolt.SoftBodySharedSettingsFace(indices[i], indices[i + 1], indices[i + 2], 0), (face) =>
        shared.AddFace(face),
      );
    using(new jolt.SoftBodySharedSettingsVertexAttributes(), (attributes) => {
      attributes.mCompliance = 0;
      // Cloth shears far more easily than it stretches.
      attributes.mShearCompliance = (0.05 * (1 - stiffness)) / mass;
      attributes.mBendCompliance = stiffness > 0 ? (100 * ((1 - stiffness) / stiffness) ** 2) / mass : 1e30;
      // Long-range attachments to the pins keep it from sagging like rubber.
      if (pins.length > 0) attributes.mLRAType = jolt.SoftBodySharedSettings_ELRAType_EuclideanDistance;
      const bend =
        stiffness > 0 ? jolt.SoftBodySharedSettings_EBendType_Dihedral : jolt.SoftBodySharedSettings_EBendType_None;
      shared.CreateConstraints(attributes, 1, bend);
    });
    shared.Optimize();
    return shared;
  }

  applySettings(): void {
    if (!this.#world.resume()) return;
    this.body.SetFriction(this.#cloth.friction);
    this.#motion.SetVertexRadius(this.#cloth.thickness);
    this.body.SetAllowSleeping(vec.isZero(this.#cloth.wind));
    this.#wake();
  }

  #wake(): void {
    this.#world.joltScene.pooled.bodies.ActivateBody(this.body.GetID());
  }

  /** Its node's world position. */
  get transform(): Vec3 {
    return mat.column(this.#cloth.node.worldMatrix, 3);
  }

  /** Its vertices in the node's local space. */
  get positions(): Float32Array {
    return this.#current;
  }

  /** Puts Jolt's body at the node, and its vertices where they are around that. */
  onOriginMoved(): void {
    const [{ position, stride }, { joltScene }] = [this.#words, this.#world];
    this.#origin = mat.column(this.#matrix, 3);
    joltScene.pooled.bodies.SetPosition(
      this.body.GetID(),
      joltScene.toJolt(this.#origin),
      jolt.EActivation_DontActivate,
    );
    for (let i = 0; i < this.grid.count; i++)
      jolt.HEAPF32.set(this.#toJoltSpace(this.#current, i), position + i * stride);
  }

  points(): Vec3[] {
    const matrix = this.#cloth.node.worldMatrix;
    return Array.from({ length: this.grid.count }, (_, i) => mat.transformPoint(matrix, this.#current.subarray(i * 3)));
  }

  beforeStep(seconds: number): void {
    const [last, matrix] = [this.#matrix, this.#cloth.node.worldMatrix];
    const [{ position, velocity, stride }, floats] = [this.#words, jolt.HEAPF32];
    const { pins, restPositions } = this.grid;
    if (matrix.some((value, i) => value !== last[i]) && mat.invert(matrix)) {
      this.#matrix = matrix;
      this.#wake();
      if (this.#time === 0 || vec.distance(mat.column(matrix, 3), mat.column(last, 3)) > teleportDistance)
        this.onOriginMoved();
    }
    this.#time += seconds;
    this.#isAsleep = !this.body.IsActive();
    if (this.#isAsleep) return;
    this.#applyWind(this.#cloth.wind, seconds);
    for (const i of pins) {
      const target = this.#toJoltSpace(restPositions, i);
      for (let axis = 0; axis < 3; axis++)
        floats[velocity + i * stride + axis] = (target[axis] - floats[position + i * stride + axis]) / seconds;
    }
  }

  /** Quadratic drag, clamped so that a vertex's velocity never overshoots the air's. */
  #applyWind(wind: Numbers, seconds: number): void {
    const [{ position, velocity, stride }, floats, { count, uvs }] = [this.#words, jolt.HEAPF32, this.grid];
    const [points, normals] = [this.#points, this.#normals];
    for (let i = 0; i < count * 3; i++) points[i] = floats[position + Math.floor(i / 3) * stride + (i % 3)];
    this.grid.computeNormals(points, normals);
    const [lightness, speed] = [(this.#area / this.#cloth.mass) * seconds, vec.length(wind)];
    const air: Vec3 = [0, 0, 0];
    for (let i = 0; i < count; i++) {
      const [at, n] = [velocity + i * stride, i * 3];
      for (let axis = 0; axis < 3; axis++) air[axis] = wind[axis] - floats[at + axis];
      // A travelling wave of turbulence, without which a flag would stand as flat as a board.
      const turbulence = 0.3 * speed * parabolicSine(uvs[i * 2] * 1.3 + uvs[i * 2 + 1] * 0.4 - this.#time * 1.4);
      const facing = air[0] * normals[n] + air[1] * normals[n + 1] + air[2] * normals[n + 2] + turbulence;
      const across = facing * Math.min(faceDrag * lightness * Math.abs(facing), 0.5);
      const along = Math.min(edgeDrag * lightness * vec.length(air), 0.5);
      for (let axis = 0; axis < 3; axis++) floats[at + axis] += normals[n + axis] * across + air[axis] * along;
    }
  }

  afterStep(): void {
    if (this.#isAsleep && !this.body.IsActive()) return;
    [this.#previous, this.#current] = [this.#current, this.#previous];
    const [{ position, stride }, floats] = [this.#words, jolt.HEAPF32];
    const m = mat.invert(this.#matrix) as number[];
    const origin = mat.transformPoint(m, this.#origin);
    for (let i = 0; i < this.grid.count; i++) {
      const at = position + i * stride;
      for (let axis = 0; axis < 3; axis++)
        this.#current[i * 3 + axis] =
          origin[axis] + m[axis] * floats[at] + m[4 + axis] * floats[at + 1] + m[8 + axis] * floats[at + 2];
    }
    if (!this.body.IsActive()) this.#previous.set(this.#current);
    this.#drawnBlend = null;
  }

  draw(blend: number): void {
    if (this.#drawnBlend === blend || (this.#drawnBlend !== null && this.#isAsleep)) return;
    this.#drawnBlend = blend;
    const [positions, previous, current, { indices, uvs }] = [this.#points, this.#previous, this.#current, this.grid];
    for (let i = 0; i < positions.length; i++) positions[i] = previous[i] + (current[i] - previous[i]) * blend;
    this.grid.computeNormals(positions, this.#normals);
    this.#mesh.update({ positions, indices, uvs, normals: this.#normals });
  }

  free(): void {
    this.#world.softBodies.delete(this);
    if (!this.#world.isLost) this.#world.joltScene.remove(this.#id);
  }
}
