// Spreads a frame's uploads over several frames, during which the canvas keeps its last picture.
import { type UploadSteps, uploadStepBytes } from '../upload-budget.js';

/** In the order of DrawPolicy, which engine/render/webgl2/renderer.hpp explains. */
export const drawPolicies = ['always', 'ifChanged', 'noWaiting', 'prepare', 'upload', 'refine'] as const;
export type DrawPolicy = (typeof drawPolicies)[number];

export function skipsUnchanged(policy: DrawPolicy): boolean {
  return policy === 'ifChanged' || policy === 'refine';
}

/** Bits of what `draw` returns, in bindings/core/drawing.cpp. */
const isUploading = 4;
const isLinking = 8;

const frameMilliseconds = 8;

export class UploadPacer {
  /** Follows the last frame's uploads. Any call that needs an answer from the GPU would block until they are done. */
  #fence: WebGLSync | null = null;

  /**
   * Draws, or else does one frame's share of the uploads. Returns the outcome of the draw.
   * @param draw - A budget of 0 is no limit.
   */
  run(
    gl: WebGL2RenderingContext,
    steps: UploadSteps,
    policy: DrawPolicy,
    draw: (policy: DrawPolicy, budget: number) => number,
  ): number {
    if (this.#isGpuBusy(gl)) return 0;
    if (!steps.areLeft) return draw(policy, 0);
    const start = performance.now();
    let outcome = draw(policy === 'always' ? 'noWaiting' : policy, uploadStepBytes);
    if (!(outcome & (isUploading | isLinking))) return outcome;
    steps.take();
    while (outcome & isUploading && steps.areLeft && performance.now() - start < frameMilliseconds) {
      outcome = draw('upload', uploadStepBytes);
      steps.take();
    }
    this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    return outcome;
  }

  #isGpuBusy(gl: WebGL2RenderingContext): boolean {
    const fence = this.#fence;
    // A fence does not survive the loss of its context.
    if (fence && gl.isSync(fence)) {
      if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
      gl.deleteSync(fence);
    }
    this.#fence = null;
    return false;
  }
}
