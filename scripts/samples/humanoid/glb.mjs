// Puts the humanoid of scenes/models/humanoid.glb together.
import { Document, NodeIO, VertexLayout } from '@gltf-transform/core';
import { shapeArrays, skinArrays } from './arrays.mjs';
import { attacks } from './attacks.mjs';
import { cycles } from './cycles.mjs';
import { face } from './face.mjs';
import { gear } from './gear.mjs';
import { head, headband } from './head.mjs';
import { add, normalize, scale, subtract } from './math.mjs';
import { moves } from './moves.mjs';
import { palette } from './palette.mjs';
import { moved } from './polygons.mjs';
import { rotationsOf } from './pose.mjs';
import { bones, restPositions } from './skeleton.mjs';
import { suit } from './suit.mjs';

/**
 * @import { GLTF, Material, Node, TypedArray, vec3 } from '@gltf-transform/core'
 * @import { Clip } from './cycles.mjs'
 * @import { PolygonMesh } from './polygons.mjs'
 */

/** @type {(file: Document, type: GLTF.AccessorType, array: TypedArray) => ReturnType<Document['createAccessor']>} */
const accessor = (file, type, array) => file.createAccessor().setType(type).setArray(array);

/** @type {(file: Document, name: string, color: number[], roughness: number) => Material} */
const createMaterial = (file, name, [red, green, blue], roughness) =>
  file
    .createMaterial(name)
    .setBaseColorFactor([red, green, blue, 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(roughness);

/**
 * @param {Document} file
 * @param {PolygonMesh} polygonMesh
 * @param {Material} material
 */
function primitive(file, polygonMesh, material) {
  const { indices, positions, normals, colors } = shapeArrays(polygonMesh);
  return file
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor(file, 'SCALAR', indices))
    .setAttribute('POSITION', accessor(file, 'VEC3', positions))
    .setAttribute('NORMAL', accessor(file, 'VEC3', normals))
    .setAttribute('COLOR_0', accessor(file, 'VEC4', colors).setNormalized(true));
}

/** @type {typeof primitive} */
function skinnedPrimitive(file, polygonMesh, material) {
  const { joints, weights } = skinArrays(polygonMesh);
  return primitive(file, polygonMesh, material)
    .setAttribute('JOINTS_0', accessor(file, 'VEC4', joints))
    .setAttribute('WEIGHTS_0', accessor(file, 'VEC4', weights).setNormalized(true));
}

/** @type {(file: Document, material: Material) => Node} */
function faceNode(file, material) {
  const onHead = (/** @type {PolygonMesh} */ polygonMesh) =>
    moved(polygonMesh, (at) => subtract(at, restPositions.head));
  const neutral = onHead(face());
  const { positions } = shapeArrays(neutral);
  const features = primitive(file, neutral, material);
  for (const name of ['smile', 'blink']) {
    const offsets = shapeArrays(onHead(face({ [name]: 1 }))).positions.map((value, i) => value - positions[i]);
    features.addTarget(file.createPrimitiveTarget(name).setAttribute('POSITION', accessor(file, 'VEC3', offsets)));
  }
  return file.createNode('face').setMesh(file.createMesh('face').addPrimitive(features).setWeights([0, 0]));
}

/**
 * Of q and -q, each key takes the one nearer the key before, so that interpolation takes the short way.
 * @param {number[][]} rotations
 */
function continuous(rotations) {
  let before = [0, 0, 0, 1];
  return rotations.map((rotation) => {
    before = scale(normalize(rotation), Math.hypot(...subtract(rotation, before)) > Math.SQRT2 ? -1 : 1);
    return before;
  });
}

/**
 * Every clip sets every bone, so that none is left as another clip had it.
 * @type {(file: Document, nodes: Record<string, Node>, name: string, clip: Clip) => void}
 */
function addClip(file, nodes, name, { duration, steps, poseAt }) {
  const seconds = Array.from({ length: steps + 1 }, (_, step) => (step / steps) * duration);
  const [everyStep, ends] = [seconds, [0, duration]].map((list) => accessor(file, 'SCALAR', Float32Array.from(list)));
  const animation = file.createAnimation(name);
  /** @type {(bone: string, path: 'translation' | 'rotation', keys: number[][]) => void} */
  const addTrack = (bone, path, keys) => {
    const isStill = keys.every((key) => Math.hypot(...subtract(key, keys[0])) < 1e-6);
    const values = Float32Array.from((isStill ? keys.slice(0, 2) : keys).flat());
    const sampler = file
      .createAnimationSampler()
      .setInput(isStill ? ends : everyStep)
      .setOutput(accessor(file, path === 'rotation' ? 'VEC4' : 'VEC3', values));
    const channel = file.createAnimationChannel().setSampler(sampler).setTargetNode(nodes[bone]).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel);
  };
  const poses = seconds.map(poseAt);
  const rotations = poses.map(rotationsOf);
  addTrack(
    'hips',
    'translation',
    poses.map(({ shift }) => add(restPositions.hips, shift)),
  );
  for (const bone of Object.keys(nodes)) addTrack(bone, 'rotation', continuous(rotations.map((all) => all[bone])));
  if (ends.listParents().length === 1) ends.dispose();
}

export function humanoid() {
  const file = new Document();
  file.createBuffer();
  /** @type {Record<string, Node>} */
  const nodes = {};
  const skin = file.createSkin('skeleton');
  for (const { name, parent, at } of bones) {
    const offset = (parent ? subtract(at, restPositions[parent]) : at).map((value) => Number(value.toFixed(6)));
    nodes[name] = file.createNode(name).setTranslation(/** @type {vec3} */ (offset));
    if (parent) nodes[parent].addChild(nodes[name]);
    skin.addJoint(nodes[name]);
  }
  const inverseBinds = bones.flatMap(({ at }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...scale(at, -1), 1]);
  skin.setSkeleton(nodes.hips).setInverseBindMatrices(accessor(file, 'MAT4', Float32Array.from(inverseBinds)));

  const details = createMaterial(file, 'details', palette.white, 0.65);
  const mesh = file
    .createMesh('body')
    .addPrimitive(skinnedPrimitive(file, [...suit(), ...headband()], createMaterial(file, 'suit', palette.suit, 0.75)))
    .addPrimitive(skinnedPrimitive(file, [...head(), ...gear()], details));
  nodes.head.addChild(faceNode(file, details));
  const scene = file
    .createScene('humanoid')
    .addChild(nodes.hips)
    .addChild(file.createNode('body').setMesh(mesh).setSkin(skin));
  file.getRoot().setDefaultScene(scene);

  for (const [name, clip] of Object.entries({ ...cycles, ...attacks, ...moves })) addClip(file, nodes, name, clip);
  return new NodeIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(file);
}
