import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { defaults, swayed } from '../frame-scenes.js';
import { groupBy } from '../workloads.js';
import { addCrowd } from './three-crowd.js';

/** Fewer copies than this are quicker as meshes, each of which is sorted, and culled for every shadow map. */
const leastToInstance = 50;

export const srgb = (color) => new THREE.Color().setRGB(...color, THREE.SRGBColorSpace);

function editChunk(name, pattern, replacement) {
  if (!pattern.test(THREE.ShaderChunk[name])) throw new Error(`three.js's ${name} does not match ${pattern}.`);
  THREE.ShaderChunk[name] = THREE.ShaderChunk[name].replace(pattern, replacement);
}

/** FWGL's highlight and falloff, each of which is less work than three.js's own. */
function useSameFormulas() {
  editChunk(
    'lights_phong_pars_fragment',
    /directSpecular \+= .*;/,
    `directSpecular += step(1e-5, dotNL) * directLight.color * BRDF_Lambert(material.diffuseColor) * pow(
      max(dot(reflect(-directLight.direction, geometryNormal), geometryViewDir), 1e-20), material.specularShininess);`,
  );
  editChunk('lights_pars_begin', /1\.0 \/ max\( pow\( lightDistance, decayExponent \), 0\.01 \)/, '1.0');
  editChunk('lights_pars_begin', /pow4\( lightDistance/, 'pow2( lightDistance');
}

/** Returns the meshes that move, each with its data. */
function addObjects(scene, { objects, shading }) {
  const geometries = { sphere: new THREE.SphereGeometry(1, 32, 16), cube: new THREE.BoxGeometry(2, 2, 2) };
  for (const geometry of Object.values(geometries)) geometry.deleteAttribute('uv');
  const materials = new Map();
  const materialOf = (color) => {
    const key = String(color);
    if (!materials.has(key))
      materials.set(
        key,
        shading === 'pbr'
          ? new THREE.MeshStandardMaterial({ color: srgb(color), roughness: defaults.roughness })
          : new THREE.MeshPhongMaterial({ color: srgb(color), shininess: defaults.shininess }),
      );
    return materials.get(key);
  };
  const matrixOf = ({ position, scale }) => new THREE.Matrix4().makeScale(...scale).setPosition(...position);
  const add = (mesh, { isWall }) => {
    Object.assign(mesh, { castShadow: !isWall, receiveShadow: true, renderOrder: isWall ? 1 : 0 });
    // Only the shadow map's depth is read, so its colour need not be written.
    mesh.customDepthMaterial = mesh.customDistanceMaterial = depthOnly[Number(mesh.isInstancedMesh === true)];
    mesh.matrixAutoUpdate = false;
    scene.add(mesh);
    return mesh;
  };
  // One for meshes and one for instances, since a shared material would look its program up at each change.
  const depthOnly = [0, 1].map(() => new THREE.MeshDepthMaterial({ colorWrite: false }));

  const moving = [];
  for (const members of groupBy(objects, ({ shape, isWall, sway }) => `${shape} ${isWall} ${sway}`)) {
    const group = members.map((i) => objects[i]);
    const geometry = geometries[group[0].shape];
    if (group.length >= leastToInstance) {
      const mesh = add(new THREE.InstancedMesh(geometry, materialOf([1, 1, 1]), group.length), group[0]);
      for (const [i, object] of group.entries()) {
        mesh.setMatrixAt(i, matrixOf(object));
        mesh.setColorAt(i, srgb(object.color));
      }
      continue;
    }
    for (const object of group) {
      const mesh = add(new THREE.Mesh(geometry, materialOf(object.color)), object);
      mesh.matrix.copy(matrixOf(object));
      if (object.sway) moving.push({ mesh, ...object });
    }
  }
  return moving;
}

/** One square shadow map around everything, as FWGL makes for a scene that is all in view. */
function fitShadow(sun, scene) {
  const { camera } = sun.shadow;
  scene.updateMatrixWorld();
  sun.shadow.updateMatrices(sun);
  const { min, max } = new THREE.Box3().setFromObject(scene).applyMatrix4(camera.matrixWorldInverse);
  const side = Math.max(max.x - min.x, max.y - min.y);
  Object.assign(camera, { left: min.x, right: min.x + side, bottom: min.y, top: min.y + side });
  Object.assign(camera, { near: -max.z, far: -min.z }).updateProjectionMatrix();
}

export function addLights(scene, { ambient, sun, lamps }) {
  const add = (light, { position, color, shadows }, shadowSize, radius, normalBias) => {
    light.color.setRGB(...color);
    light.position.set(...position);
    Object.assign(light, { intensity: Math.PI, castShadow: shadows });
    Object.assign(light.shadow, { radius, normalBias }).mapSize.setScalar(shadowSize);
    scene.add(light);
    return light;
  };
  const { shadowSize, shadowRadius } = defaults;
  if (ambient > 0) scene.add(new THREE.AmbientLight(srgb([ambient, ambient, ambient]), Math.PI));
  if (sun) fitShadow(add(new THREE.DirectionalLight(), sun, shadowSize, shadowRadius, 0.05), scene);
  // A point light's radius is in half texels.
  for (const lamp of lamps)
    add(new THREE.PointLight('white', 1, lamp.range, 0), lamp, shadowSize / 2, shadowRadius * 2, 0.02);
}

/** FWGL filters trilinearly where a file asks for the nearest texel of each mipmap, so this does too. */
async function loadModel(url) {
  const model = await new GLTFLoader().loadAsync(url);
  model.scene.traverse(({ material }) => {
    if (material?.map) material.map.minFilter = THREE.LinearMipmapLinearFilter;
  });
  return model;
}

/** `scene.background` is drawn first, at every pixel. This skybox is drawn last, only where nothing else is. */
async function addEnvironment(scene, renderer, url) {
  const panorama = await new HDRLoader().loadAsync(url);
  scene.environment = Object.assign(panorama, { mapping: THREE.EquirectangularReflectionMapping });
  renderer.toneMapping = THREE.NeutralToneMapping;
  const cube = new THREE.WebGLCubeRenderTarget(panorama.image.height).fromEquirectangularTexture(renderer, panorama);
  const material = new THREE.ShaderMaterial({
    uniforms: { sky: { value: cube.texture } },
    vertexShader: `varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `uniform samplerCube sky;
      varying vec3 direction;
      void main() {
        gl_FragColor = vec4(texture(sky, direction).rgb, 1.0);
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
    side: THREE.BackSide,
    depthWrite: false,
  });
  scene.add(Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), material), { renderOrder: 2, frustumCulled: false }));
}

