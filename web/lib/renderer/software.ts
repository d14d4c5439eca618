// Rendering on the CPU, with no GPU and no need of a canvas.

import { refreshVideos } from '../assets/page-images.js';
import { checkAlive, type GraphNode, isAlive } from '../graph/graph-node.js';
import { imagesSettled } from '../graph/images.js';
import { runDraw, type Viewport } from '../graph/plugins.js';
import { runJob } from '../jobs/job-module.js';
import { formatsModule } from '../jobs/modules.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, loadEnginePart, native } from '../native/engine.js';
import { sendViewport } from './viewport.js';

/** The RGBA pixels, which are valid until the next call of the engine. With `ifChanged`, there may be none. */
export function drawOnCpu(view: Handle, scene: GraphNode, viewport: Viewport, ifChanged = false): Uint8Array {
  refreshVideos();
  const address = native.drawOnCpu(view, scene._handle, sendViewport(viewport), Number(ifChanged));
  return engine.bytesAt(address, address ? viewport.width * viewport.height * 4 : 0);
}

type LoadingScene = GraphNode & { ready(): Promise<void> };

async function renderWhenReady<T>(scene: LoadingScene, viewport: Viewport, draw: (view: Handle) => T): Promise<T> {
  await Promise.all([loadEnginePart('cpu'), scene.ready()]);
  // A context may have been lost during the download, and the pixels of its images with it.
  if (isAlive(scene)) await imagesSettled(scene);
  checkAlive(scene);
  const view = native.createView();
  try {
    return runDraw(scene, viewport, () => draw(view));
  } finally {
    if (isRunning()) {
      native.destroyView(view);
      native.releaseCpuRenderer();
    }
  }
}

export function renderToPixels(scene: LoadingScene, viewport: Viewport): Promise<Uint8ClampedArray<ArrayBuffer>> {
  return renderWhenReady(scene, viewport, (view) => new Uint8ClampedArray(drawOnCpu(view, scene, viewport)));
}

export async function renderToPng(scene: LoadingScene, viewport: Viewport): Promise<Uint8Array<ArrayBuffer>> {
  const [pixels] = await Promise.all([renderToPixels(scene, viewport), formatsModule()]);
  const input = { bytes: new Uint8Array(pixels.buffer), width: viewport.width, height: viewport.height };
  return runJob(formatsModule, 'writePng', input, { transfers: true });
}

export function renderToSvg(scene: LoadingScene, viewport: Viewport): Promise<string> {
  return renderWhenReady(scene, viewport, (view) => {
    native.writeSvg(view, scene._handle, sendViewport(viewport));
    return engine.receive().text();
  });
}
