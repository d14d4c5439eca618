import * as THREE from 'three';
import { angleSetter, growTree, light, quaternionOf, spinOf, view } from '../tree.js';
import { groupBy, swayOf } from '../workloads.js';

const turnBy = (degrees) => new THREE.Quaternion(...quaternionOf(degrees));

function stage(canvas, eye = view.eye, { from, ambient, diffuse } = light) {
  // Colours as written, like the other contestants; it also saves three.js the conversions.
  THREE.ColorManagement.enabled = false;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(...view.background);
  const camera = new THREE.PerspectiveCamera(view.fovY, 1, view.near, view.far);
  camera.position.set(...eye);
  camera.lookAt(...view.target);
  const sun = new THREE.DirectionalLight(0xffffff, diffuse * Math.PI);
  sun.position.set(...from);
  scene.add(sun, new THREE.AmbientLight(0xffffff, ambient * Math.PI));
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
  const turns = cubes.map((_, i) => turnBy(spinOf(i)));
  const setAngles =
    everyCube === 'setRotation' &&
    angleSetter(count, Math.PI / 180, (i, x, y, z) => cubes[i].rotation.set(x, y, z, 'ZYX'));
  return () => {
    if (setAngles) setAngles();
    else for (let i = 0; i < turningCount; i++) cubes[i].quaternion.multiply(turns[i]);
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
  const turns = nodes.map((_, i) => turnBy(spinOf(i)));
  // Without this, every change of a quaternion also works out Euler angles.
  for (const node of nodes) node.quaternion._onChange(() => {});
  const euler = new THREE.Euler(0, 0, 0, 'ZYX');
  const setAngles =
    everyCube === 'setRotation' &&
    angleSetter(count, Math.PI / 180, (i, x, y, z) => nodes[i].quaternion.setFromEuler(euler.set(x, y, z), false));
  return () => {
    if (setAngles) setAngles();
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (i < turningCount) {
        if (!setAngles) node.quaternion.multiply(turns[i]);
        node.updateMatrix();
      }
      mesh.setMatrixAt(i, node.matrixWorld.multiplyMatrices(node.parent.matrixWorld, node.matrix));
    }
    mesh.instanceMatrix.needsUpdate = true;
    render();
  };
}

function prepare(canvas, { eye, sun, meshes, textures, lights }) {
  const { scene, render } = stage(canvas, eye, sun);
  // FWGL's fading with range, which is one multiplication cheaper than three.js's own.
  THREE.ShaderChunk.lights_pars_begin = THREE.ShaderChunk.lights_pars_begin.replace(
    'pow4( lightDistance',
    'pow2( lightDistance',
  );
  const geometries = meshes.map(({ positions, normals, uvs, indices }) =>
    new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
      .setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3))
      .setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2))
      .setIndex(indices),
  );
  const maps = textures.map((data) =>
    Object.assign(new THREE.DataTexture(Uint8Array.from(data), 2, 1), {
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearFilter,
      wrapS: THREE.RepeatWrapping,
      needsUpdate: true,
    }),
  );
  const lamps = lights.map(({ position, color, range }) => {
    const lamp = new THREE.PointLight(new THREE.Color(...color), Math.PI, range, 0);
    lamp.position.set(...position);
    scene.add(lamp);
    return lamp;
  });
  const finish = (frame) => {
    for (let i = 0; i < lamps.length; i++) lamps[i].position.x = lights[i].position[0] + swayOf(i, frame);
    render();
  };
  return { scene, geometries, maps, finish };
}

