import { Camera, Cube, init, Light, memoryUse, Scene } from 'fwgl';
import { degreesPerFrame, growTree, light, view } from '../tree.js';

async function plantTree(count) {
  await init();
  const scene = new Scene();
  scene.background = view.background;
  const { eye: position, target, fovY, near: nearPlaneDistance, far: farPlaneDistance } = view;
  scene.addCamera(new Camera({ position, target, fovY, nearPlaneDistance, farPlaneDistance }));
  const grey = (value) => [value, value, value];
  scene.addLight(
    new Light({
      type: 'directional',
      position: light.from,
      ambientColor: grey(light.ambient),
      diffuseColor: grey(light.diffuse),
      specularColor: 'black',
    }),
  );
  const cubes = growTree(count, (parent, position, scale, color) => {
    const cube = new Cube();
    cube.setPosition(...position);
    cube.scale(scale);
    cube.color = color;
    return (parent ?? scene).addObject(cube);
  });
  return { scene, cubes };
}

/** A beginner's program: one `new Cube()` for each cube, and one call for each that turns. */
export async function plain(canvas, count, everyCube) {
  const { scene, cubes } = await plantTree(count);
  const turningCount = everyCube ? count : 1;
  return () => {
    for (let i = 0; i < turningCount; i++) cubes[i].rotate(0, degreesPerFrame, 0);
    scene.update(1 / 60);
    scene.draw(canvas);
  };
}

/** Each frame, 100 cubes are made, 100 are disposed and 100 change parents, all over the tree. */
export async function churn(canvas, count) {
  const { scene, cubes } = await plantTree(count);
  const leaves = cubes.filter((cube) => cube.objects.length === 0);
  const branches = cubes.filter((cube) => cube.objects.length > 0);
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const frame = () => {
    for (let i = 0; i < 100; i++) {
      const at = below(leaves.length);
      leaves[at].dispose();
      leaves[at] = branches[below(branches.length)].addObject(new Cube().setPosition(0, 3.6, 0).scale(0.2));
      branches[below(branches.length)].addObject(leaves[below(leaves.length)]);
    }
    branches[0].rotate(0, degreesPerFrame, 0);
    scene.update(1 / 60);
    scene.draw(canvas);
  };
  return Object.assign(frame, { memoryUse });
}
