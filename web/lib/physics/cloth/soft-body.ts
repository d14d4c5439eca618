import type { Mesh } from 'fwgl';
import { reshape } from '../../systems/index.js';
import { placeOf } from '../bodies/collision-object.js';
import { checkSize } from '../collision/fit-shape.js';
import { bodyId, type Jolt, jolt, point, rotation, using, wordOf } from '../jolt/module.js';
import { needMemory } from '../jolt/system-pool.js';
import { add, inverseOf, isZero, lengthOf, type Numbers, scaleOf, subtract, transform, type Vector } from '../maths.js';
import type { World } from '../world/physics-world.js';
import type { Cloth } from './cloth.js';
import type { Weave } from './cloth-grid.js';

/** Half the density of air, times the drag of a sheet that faces the wind, and of one that lies along it. */
const [faceDrag, edgeDrag] = [0.7, 0.08];
/** A node that goes farther than this in one step has been teleported, and takes all of its cloth along. */
const longestStep = 1;
const bytesForVertex = 2048;

/** Rises and falls between -1 and 1. Unlike Math.sin, it is the same to the last bit in every browser. */
function swell(turns: number): number {
  const x = (turns - Math.floor(turns)) * 2 - 1;
  return 4 * x * (1 - Math.abs(x));
}

/** A cloth while it is in a scene: the side of it that faces Jolt. */
export class Sheet {
  readonly #world: World;
  readonly #cloth: Cloth;
  readonly #weave: Weave;
  readonly #mesh: Mesh;
  readonly #id: number;
  readonly body: Jolt.Body;
  readonly #motion: Jolt.SoftBodyMotionProperties;
  /** Where, among Jolt's floats, the first vertex has its position and its velocity, and how far on the next has. */
  readonly #words: { position: number; velocity: number; stride: number };
  readonly #area: number;
  /** Jolt's vertices are measured from here. */
  readonly #origin: Vector;
  /** The node's, as the last step began. */
  #matrix: number[];
  /** In the node's space: after the last step but one, after the last, and a list to work in. */
  #before: Float32Array;
  #after: Float32Array;
  readonly #points: Float32Array;
  readonly #normals: Float32Array;
  #time = 0;
  #isStill = true;
  /** The blend at which the mesh was last shaped, or null if there has been a change since. */
  #shown: number | null = 0;

