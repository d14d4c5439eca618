import { Camera, init, Light, Material, Mesh, Plane, Scene } from 'fwgl';
import { ripplesOn } from './ripples.js';

export async function ripples(canvas, { segments, eye, light }) {
  await init();
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera(eye, [0, 0, 0]));
  scene.addLight(new Light({ type: 'directional', position: light, ambientColor: 'black' }));
  const flat = new Plane({ segments }).geometry();
  const mesh = scene.addObject(new Mesh({ ...flat, material: new Material({ specular: 'black' }) }));
  const next = ripplesOn(flat.positions);
  return () => {
    mesh.update({ positions: next() });
    scene.draw(canvas);
  };
}
