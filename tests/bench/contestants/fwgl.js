import { Camera, Cube, init, Light, loadModel, Material, Mesh, Scene, Texture } from 'fwgl';
import { secondsPerFrame } from '../crowd.js';
import { angleSetter, growTree, light, spinOf, view } from '../tree.js';
import { swayOf } from '../workloads.js';

async function unlitStage(position) {
  await init();
  const scene = new Scene();
  scene.background = view.background;
  const { target, fovY, near: nearPlaneDistance, far: farPlaneDistance } = view;
  scene.addCamera(new Camera({ position, target, fovY, nearPlaneDistance, farPlaneDistance }));
  return scene;
}

async function stage(position = view.eye, sun = light) {
  const scene = await unlitStage(position);
  const grey = (value) => [value, value, value];
  scene.addLight(
    new Light({
      type: 'directional',
      position: sun.from,
      ambientColor: grey(sun.ambient),
      diffuseColor: grey(sun.diffuse),
      specularColor: 'black',
    }),
  );
  return scene;
}

async function plantTree(count) {
  const scene = await stage();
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
  const spins = Float64Array.from(cubes.flatMap((_, i) => spinOf(i)));
  const setAngles = everyCube === 'setRotation' && angleSetter(count, 1, (i, x, y, z) => cubes[i].setRotation(x, y, z));
  return () => {
    if (setAngles) setAngles();
    else for (let i = 0; i < turningCount; i++) cubes[i].rotate(spins[i * 3], spins[i * 3 + 1], spins[i * 3 + 2]);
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
  return () => {
    for (let i = 0; i < 100; i++) {
      const at = below(leaves.length);
      leaves[at].dispose();
      leaves[at] = branches[below(branches.length)].addObject(new Cube().setPosition(0, 3.6, 0).scale(0.2));
      branches[below(branches.length)].addObject(leaves[below(leaves.length)]);
    }
    branches[0].rotate(...spinOf(0));
    scene.update(1 / 60);
    scene.draw(canvas);
  };
}

/** A beginner's program for a workload: a `new Mesh` for each object, with its own copy of the arrays. */
export async function workload(canvas, { eye, sun, meshes, textures, materials, objects, moving, lights }) {
  const scene = await stage(eye, sun);
  const images = textures.map((data) => new Texture({ width: 2, height: 1, data }, { mipmaps: false }));
  const finishes = materials.map(({ color }) => new Material({ tint: color, specular: 'black' }));
  const nodes = objects.map(({ mesh, material, position, scale }) => {
    const texture = images[materials[material].texture] ?? null;
    return scene.addObject(new Mesh({ ...meshes[mesh], material: finishes[material], texture, position, scale }));
  });
  const lamps = lights.map(({ position, color, range }) =>
    scene.addLight(new Light({ position, diffuseColor: color, specularColor: 'black', range })),
  );
  let frame = 0;
  return () => {
    frame++;
    for (let i = 0; i < moving; i++) {
      const { position, spin } = objects[i];
      nodes[i].setPosition(position[0] + swayOf(i, frame), position[1], position[2]).rotate(0, spin, 0);
    }
    for (let i = 0; i < lamps.length; i++) {
      const { position } = lights[i];
      lamps[i].setPosition(position[0] + swayOf(i, frame), position[1], position[2]);
    }
    scene.update(1 / 60);
    scene.draw(canvas);
  };
}

/** A clone and a call to `play` for each. */
export async function addCrowd(scene, { url, clip, scale, members }) {
  const model = await loadModel(url);
  const { name, duration } = model.animations.find((each) => !clip || each.name === clip);
  for (const { position, phase } of members) {
    const copy = scene.addObject(model.clone());
    copy.setPosition(...position).scale(scale);
    copy.play(name, { time: phase * duration });
  }
}

/** A beginner's program for the crowd. With no light, it is all unlit. */
export async function crowd(canvas, data) {
  const scene = await unlitStage(data.eye);
  await addCrowd(scene, data);
  await scene.ready();
  return () => {
    scene.update(secondsPerFrame);
    scene.draw(canvas);
  };
}
