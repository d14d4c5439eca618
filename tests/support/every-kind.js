import * as fwgl from 'fwgl';

const triangle = [0, 0, 0, 1, 0, 0, 0, 1.1, 0];

const strip = (width, options) => new fwgl.Texture({ width, height: 1, data: new Array(width * 4).fill(200) }, options);

/** Each makes a node of one kind, with most of its properties set. */
export const makers = [
  () => new fwgl.SceneNode('a <b> & "c"\n\'d\' ✓'),
  () => new fwgl.SceneNode().setMatrix([1, 0, 0, 0, 0.5, 2, 0, 0, 0, 0.25, -1, 0, 1, 2, 3, 1]),
  () => new fwgl.Cube({ size: [1, 2, 3], color: 'tomato' }),
  () =>
    new fwgl.Cube(
      [0, 1, 2].flatMap((axis) =>
        [-1, 2].flatMap((side) =>
          [
            [-1, -1],
            [2, -1],
            [2, 2],
            [-1, 2],
          ].flatMap((corner) => corner.toSpliced(axis, 0, side)),
        ),
      ),
    ),
  () =>
    new fwgl.Plane({
      size: [3, 4],
      texture: new fwgl.Texture(
        { width: 1, height: 2, data: [1, 2, 3, 4, 5, 6, 7, 255] },
        { tiling: [2, 3], rotation: 20 },
      ),
    }),
  () => new fwgl.Sphere({ radius: 0.1 + 0.2, segments: 5, rings: 3, color: [0.1, 0.2, 0.3, 0.4] }),
  () =>
    new fwgl.Cylinder({
      topRadius: 0.5,
      segments: 4,
      material: new fwgl.Material({ ambient: 'red', shininess: 5, doubleSided: true }),
    }),
  () => new fwgl.Cone({ height: 3, segments: 4, visible: false }),
  () =>
    new fwgl.Torus({
      tube: 0.2,
      segments: 4,
      rings: 3,
      material: new fwgl.Material({ model: 'pbr', metallic: 1, emissive: 'blue', emissiveStrength: 2 }),
    }),
  () => new fwgl.Capsule({ segments: 4, rings: 2, scale: [-1, 1, 2] }),
  () => new fwgl.Mesh({ positions: triangle, uvs: [0, 0, 1, 0, 0, 1], colors: [1, 0, 0, 0.5, 0, 1, 0, 1, 0, 0, 1, 1] }),
  () => new fwgl.Lines({ positions: triangle, indices: [0, 1, 1, 2] }),
  () => new fwgl.Points({ positions: triangle }),
  () => new fwgl.Lines({ positions: triangle, indices: [0, 1], width: 5 }),
  () => new fwgl.Sprite({ size: [1, 2], anchor: [0, 0.25], texture: strip(9) }),
  () => new fwgl.Label({ text: ' a, <b>\n"c" ✓', font: 'bold serif', size: 20, inPixels: true, color: 'red' }),
  () =>
    new fwgl.Mesh({
      positions: triangle,
      secondUvs: [0, 0, 2, 0, 0, 2],
      castsShadow: false,
      material: new fwgl.Material({
        model: 'toon',
        toonSteps: 4,
        normalMap: strip(1),
        layer2: strip(2, { uvSet: 1 }),
        layer2Blend: 'add',
        topFace: strip(3),
      }),
    }),
  () => new fwgl.Light({ type: 'hemisphere', groundColor: 'brown', intensity: 0.5 }),
  () => new fwgl.Camera({ position: [3, 4, 5], target: [1, 0, 0], fovY: 30 }),
  () => new fwgl.Camera({ projection: 'orthographic', viewHeight: 3, aspectRatio: 2, rotation: [0, 0, 0] }),
  () => new fwgl.Light([4, 5, 6], [0.1, 0.1, 0.1], [2, 1, 0]),
  () => new fwgl.Light({ type: 'spot', position: [0, 5, 0], angle: 20, range: 9, shadows: true, shadowSoftness: 2 }),
  () => new fwgl.Light({ type: 'directional', position: [1, 1, 1] }).setRotation(0, 0, 0),
];

/** One of each, every third inside the one before, and a clone of the lot. */
export function sceneOfEveryKind() {
  const scene = new fwgl.Scene();
  Object.assign(scene, { background: null, fog: 'linear', fogColor: 'grey', toneMapping: 'filmic', antialias: false });
  Object.assign(scene, { environment: strip(4), sky: [1, 2, 3, 4, 5, 6].map((width) => strip(width)) });
  const all = scene.addObject(new fwgl.SceneNode({ id: 'all', rotation: [10, 400, -30] }));
  makers.reduce((last, make, i) => (i % 3 === 0 ? last : all).addObject(make()), all);
  const copy = scene.addObject(all.clone().rotate(5, 6, 7).translate(9, 0, 0));
  scene.activeCamera = copy.objects.findLast((node) => node instanceof fwgl.Camera);
  return scene;
}
