import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { degreesPerFrame, growTree, light, view } from '../tree.js';

/** Thin instances fed from a graph of TransformNodes, with the material frozen and no culling or picking. */
export async function thinInstances(canvas, count, everyCube) {
  const engine = new Engine(canvas, true, {}, false);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(...view.background, 1);
  scene.skipPointerMovePicking = true;
  scene.skipFrustumClipping = true;
  const camera = new FreeCamera('camera', new Vector3(...view.eye), scene);
  camera.setTarget(new Vector3(...view.target));
  Object.assign(camera, { fov: (view.fovY * Math.PI) / 180, minZ: view.near, maxZ: view.far });
  new DirectionalLight('sun', new Vector3(...light.from).negate().normalize(), scene).intensity = light.diffuse;

  const box = CreateBox('cube', { size: 2 }, scene);
  box.material = new StandardMaterial('matte', scene);
  box.material.specularColor = Color3.Black();
  box.material.emissiveColor = Color3.White().scale(light.ambient);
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
  const turn = Quaternion.RotationAxis(Vector3.Up(), (degreesPerFrame * Math.PI) / 180);
  for (const node of nodes) node.computeWorldMatrix(true);
  return () => {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const local = node._localMatrix;
      const world = node.worldMatrixFromCache;
      if (i < turningCount) {
        Matrix.ComposeToRef(node.scaling, node.rotationQuaternion.multiplyInPlace(turn), node.position, local);
      }
      if (node.parent) local.multiplyToRef(node.parent.worldMatrixFromCache, world);
      else world.copyFrom(local);
      world.copyToArray(matrices, i * 16);
    }
    box.thinInstanceBufferUpdated('matrix');
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
}
