// Runs in the browser. Draws a glTF file in FWGL and in three.js, with one camera and one environment.
import * as fwgl from 'fwgl';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

const side = 200;
const sky = '/corpus/images/hdr/venice_sunset_256.hdr';
const background = '#404850';

await fwgl.init();
const ours = Object.assign(document.createElement('canvas'), { width: side, height: side });
const environment = await new fwgl.Texture(sky).ready();
const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
renderer.setSize(side, side);
renderer.toneMapping = THREE.NeutralToneMapping;
const theirEnvironment = Object.assign(await new HDRLoader().loadAsync(sky), {
  mapping: THREE.EquirectangularReflectionMapping,
});
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/'));

function pixelsOf(canvas) {
  const painter = new OffscreenCanvas(side, side).getContext('2d');
  painter.drawImage(canvas, 0, 0);
  return painter.getImageData(0, 0, side, side).data;
}

/**
 * FWGL's picture by WebGL2, three.js's, and FWGL's by the CPU, with FWGL's warnings. With `without`, a fourth is
 * three.js's with those properties set on each of its materials.
 * @param from - The camera's position, in radii of the model from its centre.
 * @param sun - The direction to a directional light, if there is to be one.
 */
export async function drawAll(url, { from = [0.8, 0.7, 2.2], sun, showsSky, without } = {}) {
  const scene = await fwgl.loadScene(url);
  Object.assign(scene, { environment, background, sky: showsSky ? environment : null, toneMapping: 'neutral' });
  const { min, max } = scene.bounds();
  const target = min.map((low, axis) => (low + max[axis]) / 2);
  const radius = Math.hypot(...min.map((low, axis) => max[axis] - low)) / 2;
  const position = target.map((value, axis) => value + radius * from[axis]);
  const camera = new fwgl.Camera({ position, target, nearPlaneDistance: radius / 2, farPlaneDistance: radius * 5 });
  if (sun) scene.addLight(new fwgl.Light({ type: 'directional', position: sun }));
  await scene.ready();
  scene.draw(ours, camera);
  const pictures = [pixelsOf(ours), null, (await fwgl.renderPixels(scene, { width: side, height: side, camera })).data];
  const warnings = scene.warnings.map(({ message }) => message);
  scene.dispose();

  const theirs = Object.assign(new THREE.Scene(), {
    environment: theirEnvironment,
    background: showsSky ? theirEnvironment : new THREE.Color(background),
  });
  const materials = [];
  theirs.add((await loader.loadAsync(url)).scene).traverse(({ material }) => material && materials.push(material));
  // In FWGL what is unlit always keeps its colour.
  for (const material of materials) material.toneMapped = Boolean(material.isMeshStandardMaterial);
  if (sun) {
    const light = new THREE.DirectionalLight('white', Math.PI);
    light.position.set(...sun);
    theirs.add(light);
  }
  const lens = new THREE.PerspectiveCamera(45, 1, radius / 2, radius * 5);
  lens.position.set(...position);
  lens.lookAt(...target);
  renderer.render(theirs, lens);
  pictures[1] = pixelsOf(renderer.domElement);
  if (without) {
    for (const material of materials) material.isMeshPhysicalMaterial && material.setValues(without);
    renderer.render(theirs, lens);
    pictures.push(pixelsOf(renderer.domElement));
  }
  return { pictures, warnings };
}

/** The mean of each channel in each square of 10 by 10 pixels. */
export function regionsOf(pixels) {
  const across = side / 10;
  const means = new Array(across * across * 3).fill(0);
  for (let at = 0; at < side * side; at++) {
    const region = Math.floor(at / side / 10) * across + Math.floor((at % side) / 10);
    for (let i = 0; i < 3; i++) means[region * 3 + i] += pixels[at * 4 + i] / 100;
  }
  return means;
}

/** The mean difference of a channel, from 0 to 255, over the pixels that either picture has drawn. */
export function meanDifference(a, b) {
  let [sum, count] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    if ([0x40, 0x48, 0x50].every((value, i) => a[at + i] === value && b[at + i] === value)) continue;
    for (let i = 0; i < 3; i++, count++) sum += Math.abs(a[at + i] - b[at + i]);
  }
  return sum / count;
}
