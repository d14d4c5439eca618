import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { secondsPerFrame } from '../crowd.js';
import { view } from '../tree.js';

/** Takes out the work that a character who stays in view and in place does not need. */
function tune(character) {
  let skeleton;
  character.traverse((node) => {
    node.frustumCulled = false;
    node.updateMatrix();
    node.matrixAutoUpdate = node.isBone === true;
    // Without this, every change of a quaternion also works out Euler angles.
    node.quaternion._onChange(() => {});
    // The renderer does not look for meshes below what is invisible.
    if (node.isBone) node.visible = node.getObjectByProperty('isMesh', true) !== undefined;
    // A clone has a skeleton for each primitive, where one will do.
    if (node.isSkinnedMesh) node.skeleton = skeleton ??= node.skeleton;
  });
}

/** A clone and an AnimationMixer for each, sharing geometry, clip and materials, with no culling. Returns their step. */
export function addCrowd(scene, model, { clip, scale, members }) {
  const motion = model.animations.find(({ name }) => !clip || name === clip).optimize();
  const mixers = members.map(({ position, phase }) => {
    const character = clone(model.scene);
    character.position.set(...position);
    character.scale.setScalar(scale);
    tune(character);
    scene.add(character);
    const mixer = new THREE.AnimationMixer(character);
    mixer.clipAction(motion).play().time = phase * motion.duration;
    return mixer;
  });
  return () => {
    for (let i = 0; i < mixers.length; i++) mixers[i].update(secondsPerFrame);
  };
}

export async function crowd(canvas, data) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(...view.background);
  scene.matrixAutoUpdate = false;
  const camera = new THREE.PerspectiveCamera(view.fovY, 1, view.near, view.far);
  camera.position.set(...data.eye);
  camera.lookAt(...view.target);

  const model = await new GLTFLoader().loadAsync(data.url);
  const parts = model.scene.getObjectsByProperty('isMesh', true);
  for (const [order, part] of parts.entries()) {
    const { color, map, vertexColors } = part.material;
    Object.assign(part, { material: new THREE.MeshBasicMaterial({ color, map, vertexColors }), renderOrder: order });
  }
  // Sorting pays only where it keeps several materials from taking turns.
  renderer.sortObjects = parts.length > 1;
  const animate = addCrowd(scene, model, data);
  return () => {
    animate();
    renderer.render(scene, camera);
  };
}
