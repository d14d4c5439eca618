import { Camera, Cube, init, Light, loadModel, Material, Scene, Sphere, Texture } from 'fwgl';
import { secondsPerFrame } from '../crowd.js';
import { swayed } from '../frame-scenes.js';
import { addCrowd } from './fwgl.js';

/** A beginner's program: a node for each thing, and every setting left at its default. */
export async function build(canvas, data) {
  const { eye, target, ambient, sun, lamps, objects } = data;
  await init();
  const scene = new Scene();
  scene.background = data.background;
  const camera = scene.addCamera(new Camera(eye, target));
  const moving = data.sway ? [{ node: camera, position: eye, sway: data.sway }] : [];

  for (const [i, { color, ...light }] of (sun ? [{ type: 'directional', ...sun }, ...lamps] : lamps).entries()) {
    const ambientColor = i === 0 ? [ambient, ambient, ambient] : 'black';
    scene.addLight(new Light({ ...light, ambientColor, diffuseColor: color, specularColor: color }));
  }
  const material = data.shading === 'pbr' ? new Material({ model: 'pbr' }) : null;
  for (const { shape, position, scale, color, sway, emissiveStrength, isOutlined } of objects) {
    const node = scene.addObject(new (shape === 'cube' ? Cube : Sphere)({ position, scale, color, material }));
    if (sway) moving.push({ node, position, sway });
    if (emissiveStrength) node.material = new Material({ model: 'pbr', emissive: color, emissiveStrength });
    if (isOutlined) node.outline = data.effects.outline;
  }
  if (data.effects) Object.assign(scene, { bloom: data.effects.bloom, ambientOcclusion: 1 });
  if (data.crowd) await addCrowd(scene, data.crowd);
  if (data.model) scene.addObject(await loadModel(data.model));
  if (data.environment) {
    scene.environment = scene.sky = new Texture(data.environment);
    scene.toneMapping = 'neutral';
  }
  await scene.ready();

  let frame = 0;
  return () => {
    frame++;
    for (const { node, position, sway } of moving) node.position = swayed(position, sway, frame);
    scene.update(secondsPerFrame);
    scene.draw(canvas);
  };
}