  constructor(world: World, cloth: Cloth, weave: Weave, mesh: Mesh) {
    [this.#world, this.#cloth, this.#weave, this.#mesh] = [world, cloth, weave, mesh];
    this.#origin = add(placeOf(cloth.node), [0, 0, 0]);
    this.#matrix = cloth.node.worldMatrix;
    const scale = scaleOf(this.#matrix);
    checkSize([cloth.size[0] * scale[0], cloth.size[1] * scale[1], scale[2]]);
    this.#area = cloth.size[0] * scale[0] * cloth.size[1] * scale[1];
    [this.#before, this.#after, this.#points, this.#normals] = [0, 1, 2, 3].map(() => weave.rest.slice());
    const space = world.makeRoom();
    const layer = space.layerOf(cloth, true);
    needMemory(weave.count * bytesForVertex, 'another cloth');
    this.#id = space.takeId();
    // The settings of the body own those of its weave.
    const settings = new jolt.SoftBodyCreationSettings(this.#weaveSettings(), point(this.#origin), rotation(), layer);
    this.body = using(settings, () => {
      settings.mUpdatePosition = false;
      settings.mNumIterations = 8;
      return space.room.bodies.CreateSoftBodyWithID(bodyId(this.#id), settings);
    });
    space.add(this.body, this.#id);
    this.#motion = jolt.castObject(this.body.GetMotionProperties(), jolt.SoftBodyMotionProperties);
    const [first, second] = [this.#motion.GetVertex(0), this.#motion.GetVertex(1)];
    this.#words = {
      position: wordOf(first.mPosition),
      velocity: wordOf(first.mVelocity),
      stride: wordOf(second) - wordOf(first),
    };
    this.tune();
    world.sheets.add(this);
  }

  /** A vertex of a list in the node's space, in Jolt's. */
  #outward(list: Float32Array, i: number): Vector {
    return subtract(transform(this.#matrix, [list[i * 3], list[i * 3 + 1], list[i * 3 + 2]]), this.#origin);
  }

  #weaveSettings(): Jolt.SoftBodySharedSettings {
    const [{ count, rest, indices, pins }, { mass, stiffness }] = [this.#weave, this.#cloth];
    const shared = new jolt.SoftBodySharedSettings();
    using(new jolt.SoftBodySharedSettingsVertex(), (vertex) => {
      for (let i = 0; i < count; i++) {
        jolt.HEAPF32.set(this.#outward(rest, i), wordOf(vertex.mPosition));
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
      // Threads slide over each other far more easily than they stretch.
      attributes.mShearCompliance = (0.05 * (1 - stiffness)) / mass;
      attributes.mBendCompliance = stiffness > 0 ? (100 * ((1 - stiffness) / stiffness) ** 2) / mass : 1e30;
      // Tethers to the pins keep it from sagging like rubber.
      if (pins.length > 0) attributes.mLRAType = jolt.SoftBodySharedSettings_ELRAType_EuclideanDistance;
      const bend =
        stiffness > 0 ? jolt.SoftBodySharedSettings_EBendType_Dihedral : jolt.SoftBodySharedSettings_EBendType_None;
      shared.CreateConstraints(attributes, 1, bend);
    });
    shared.Optimize();
    return shared;
  }

  tune(): void {
    if (!this.#world.resume()) return;
    this.body.SetFriction(this.#cloth.friction);
    this.#motion.SetVertexRadius(this.#cloth.thickness);
    this.body.SetAllowSleeping(isZero(this.#cloth.wind));
    this.#wake();
  }

  #wake(): void {
    this.#world.space.room.bodies.ActivateBody(this.body.GetID());
  }

  points(): Vector[] {
    const matrix = this.#cloth.node.worldMatrix;
    return Array.from({ length: this.#weave.count }, (_, i) => transform(matrix, this.#after.subarray(i * 3)));
  }

  beforeStep(seconds: number): void {
    const [last, matrix] = [this.#matrix, this.#cloth.node.worldMatrix];
    const [{ position, velocity, stride }, floats, { count, pins, rest }] = [this.#words, jolt.HEAPF32, this.#weave];
    if (matrix.some((value, i) => value !== last[i]) && inverseOf(matrix)) {
      this.#matrix = matrix;
      this.#wake();
      if (this.#time === 0 || lengthOf(subtract(matrix.slice(12), last.slice(12))) > longestStep)
        for (let i = 0; i < count; i++) floats.set(this.#outward(this.#after, i), position + i * stride);
    }
    this.#time += seconds;
    this.#isStill = !this.body.IsActive();
    if (this.#isStill) return;
    this.#blow(this.#cloth.wind, seconds);
    for (const i of pins) {
      const target = this.#outward(rest, i);
      for (let axis = 0; axis < 3; axis++)
        floats[velocity + i * stride + axis] = (target[axis] - floats[position + i * stride + axis]) / seconds;
    }
  }

  /** Brings each vertex's velocity nearer to the air's, and never past it. */
  #blow(wind: Numbers, seconds: number): void {
    const [{ position, velocity, stride }, floats, { count, uvs }] = [this.#words, jolt.HEAPF32, this.#weave];
    const [points, normals] = [this.#points, this.#normals];
    for (let i = 0; i < count * 3; i++) points[i] = floats[position + Math.floor(i / 3) * stride + (i % 3)];
    this.#weave.findNormals(points, normals);
    const [lightness, speed] = [(this.#area / this.#cloth.mass) * seconds, lengthOf(wind)];
    const air: Vector = [0, 0, 0];
    for (let i = 0; i < count; i++) {
      const [at, n] = [velocity + i * stride, i * 3];
      for (let axis = 0; axis < 3; axis++) air[axis] = wind[axis] - floats[at + axis];
      // Eddies run across it, without which a flag would stand as flat as a board.
      const eddy = 0.3 * speed * swell(uvs[i * 2] * 1.3 + uvs[i * 2 + 1] * 0.4 - this.#time * 1.4);
      const facing = air[0] * normals[n] + air[1] * normals[n + 1] + air[2] * normals[n + 2] + eddy;
      const across = facing * Math.min(faceDrag * lightness * Math.abs(facing), 0.5);
      const along = Math.min(edgeDrag * lightness * lengthOf(air), 0.5);
      for (let axis = 0; axis < 3; axis++) floats[at + axis] += normals[n + axis] * across + air[axis] * along;
    }
  }

  afterStep(): void {
    if (this.#isStill && !this.body.IsActive()) return;
    [this.#before, this.#after] = [this.#after, this.#before];
    const [{ position, stride }, floats] = [this.#words, jolt.HEAPF32];
    const m = inverseOf(this.#matrix) as number[];
    const origin = transform(m, this.#origin);
    for (let i = 0; i < this.#weave.count; i++) {
      const at = position + i * stride;
      for (let axis = 0; axis < 3; axis++)
        this.#after[i * 3 + axis] =
          origin[axis] + m[axis] * floats[at] + m[4 + axis] * floats[at + 1] + m[8 + axis] * floats[at + 2];
    }
    if (!this.body.IsActive()) this.#before.set(this.#after);
    this.#shown = null;
  }

  draw(blend: number): void {
    if (this.#shown === blend || (this.#shown !== null && this.#isStill)) return;
    this.#shown = blend;
    const [positions, before, after, { indices, uvs }] = [this.#points, this.#before, this.#after, this.#weave];
    for (let i = 0; i < positions.length; i++) positions[i] = before[i] + (after[i] - before[i]) * blend;
    this.#weave.findNormals(positions, this.#normals);
    reshape(this.#mesh, { positions, indices, uvs, normals: this.#normals });
  }

  free(): void {
    this.#world.sheets.delete(this);
    if (!this.#world.isLost) this.#world.space.remove(this.#id);
  }
}
