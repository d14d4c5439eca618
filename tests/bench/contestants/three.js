import * as THREE from 'three';
import { degreesPerFrame, growTree, light, view } from '../tree.js';

const step = THREE.MathUtils.degToRad(degreesPerFrame);

function stage(canvas) {
  // Colours as written, like the other contestants; it also saves three.js the conversions.
  THREE.ColorManagement.enabled = false;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(...view.background);
  const camera = new THREE.PerspectiveCamera(view.fovY, 1, view.near, view.far);
  camera.position.set(...view.eye);
  camera.lookAt(...view.target);
  const sun = new THREE.DirectionalLight(0xffffff, light.diffuse * Math.PI);
  sun.position.set(...light.from);
  scene.add(sun, new THREE.AmbientLight(0xffffff, light.ambient * Math.PI));
  return { scene, render: () => renderer.render(scene, camera) };
}

/** A Mesh for each cube, sharing one geometry and a material for each colour. */
export function plain(canvas, count, everyCube) {
  const { scene, render } = stage(canvas);
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  const materials = new Map();
  const cubes = growTree(count, (parent, position, scale, color) => {
    if (!materials.has(color))
      materials.set(color, new THREE.MeshLambertMaterial({ color: new THREE.Color(...color) }));
    const cube = new THREE.Mesh(geometry, materials.get(color));
    cube.position.set(...position);
    cube.scale.setScalar(scale);
    (parent ?? scene).add(cube);
    return cube;
  });
  const turningCount = everyCube ? count : 1;
  return () => {
    for (let i = 0; i < turningCount; i++) cubes[i].rotation.y += step;
    render();
  };
}

/**
 * One InstancedMesh fed from a graph that the renderer never visits. Culling is off, local matrices are
 * rebuilt only for cubes that turn, and one flat loop takes the place of the recursive update.
 */
export function instanced(canvas, count, everyCube) {
  const { scene, render } = stage(canvas);
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshLambertMaterial(), count);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  scene.add(mesh);
  const top = new THREE.Object3D();
  let made = 0;
  const nodes = growTree(count, (parent, position, scale, color) => {
    const node = new THREE.Object3D();
    node.position.set(...position);
    node.scale.setScalar(scale);
    node.updateMatrix();
    (parent ?? top).add(node);
    mesh.setColorAt(made++, new THREE.Color(...color));
    return node;
  });
  const turningCount = everyCube ? count : 1;
  const turn = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 1, 0), step);
  // Without this, every change of a quaternion also works out Euler angles.
  for (const node of nodes) node.quaternion._onChange(() => {});
  return () => {
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (i < turningCount) {
        node.quaternion.multiply(turn);
        node.updateMatrix();
      }
      mesh.setMatrixAt(i, node.matrixWorld.multiplyMatrices(node.parent.matrixWorld, node.matrix));
    }
    mesh.instanceMatrix.needsUpdate = true;
    render();
  };
}
