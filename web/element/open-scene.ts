import { type Camera, init, loadScene, type Progress, type Scene } from 'fwgl';
// It is small, and inside the script no bundler can leave it behind.
import studio from '../../scenes/skies/studio.hdr';
import { addDefaultLighting, isLoneModel } from '../shared/default-lighting.js';
import { boundingSphere, framingCamera } from '../shared/framing.js';

export interface OpenedScene {
  scene: Scene;
  /** The camera that was added because it had none. */
  defaultCamera: Camera | undefined;
}

/** Loads a scene ready to show: framed, lit, playing, and with its textures loaded. */
export async function openScene(
  address: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<OpenedScene> {
  await init();
  const scene = await loadScene(address, { signal, onProgress, waitForTextures: true });
  // A texture that never arrives must not keep an abandoned scene.
  const abandon = () => scene.dispose();
  signal.addEventListener('abort', abandon);
  try {
    signal.throwIfAborted();
    const extent = boundingSphere(scene.bounds());
    const [model] = scene.objects;
    if (isLoneModel(scene) && model.animations.length > 0 && model.playbacks.length === 0 && !model.controller)
      model.play();
    addDefaultLighting(scene, extent, new Blob([studio]));
    const defaultCamera = scene.activeCamera ? undefined : scene.addCamera(framingCamera(extent, [3, 2, 5]));
    await scene.ready();
    return { scene, defaultCamera };
  } catch (error) {
    scene.dispose();
    throw error;
  } finally {
    signal.removeEventListener('abort', abandon);
  }
}
