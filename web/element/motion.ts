import { GraphicObject, type Scene } from 'fwgl';

/**
 * Searches a scene once for whatever animates it.
 * @returns A function, cheap enough for every frame, that says whether any of that still does.
 */
export function watchMotion(scene: Scene): () => boolean {
  const all = [scene, ...scene.findAll()];
  // There is no way to tell whether a custom shader reads the time.
  if (all.some((node) => node instanceof GraphicObject && node.material?.shader)) return () => true;
  if (all.some((node) => node.components.some(({ elementName }) => !elementName.startsWith('translat'))))
    return () => true;
  const players = all.flatMap(({ playbacks, controller }) => (controller ? [controller, ...playbacks] : playbacks));
  return () => players.some((player) => player.playing && !player.paused && player.speed !== 0);
}
