import { Camera, Scene, SceneNode } from 'fwgl';
import { Emitter, init } from 'fwgl/effects';

export async function fountain(canvas, { count, life, speed, spread, gravity, drag, side, eye, step }) {
  await init();
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera(eye, [0, eye[1], 0]));
  const motion = { rate: count / life, life, speed, spread, gravity: [0, gravity, 0], drag };
  new Emitter(scene.addObject(new SceneNode()), { ...motion, size: side, look: 'square', opacity: 0.5 });
  for (let i = 0; i < (life / step) * 2; i++) scene.update(step);
  return () => {
    scene.update(step);
    scene.draw(canvas);
  };
}
