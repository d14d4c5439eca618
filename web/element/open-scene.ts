import { init, type LoadOptions, loadScene, Model, type Scene, XMLReader } from 'fwgl';
import { isLoneModel } from '../shared/default-lighting.js';

/** A file's address, or a scene's XML. */
export interface Source {
  text: string;
  isXml: boolean;
}

export interface OpenedScene {
  scene: Scene;
  /** The model that `variant`, `animation` and `orientation` are for: the first at the top of the scene. */
  model: Model | undefined;
  /** Whether it was made from a model's file, which says nothing of a background. */
  isModelFile: boolean;
}

/** Its textures go on loading. */
export async function openScene({ text, isXml }: Source, options: LoadOptions): Promise<OpenedScene> {
  await init();
  const scene = await (isXml ? new XMLReader().parseText(text, options) : loadScene(text, options));
  const model = scene.objects.find((node) => node instanceof Model);
  return { scene, model, isModelFile: isLoneModel(scene) && model?.source === text };
}
