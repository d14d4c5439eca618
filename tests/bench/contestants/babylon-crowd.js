import '@babylonjs/core/Animations/animatable.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { GLTFLoaderAnimationStartMode } from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { secondsPerFrame } from '../crowd.js';
import { stage } from './babylon.js';

/** The loader animates nodes, which are copied to the bones in every frame. This animates the bones themselves. */
function driveBonesDirectly(skeleton, group, meshes) {
  const bones = new Map(skeleton.bones.map((bone) => [bone.getTransformNode(), bone]));
  for (const track of group.targetedAnimations) track.target = bones.get(track.target) ?? track.target;
  const skinned = meshes.find((mesh) => mesh.skeleton);
  for (const mesh of meshes) if (bones.has(mesh.parent)) mesh.attachToBone(bones.get(mesh.parent), skinned);
  for (const bone of skeleton.bones) bone.linkTransformNode(null);
}

function addCharacter(model, position, scale) {
  const {
    rootNodes: [root],
    skeletons: [skeleton],
    animationGroups: [group],
  } = model.instantiateModelsToScene(undefined, false, { doNotInstantiate: true });
  root.position.set(...position);
  root.scaling.scaleInPlace(scale);
  root.freezeWorldMatrix();
  // Uniforms take less time than a texture for each skeleton.
  skeleton.useTextureToStoreBoneMatrices = false;
  const meshes = root.getChildMeshes();
  for (const mesh of meshes) {
    Object.assign(mesh, { alwaysSelectAsActiveMesh: true, doNotSyncBoundingInfo: true });
    if (mesh.skeleton) mesh.freezeWorldMatrix();
  }
  driveBonesDirectly(skeleton, group, meshes);
  return { skeleton, group, carried: meshes.filter((mesh) => !mesh.skeleton) };
}

/** A skeleton and an AnimationGroup for each, sharing geometry and unlit materials, with all else frozen. */
export async function crowd(canvas, { url, clip, eye, scale, members }) {
  const { scene, render } = stage(canvas, eye);
  scene.lights[0].dispose();
  const gltf = { animationStartMode: GLTFLoaderAnimationStartMode.NONE };
  const model = await LoadAssetContainerAsync(url, scene, { pluginOptions: { gltf } });
  model.animationGroups = model.animationGroups.filter(({ name }) => name === clip);
  for (const material of model.materials) material.unlit = true;
  // As the others filter.
  for (const texture of model.textures) texture.anisotropicFilteringLevel = 1;

  const characters = members.map(({ position }) => addCharacter(model, position, scale));
  await scene.whenReadyAsync();
  for (const material of model.materials) material.freeze();
  await new Promise((resolve, reject) => scene.freezeActiveMeshes(true, resolve, reject, false));

  for (const [i, { group }] of characters.entries())
    group.start(true).goToFrame(group.from + members[i].phase * (group.to - group.from));
  // A group's clock starts at the first step after it.
  scene._animate(0);
  // Its own step is by the wall clock, or else 16 ms. And a frozen scene leaves its skeletons as they are.
  scene.animate = () => {
    scene._animate(secondsPerFrame * 1000);
    for (const { skeleton, carried } of characters) {
      skeleton.prepare(true);
      for (const mesh of carried) mesh.computeWorldMatrix(true);
    }
  };
  return render;
}
