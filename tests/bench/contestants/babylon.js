import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { angleSetter, growTree, light, quaternionOf, spinOf, view } from '../tree.js';
import { groupBy, swayOf } from '../workloads.js';

export function stage(canvas, eye = view.eye, sun = light) {
  const engine = new Engine(canvas, true, {}, false);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(...view.background, 1);
  scene.skipPointerMovePicking = true;
  scene.skipFrustumClipping = true;
  const camera = new FreeCamera('camera', new Vector3(...eye), scene);
  camera.setTarget(new Vector3(...view.target));
  Object.assign(camera, { fov: (view.fovY * Math.PI) / 180, minZ: view.near, maxZ: view.far });
  new DirectionalLight('sun', new Vector3(...sun.from).negate().normalize(), scene).intensity = sun.diffuse;
  const matte = () =>
    Object.assign(new StandardMaterial('matte', scene), {
      specularColor: Color3.Black(),
      emissiveColor: Color3.White().scale(sun.ambient),
    });
  const render = () => {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
  return { scene, matte, render };
}

/** Thin instances fed from a graph of TransformNodes, with the material frozen and no culling or picking. */
export async function thinInstances(canvas, count, everyCube) {
  const { scene, matte, render } = stage(canvas);
  const box = CreateBox('cube', { size: 2 }, scene);
  box.material = matte();
  box.alwaysSelectAsActiveMesh = true;
  box.doNotSyncBoundingInfo = true;

  const colors = [];
  const nodes = growTree(count, (parent, position, scale, color) => {
    const node = new TransformNode('', scene);
    node.position.set(...position);
    node.scaling.setAll(scale);
    node.rotationQuaternion = Quaternion.Identity();
    node.parent = parent;
    colors.push(...color, 1);
    return node;
  });
  const matrices = new Float32Array(count * 16);
  box.thinInstanceSetBuffer('matrix', matrices, 16, false);
  box.thinInstanceSetBuffer('color', new Float32Array(colors), 4, true);
  await scene.whenReadyAsync();
  box.material.freeze();

  // computeWorldMatrix checks each node's whole ancestry, so the loop multiplies the matrices itself.
  const turningCount = everyCube ? count : 1;
  const turns = nodes.map((_, i) => new Quaternion(...quaternionOf(spinOf(i))));
  for (const node of nodes) node.computeWorldMatrix(true);
  // Babylon.js applies its angles in another order, so the axes are relabelled.
  const setAngles =
    everyCube === 'setRotation' &&
    angleSetter(count, Math.PI / 180, (i, x, y, z) => {
      const q = Quaternion.RotationYawPitchRollToRef(z, y, x, nodes[i].rotationQuaternion);
      q.set(q.z, q.x, q.y, q.w);
    });
  return () => {
    if (setAngles) setAngles();
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const local = node._localMatrix;
      const world = node.worldMatrixFromCache;
      if (i < turningCount) {
        if (!setAngles) node.rotationQuaternion.multiplyInPlace(turns[i]);
        Matrix.ComposeToRef(node.scaling, node.rotationQuaternion, node.position, local);
      }
      if (node.parent) local.multiplyToRef(node.parent.worldMatrixFromCache, world);
      else world.copyFrom(local);
      world.copyToArray(matrices, i * 16);
    }
    box.thinInstanceBufferUpdated('matrix');
    render();
  };
}

/** Thin instances for each pair of a mesh and a texture, with no graph, and everything frozen. Only what moves is uploaded. */
export async function workload(canvas, { eye, sun, meshes, textures, materials, objects, moving }) {
  const { scene, matte, render } = stage(canvas, eye, sun);
  const finishes = textures.map((data) => {
    const diffuseTexture = RawTexture.CreateRGBATexture(Uint8Array.from(data), 2, 1, scene, false);
    return Object.assign(matte(), {
      diffuseTexture: Object.assign(diffuseTexture, { wrapU: RawTexture.WRAP_ADDRESSMODE }),
    });
  });
  const plain = matte();
  const items = objects.map(({ position, scale }) => ({
    position: new Vector3(...position),
    rotation: Quaternion.Identity(),
    scale: new Vector3(scale, scale, scale),
    matrices: null,
    at: 0,
  }));
  const matrix = new Matrix();
  const write = ({ scale, rotation, position, matrices, at }) =>
    Matrix.ComposeToRef(scale, rotation, position, matrix).copyToArray(matrices, at);
  const changing = groupBy(objects, ({ mesh, material }) => `${mesh} ${materials[material].texture}`).flatMap(
    (members) => {
      const { mesh, material } = objects[members[0]];
      const batch = new Mesh('', scene);
      Object.assign(new VertexData(), meshes[mesh]).applyToMesh(batch);
      Object.assign(batch, { alwaysSelectAsActiveMesh: true, doNotSyncBoundingInfo: true, sideOrientation: 1 });
      batch.material = finishes[materials[material].texture] ?? plain;
      const matrices = new Float32Array(members.length * 16);
      for (const [id, i] of members.entries()) write(Object.assign(items[i], { matrices, at: id * 16 }));
      batch.thinInstanceSetBuffer('matrix', matrices, 16, false);
      batch.thinInstanceSetBuffer(
        'color',
        Float32Array.from(members.flatMap((i) => [...materials[objects[i].material].color, 1])),
        4,
        true,
      );
      batch.freezeWorldMatrix();
      const count = members.filter((i) => i < moving).length;
      return count > 0 ? [{ batch, part: matrices.subarray(0, count * 16) }] : [];
    },
  );
  await scene.whenReadyAsync();
  for (const material of [plain, ...finishes]) material.freeze();
  scene.freezeActiveMeshes();
  const turns = objects.map(({ spin }) => new Quaternion(...quaternionOf([0, spin, 0])));
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < moving; i++) {
      const item = items[i];
      item.position.x = objects[i].position[0] + swayOf(i, frame);
      item.rotation.multiplyInPlace(turns[i]);
      write(item);
    }
    for (const { batch, part } of changing) batch.thinInstancePartialBufferUpdate('matrix', part, 0);
    render();
  };
}
