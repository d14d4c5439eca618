import { N8AOPostPass } from 'n8ao';
import {
  BlendFunction,
  BloomEffect,
  EffectComposer,
  EffectPass,
  OutlineEffect,
  RenderPass,
  SMAAEffect,
} from 'postprocessing';
import * as THREE from 'three';
import { defaults, swayed } from '../frame-scenes.js';
import { addLights, srgb } from './three-frames.js';

/** Returns the meshes that are outlined. */
function addObjects(scene, objects) {
  const geometries = { sphere: new THREE.SphereGeometry(1, 32, 16), cube: new THREE.BoxGeometry(2, 2, 2) };
  for (const geometry of Object.values(geometries)) geometry.deleteAttribute('uv');
  const materials = new Map();
  return objects.flatMap(({ shape, position, scale, color, emissiveStrength = 0, isWall, isOutlined }) => {
    const key = `${color} ${emissiveStrength}`;
    const options = { color: srgb(color), emissive: srgb(color), emissiveIntensity: emissiveStrength };
    if (!materials.has(key))
      materials.set(key, new THREE.MeshStandardMaterial({ ...options, roughness: defaults.roughness }));
    const mesh = new THREE.Mesh(geometries[shape], materials.get(key));
    mesh.matrix.makeScale(...scale).setPosition(...position);
    scene.add(Object.assign(mesh, { matrixAutoUpdate: false, renderOrder: isWall ? 1 : 0 }));
    return isOutlined ? [mesh] : [];
  });
}

/**
 * An expert's program. Occlusion is at half resolution as FWGL's is, with half as many samples, and with the fewest denoising
 * samples. Bloom has as many levels as FWGL's, and all effects but occlusion are merged into one pass.
 */
async function build(canvas, data, isMultisampled) {
  const { eye, target, sway, effects } = data;
  const { width, height } = canvas;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: false, depth: false, stencil: false });
  const scene = new THREE.Scene();
  renderer.setClearColor(srgb(data.background));
  const camera = new THREE.PerspectiveCamera(defaults.fovY, width / height, defaults.near, defaults.far);
  const outlined = addObjects(scene, data.objects);
  addLights(scene, data);
  scene.updateMatrixWorld(true);
  Object.assign(scene, { matrixAutoUpdate: false, matrixWorldAutoUpdate: false });

  const composer = new EffectComposer(renderer, {
    frameBufferType: THREE.HalfFloatType,
    multisampling: isMultisampled ? 4 : 0,
  });
  composer.addPass(new RenderPass(scene, camera));
  const occlusion = new N8AOPostPass(scene, camera, width, height);
  occlusion.setQualityMode('Low');
  Object.assign(occlusion.configuration, {
    halfRes: true,
    aoRadius: 1.1,
    intensity: 3.5,
    gammaCorrection: false,
    transparencyAware: false,
  });
  composer.addPass(occlusion);
  const bloom = new BloomEffect({
    blendFunction: BlendFunction.ADD,
    intensity: effects.bloom,
    luminanceThreshold: 0.9,
    levels: Math.round(Math.log2(height / 11)),
    radius: 0.7,
  });
  const outline = new OutlineEffect(scene, camera, {
    blendFunction: BlendFunction.ALPHA,
    visibleEdgeColor: srgb(effects.outline),
    edgeStrength: 4,
    xRay: false,
  });
  outline.selection.set(outlined);
  const smaa = isMultisampled ? [] : [new SMAAEffect()];
  // Its lookup images are data URLs, which load in a task of their own.
  await Promise.all(smaa.map((effect) => new Promise((resolve) => effect.addEventListener('load', resolve))));
  composer.addPass(new EffectPass(camera, ...smaa, bloom, outline));

  let frame = 0;
  return () => {
    camera.position.set(...swayed(eye, sway, ++frame));
    camera.lookAt(...target);
    composer.render();
  };
}

export const withMsaa = (canvas, data) => build(canvas, data, true);
export const withSmaa = (canvas, data) => build(canvas, data, false);
