import * as pc from 'playcanvas';
import { degreesPerFrame, growTree, light, view } from '../tree.js';

/** Hardware instancing fed from bare GraphNodes, which the application never visits. Culling is off. */
export function instanced(canvas, count, everyCube) {
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: true } });
  const device = app.graphicsDevice;
  // PlayCanvas takes light colours as sRGB; this undoes that, so that colours are used as written.
  const ambient = light.ambient ** (1 / 2.2);
  app.scene.ambientLight = new pc.Color(ambient, ambient, ambient);
  app.scene.clusteredLightingEnabled = false;

  const camera = new pc.Entity();
  camera.addComponent('camera', {
    clearColor: new pc.Color(...view.background),
    fov: view.fovY,
    nearClip: view.near,
    farClip: view.far,
    gammaCorrection: pc.GAMMA_NONE,
    toneMapping: pc.TONEMAP_LINEAR,
  });
  camera.setPosition(...view.eye);
  camera.lookAt(...view.target);
  const sun = new pc.Entity();
  const diffuse = light.diffuse ** (1 / 2.2);
  sun.addComponent('light', { type: 'directional', color: new pc.Color(diffuse, diffuse, diffuse) });
  sun.lookAt(new pc.Vec3(...light.from).mulScalar(-1));
  sun.rotateLocal(90, 0, 0);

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
    material.diffuse = new pc.Color(...color.map((value) => value ** (1 / 2.2)));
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
  for (const entity of [camera, sun, cubes]) app.root.addChild(entity);

  const turning = everyCube ? nodes : nodes.slice(0, 1);
  const turn = new pc.Quat().setFromAxisAngle(pc.Vec3.UP, degreesPerFrame);
  return () => {
    for (const node of turning) node.setLocalRotation(node.getLocalRotation().mul(turn));
    nodes[0].syncHierarchy();
    for (const { buffer } of draws) buffer.unlock();
    app.update(1 / 60);
    app.render();
  };
}
