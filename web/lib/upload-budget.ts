// A frame loop spreads the GPU uploads of loaded files over frames. It holds back only as many frames as those files
// could need, since a program that makes large meshes anew in each frame would otherwise never be drawn.

/** What one step uploads. A frame takes as many steps as it has time for. */
export const uploadStepBytes = 2 ** 22;
const maxSteps = 1024;

let loadedBytes = 0;

/** Counts a model's archive, or a decoded image. */
export function noteLoadedBytes(bytes: number): void {
  loadedBytes += bytes;
}

/** The steps that one context may yet take. */
export class UploadSteps {
  #taken = 0;

  get areLeft(): boolean {
    // Doubled, since an image may be uploaded in two colour spaces, and a step may only wait for a program.
    const earned = 2 * Math.floor(loadedBytes / uploadStepBytes);
    this.#taken = Math.max(this.#taken, earned - maxSteps);
    return this.#taken < earned;
  }

  take(): void {
    this.#taken++;
  }
}
