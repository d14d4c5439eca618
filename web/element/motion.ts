import { GraphicObject, type Scene } from 'fwgl';
import { descendantsOf } from '../shared/descendants.js';

/**
 * Looks through a scene once for what moves it.
 * @returns A function, cheap enough for every frame, that says whether any of that still does.
 */
export function watchMotion(scene: Scene): () => boolean {
  const all = [scene, ...descendantsOf(scene)];
  // Whether a shader reads the time cannot be asked.
  if (all.some((node) => node instanceof GraphicObject && node.material?.shader)) return () => true;
  if (all.some((node) => node.components.some(({ elementName }) => !elementName.startsWith('translat'))))
    return () => true;
  const players = all.flatMap(({ playbacks, controller }) => (controller ? [controller, ...playbacks] : playbacks));
  return () => players.some((player) => player.playing && !player.paused && player.speed !== 0);
}
