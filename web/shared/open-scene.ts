// For the viewer and the command, which both open whatever they are given.
import { type LoadOptions, loadModel, Scene, type SceneNode, XMLReader } from 'fwgl';

/** A model is put in a scene of its own. Whatever is not named like a model is taken for a scene file. */
export async function openScene(address: string, options?: LoadOptions): Promise<Scene> {
  if (!/\.(obj|gltf|glb|stl|ply|fbx|dae|3ds|blend)($|[?#])/i.test(address)) {
    return new XMLReader().parse(address, null, options);
  }
  const model = await loadModel(address, options);
  const scene = new Scene();
  scene.addObject(model);
  return scene;
}

/** Parents first, with no recursion. */
export function* descendantsOf(top: Scene | SceneNode): Generator<SceneNode> {
  const waiting = top.objects.reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (const child of node.objects.reverse()) waiting.push(child);
  }
}