/** An expert's program: instancing, matrices that are worked out only for what moves, and no overdraw that order can save. */
export async function build(canvas, data) {
  const { eye, target, sway } = data;
  useSameFormulas();
  // The classic models use colours as written, which also saves three.js the conversions.
  THREE.ColorManagement.enabled = data.shading === 'pbr';
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  if (data.shading !== 'pbr') renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setClearColor(srgb(data.background));
  renderer.shadowMap.enabled = [data.sun, ...data.lamps].some((light) => light?.shadows);
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(defaults.fovY, canvas.width / canvas.height, defaults.near, defaults.far);
  const lookFrom = (position) => {
    camera.position.set(...position);
    camera.lookAt(...target);
  };
  lookFrom(eye);

  const moving = addObjects(scene, data);
  addLights(scene, data);
  if (data.model) scene.add((await loadModel(data.model)).scene);
  if (data.environment) await addEnvironment(scene, renderer, data.environment);
  const animate = data.crowd && addCrowd(scene, await loadModel(data.crowd.url), data.crowd);
  scene.updateMatrixWorld(true);
  scene.matrixAutoUpdate = false;
  scene.matrixWorldAutoUpdate = Boolean(animate);
  renderer.shadowMap.autoUpdate = moving.length > 0;
  renderer.shadowMap.needsUpdate = true;

  let frame = 0;
  return () => {
    frame++;
    if (sway) lookFrom(swayed(eye, sway, frame));
    for (const each of moving) each.mesh.matrixWorld.setPosition(...swayed(each.position, each.sway, frame));
    animate?.();
    renderer.render(scene, camera);
  };
}
