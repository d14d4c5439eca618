import * as pc from 'playcanvas';
import { angleSetter, growTree, light, quaternionOf, spinOf, view } from '../tree.js';
import { groupBy, swayOf } from '../workloads.js';

/** PlayCanvas takes colours as sRGB; this undoes that, so that they are used as written. */
const colorOf = (channels) => new pc.Color(...channels.map((value) => value ** (1 / 2.2)));

function stage(canvas, eye = view.eye, { from, ambient, diffuse } = light) {
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: true } });
  app.scene.ambientLight = colorOf([ambient, ambient, ambient]);

  const camera = new pc.Entity();
  camera.addComponent('camera', {
    clearColor: new pc.Color(...view.background),
    fov: view.fovY,
    nearClip: view.near,
    farClip: view.far,
    gammaCorrection: pc.GAMMA_NONE,
    toneMapping: pc.TONEMAP_LINEAR,
  });
  camera.setPosition(...eye);
  camera.lookAt(...view.target);
  const sun = new pc.Entity();
  sun.addComponent('light', { type: 'directional', color: colorOf([diffuse, diffuse, diffuse]) });
  sun.lookAt(new pc.Vec3(...from).mulScalar(-1));
  sun.rotateLocal(90, 0, 0);
  for (const entity of [camera, sun]) app.root.addChild(entity);
  return app;
}

/** Hardware instancing fed from bare GraphNodes, which the application never visits. Culling is off. */
export function instanced(canvas, count, everyCube) {
  const app = stage(canvas);
  const device = app.graphicsDevice;
  app.scene.clusteredLightingEnabled = false;

  // Its instancing has no colour for each instance, so there is one draw for each colour.
  const groups = new Map();
  const nodes = growTree(count, (parent, position, scale, color) => {
    const node = new pc.GraphNode();
    node.setLocalPosition(...position);
    node.setLocalScale(scale, scale, scale);
    parent?.addChild(node);
    if (!groups.has(color)) groups.set(color, []);
    groups.get(color).push(node);
    return node;
  });
  const mesh = pc.Mesh.fromGeometry(device, new pc.BoxGeometry({ halfExtents: new pc.Vec3(1, 1, 1) }));
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  const draws = [...groups].map(([color, members]) => {
    const material = new pc.StandardMaterial();
    material.diffuse = colorOf(color);
    material.update();
    const buffer = new pc.VertexBuffer(device, format, members.length, { usage: pc.BUFFER_DYNAMIC });
    const matrices = new Float32Array(buffer.lock());
    // Each world matrix is a view of the vertex buffer, so nothing has to be copied.
    members.forEach((node, i) => {
      node.worldTransform.data = matrices.subarray(i * 16, i * 16 + 16);
    });
    const instance = new pc.MeshInstance(mesh, material);
    instance.setInstancing(buffer, false);
    return { instance, buffer };
  });
  const cubes = new pc.Entity();
  cubes.addComponent('render', { meshInstances: draws.map((draw) => draw.instance), castShadows: false });
  app.root.addChild(cubes);

  const turning = everyCube ? nodes : nodes.slice(0, 1);
  const turns = turning.map((_, i) => new pc.Quat(...quaternionOf(spinOf(i))));
  const setAngles =
    everyCube === 'setRotation' && angleSetter(count, 1, (i, x, y, z) => nodes[i].setLocalEulerAngles(x, y, z));
  return () => {
    if (setAngles) setAngles();
    else
      for (let i = 0; i < turning.length; i++) turning[i].setLocalRotation(turning[i].getLocalRotation().mul(turns[i]));
    nodes[0].syncHierarchy();
    for (const { buffer } of draws) buffer.unlock();
    app.update(1 / 60);
    app.render();
  };
}

