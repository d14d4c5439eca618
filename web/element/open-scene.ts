import { type Camera, init, loadScene, Model, type Progress, type Scene } from 'fwgl';
import { addDefaultLighting, isLoneModel } from '../shared/default-lighting.js';
import { autoExposure, statesExposure } from '../shared/exposure.js';
import { isModelName, looseText } from '../shared/file-kinds.js';
import { boundingSphere, framingCamera } from '../shared/framing.js';

export interface OpenedScene {
  scene: Scene;
  /** The camera that was added because it had none. */
  defaultCamera: Camera | undefined;
}

/** It reads a scene file a second time, but only when that decides whether the exposure changes. */
async function exposureFor(scene: Scene, address: string, signal: AbortSignal): Promise<number> {
  const exposure = autoExposure(scene);
  // A blob's address, say, does not tell that it is a model.
  const isModel = scene.objects.some((node) => node instanceof Model && node.source === address);
  if (exposure === 1 || isModel || isModelName(address.replace(/[?#].*/s, ''))) return exposure;
  // The scene has loaded, so a failure here must not lose it.
  const bytes = await fetch(address, { signal })
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  signal.throwIfAborted();
  return statesExposure(looseText(new Uint8Array(bytes))) ? 1 : exposure;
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
    addDefaultLighting(scene, extent, await exposureFor(scene, address, signal));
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