export function plainWorkload(canvas, workload) {
  const { objects, moving } = workload;
  const { scene, geometries, maps, finish } = prepare(canvas, workload);
  const materials = workload.materials.map(
    ({ color, texture }) =>
      new THREE.MeshLambertMaterial({ color: new THREE.Color(...color), map: maps[texture] ?? null }),
  );
  const nodes = objects.map(({ mesh, material, position, scale }) => {
    const node = new THREE.Mesh(geometries[mesh], materials[material]);
    node.position.set(...position);
    node.scale.setScalar(scale);
    scene.add(node);
    return node;
  });
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < moving; i++) {
      nodes[i].position.x = objects[i].position[0] + swayOf(i, frame);
      nodes[i].rotation.y += objects[i].spin * THREE.MathUtils.DEG2RAD;
    }
    finish(frame);
  };
}

/**
 * No graph, culling or sorting: each object is a position, a quaternion and a scale, and its material's colour is its own.
 * @param gather - Makes the batches, and may return what must be done after the matrices are written.
 */
function tunedWorkload(canvas, workload, gather) {
  const { objects, moving, materials } = workload;
  const { scene, geometries, maps, finish } = prepare(canvas, workload);
  const matrix = new THREE.Matrix4();
  const items = objects.map(({ position, scale }) => ({
    position: new THREE.Vector3(...position),
    quaternion: new THREE.Quaternion(),
    scale: new THREE.Vector3(scale, scale, scale),
    batch: null,
    id: 0,
  }));
  const materialFor = ([first]) =>
    new THREE.MeshLambertMaterial({ map: maps[materials[objects[first].material].texture] ?? null });
  const write = ({ batch, id, position, quaternion, scale }) =>
    batch.setMatrixAt(id, matrix.compose(position, quaternion, scale));
  const place = (i, batch, id) => {
    write(Object.assign(items[i], { batch, id }));
    batch.setColorAt(id, new THREE.Color(...materials[objects[i].material].color));
    scene.add(Object.assign(batch, { frustumCulled: false }));
  };
  const flush = gather(geometries, materialFor, place);
  const turns = objects.map(({ spin }) => turnBy([0, spin, 0]));
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < moving; i++) {
      const item = items[i];
      item.position.x = objects[i].position[0] + swayOf(i, frame);
      item.quaternion.multiply(turns[i]);
      write(item);
    }
    flush?.();
    finish(frame);
  };
}

/** One BatchedMesh for each texture. */
export function batchedWorkload(canvas, workload) {
  const { objects, materials, meshes } = workload;
  const total = (list) => meshes.reduce((sum, mesh) => sum + mesh[list].length, 0);
  return tunedWorkload(canvas, workload, (geometries, materialFor, place) => {
    for (const members of groupBy(objects, ({ material }) => materials[material].texture)) {
      const batch = new THREE.BatchedMesh(
        members.length,
        total('positions') / 3,
        total('indices'),
        materialFor(members),
      );
      Object.assign(batch, { perObjectFrustumCulled: false, sortObjects: false });
      const ids = geometries.map((geometry) => batch.addGeometry(geometry));
      for (const i of members) place(i, batch, batch.addInstance(ids[objects[i].mesh]));
    }
  });
}

/** One InstancedMesh for each pair of a mesh and a texture. Only what moves is uploaded. */
export function instancedWorkload(canvas, workload) {
  const { objects, materials, moving } = workload;
  return tunedWorkload(canvas, workload, (geometries, materialFor, place) => {
    const shared = new Map();
    const changing = groupBy(objects, ({ mesh, material }) => `${mesh} ${materials[material].texture}`).flatMap(
      (members) => {
        const { mesh, material } = objects[members[0]];
        const { texture } = materials[material];
        if (!shared.has(texture)) shared.set(texture, materialFor(members));
        const batch = new THREE.InstancedMesh(geometries[mesh], shared.get(texture), members.length);
        for (const [id, i] of members.entries()) place(i, batch, id);
        const count = members.filter((i) => i < moving).length;
        return count > 0 ? [{ matrices: batch.instanceMatrix.setUsage(THREE.DynamicDrawUsage), count }] : [];
      },
    );
    return () => {
      for (const { matrices, count } of changing) {
        matrices.addUpdateRange(0, count * 16);
        matrices.needsUpdate = true;
      }
    };
  });
}
