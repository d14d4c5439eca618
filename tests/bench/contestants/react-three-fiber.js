import { Canvas, useFrame } from '@react-three/fiber';
import { createElement as h, useLayoutEffect, useMemo, useRef } from 'react';
import { BoxGeometry, Color, Matrix4, MeshLambertMaterial } from 'three';
import { cubeSize, measure, palette, view } from '../react-page.js';

const box = [cubeSize, cubeSize, cubeSize];

/** As its documentation writes a cube. */
function Plain({ cubes }) {
  return cubes.map(({ position, color }, key) =>
    h('mesh', { key, position }, h('boxGeometry', { args: box }), h('meshLambertMaterial', { color })),
  );
}

/** Still an element for each cube, but with one geometry, and a material for each colour. */
function Shared({ cubes }) {
  const [geometry, materials] = useMemo(
    () => [new BoxGeometry(...box), new Map(palette.map((color) => [color, new MeshLambertMaterial({ color })]))],
    [],
  );
  return cubes.map(({ position, color }, key) =>
    h('mesh', { key, position, geometry, material: materials.get(color) }),
  );
}

/** One element for all of them, so React has next to nothing to do. */
function Instanced({ cubes }) {
  const mesh = useRef(null);
  useLayoutEffect(() => {
    const [matrix, tint] = [new Matrix4(), new Color()];
    for (const [i, { position, color }] of cubes.entries()) {
      mesh.current.setMatrixAt(i, matrix.makeTranslation(...position));
      mesh.current.setColorAt(i, tint.set(color));
    }
  }, [cubes]);
  return h(
    'instancedMesh',
    { ref: mesh, args: [undefined, undefined, cubes.length], frustumCulled: false },
    h('boxGeometry', { args: box }),
    h('meshLambertMaterial'),
  );
}

function Wall({ Cubes, cubes, nextAngle }) {
  const group = useRef(null);
  useFrame(() => group.current.rotation.set(0, (nextAngle() * Math.PI) / 180, 0));
  return h('group', { ref: group }, h(Cubes, { cubes }));
}

const appOf = (Cubes) => (props) =>
  h(
    Canvas,
    // Colours as written, like FWGL's; it also saves three.js the conversions.
    { linear: true, flat: true, legacy: true, dpr: 1, camera: { position: view.eye, fov: view.fovY } },
    h('color', { attach: 'background', args: ['black'] }),
    h('ambientLight', { intensity: view.ambient * Math.PI }),
    h('directionalLight', { position: view.light, intensity: view.diffuse * Math.PI }),
    h(Wall, { Cubes, ...props }),
  );

export const plain = (count, frames) => measure(appOf(Plain), count, frames);
export const shared = (count, frames) => measure(appOf(Shared), count, frames);
export const instanced = (count, frames) => measure(appOf(Instanced), count, frames);
