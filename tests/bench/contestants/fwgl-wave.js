import { Camera, Scene } from 'fwgl';
import { init, Wave } from 'fwgl/wave';

export async function build(canvas, { cells, sea, eye, step }) {
  await init();
  const scene = new Scene();
  scene.background = 'black';
  scene.addCamera(new Camera(eye, [0, 0, 0]));
  const wave = scene.addObject(await new Wave({ ...sea, uniform: true, cellSize: sea.size[0] / cells }).ready());
  const frame = () => {
    scene.update(step);
    scene.draw(canvas);
  };
  return Object.assign(frame, { wave });
}
