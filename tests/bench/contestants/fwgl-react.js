import { Camera, Cube, Group, Light, Scene, useFrame } from 'fwgl/react';
import { createElement as h, useRef } from 'react';
import { cubeSize, measure, view } from '../react-page.js';

const grey = (level) => [level, level, level];

function Wall({ cubes, nextAngle }) {
  const group = useRef(null);
  useFrame(() => group.current.setRotation(0, nextAngle(), 0));
  return h(
    Group,
    { ref: group },
    cubes.map(({ position, color }, key) => h(Cube, { key, position, color, size: cubeSize })),
  );
}

function App(props) {
  return h(
    Scene,
    { background: 'black', maxPixelRatio: 1, style: { height: '100%' } },
    h(Camera, { position: view.eye, fovY: view.fovY }),
    h(Light, {
      type: 'directional',
      position: view.light,
      ambientColor: grey(view.ambient),
      diffuseColor: grey(view.diffuse),
      specularColor: 'black',
    }),
    h(Wall, props),
  );
}

export const cubes = (count, frames) => measure(App, count, frames);