function addInstances(app, mesh, material, nodes) {
  const device = app.graphicsDevice;
  const buffer = new pc.VertexBuffer(device, pc.VertexFormat.getDefaultInstancingFormat(device), nodes.length, {
    usage: pc.BUFFER_DYNAMIC,
  });
  const matrices = new Float32Array(buffer.lock());
  nodes.forEach((node, i) => {
    node.worldTransform.data = matrices.subarray(i * 16, i * 16 + 16);
    node.getWorldTransform();
  });
  buffer.unlock();
  const instance = new pc.MeshInstance(mesh, material);
  instance.setInstancing(buffer, false);
  const entity = new pc.Entity();
  entity.addComponent('render', { meshInstances: [instance], castShadows: false });
  app.root.addChild(entity);
  return buffer;
}

/** Hardware instancing where there is one mesh, and otherwise its dynamic batches. Lights are clustered, in cells that fit the scene. */
export function workload(canvas, { eye, sun, meshes, textures, materials, objects, moving, lights }) {
  const app = stage(canvas, eye, sun);
  const device = app.graphicsDevice;
  if (lights.length === 0) app.scene.clusteredLightingEnabled = false;
  Object.assign(app.scene.lighting, {
    cells: new pc.Vec3(16, 1, 16),
    maxLightsPerCell: 48,
    shadowsEnabled: false,
    cookiesEnabled: false,
  });
  const shapes = meshes.map((arrays) => pc.Mesh.fromGeometry(device, Object.assign(new pc.Geometry(), arrays)));
  const maps = textures.map(
    (data) =>
      new pc.Texture(device, {
        width: 2,
        height: 1,
        mipmaps: false,
        minFilter: pc.FILTER_LINEAR,
        levels: [Uint8Array.from(data)],
      }),
  );
  const finishes = materials.map(({ color, texture }) => {
    const material = Object.assign(new pc.StandardMaterial(), {
      diffuse: colorOf(color),
      diffuseMap: maps[texture] ?? null,
    });
    material.shaderChunksVersion = '2.8';
    // Textures are used as written too.
    const decoders = pc.ShaderChunks.get(device, 'glsl').get('decodePS');
    material.getShaderChunks('glsl').set('decodePS', decoders.replace('return decodeGamma(raw.xyz)', 'return raw.xyz'));
    material.update();
    return material;
  });
  const isInstanced = meshes.length === 1;
  const batchGroupId = isInstanced ? -1 : app.batcher.addGroup('all', true, 1000).id;
  const nodes = objects.map(({ mesh, material, position, scale }) => {
    const node = isInstanced ? new pc.GraphNode() : new pc.Entity();
    node.setLocalPosition(...position);
    node.setLocalScale(scale, scale, scale);
    if (isInstanced) return node;
    node.addComponent('render', {
      meshInstances: [new pc.MeshInstance(shapes[mesh], finishes[material])],
      castShadows: false,
      batchGroupId,
    });
    app.root.addChild(node);
    return node;
  });
  const changing = (isInstanced ? groupBy(objects, ({ material }) => material) : []).flatMap((members) => {
    const buffer = addInstances(
      app,
      shapes[0],
      finishes[objects[members[0]].material],
      members.map((i) => nodes[i]),
    );
    return members[0] < moving ? [buffer] : [];
  });
  const lamps = lights.map(({ position, color, range }) => {
    const lamp = new pc.Entity();
    lamp.addComponent('light', { type: 'omni', color: colorOf(color), range, affectSpecularity: false });
    lamp.setLocalPosition(...position);
    app.root.addChild(lamp);
    return lamp;
  });
  const turns = objects.map(({ spin }) => new pc.Quat(...quaternionOf([0, spin, 0])));
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < moving; i++) {
      const [node, { position }] = [nodes[i], objects[i]];
      node.setLocalPosition(position[0] + swayOf(i, frame), position[1], position[2]);
      node.setLocalRotation(node.getLocalRotation().mul(turns[i]));
      if (isInstanced) node.getWorldTransform();
    }
    for (const buffer of changing) buffer.unlock();
    for (let i = 0; i < lamps.length; i++) {
      const { position } = lights[i];
      lamps[i].setLocalPosition(position[0] + swayOf(i, frame), position[1], position[2]);
    }
    app.update(1 / 60);
    app.render();
  };
}
