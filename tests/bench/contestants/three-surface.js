import * as THREE from 'three';
import { ripplesOn } from './ripples.js';

/** As an expert would write it: dynamic buffers, no copy of the positions, and no bounds to keep up. */
export function ripples(canvas, { segments, eye, light }) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 1000);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  const sun = new THREE.DirectionalLight('white', Math.PI);
  sun.position.set(...light);
  const geometry = new THREE.PlaneGeometry(2, 2, segments, segments).rotateX(-Math.PI / 2);
  const { position, normal } = geometry.attributes;
  for (const attribute of [position, normal]) attribute.setUsage(THREE.DynamicDrawUsage);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial());
  mesh.frustumCulled = false;
  const scene = new THREE.Scene().add(mesh, sun);
  const next = ripplesOn(position.array);
  return () => {
    position.array = next();
    position.needsUpdate = true;
    geometry.computeVertexNormals();
    renderer.render(scene, camera);
  };
}
