// Tracks which images are loading and which have failed. A job is cancelled when its image is freed.
import { FwglError, messageOf } from '../errors.js';
import type { Handle } from '../native/api.js';
import { isRunning, native, onEngineLost } from '../native/engine.js';
import { reportEngineMemory } from './engine-memory.js';

export interface ImageWork {
  /** For messages. */
  name: string;
  subject: 'Texture' | 'Shader';
  /** Whether `run` fetches its file, and so can be stopped and run again. */
  fetches?: boolean;
  run(signal: AbortSignal): Promise<void>;
}

interface Job {
  work: ImageWork;
  controller: AbortController;
  settled: Promise<void>;
  settle: () => void;
  /** How many calls await this image itself, as against a scene that has it. */
  waiters: number;
}

const jobs = new Map<Handle, Job>();
const failures = new Map<Handle, FwglError>();
const listeners: ((images: Set<Handle>) => void)[] = [];
const releaseListeners = new Set<() => void>();
let round: { images: Set<Handle>; announced: Promise<void> } | undefined;
let isCheckQueued = false;

export function onImagesSettled(listener: (images: Set<Handle>) => void): void {
  listeners.push(listener);
}

export function isLoading(image: Handle): boolean {
  return jobs.has(image);
}

/**
 * Resolves after the canvases that show the image have been drawn again, or when it has been freed.
 * @param isDropped - Ends the wait for a texture that is disposed while another shares its image.
 */
export async function imageSettled(image: Handle, isDropped = () => false): Promise<void> {
  const job = jobs.get(image);
  if (!job) return;
  job.waiters++;
  while (jobs.get(image) === job && !isDropped()) await settledOrReleased([image]);
  job.waiters--;
}

/** Resolves when all have loaded or failed, or sooner if a node or a texture is removed or freed. */
export function settledOrReleased(images: Handle[]): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      releaseListeners.delete(done);
      resolve();
    };
    releaseListeners.add(done);
    Promise.all(images.map((image) => jobs.get(image)?.settled)).then(done);
  });
}

export function hasFailures(): boolean {
  return failures.size > 0;
}

export function failureOf(image: Handle): FwglError | undefined {
  return failures.get(image);
}

export function isImageAlive(image: Handle): boolean {
  return isRunning() && native.describeImage(image) >= 0;
}

/** Images that settle together are announced together, so that a canvas is drawn once for all of them. */
function announce(image: Handle): Promise<void> {
  if (!round) {
    const images = new Set<Handle>();
    const announced = new Promise<void>((done) => setTimeout(done)).then(() => {
      round = undefined;
      reportEngineMemory();
      for (const failed of failures.keys()) if (!isImageAlive(failed)) failures.delete(failed);
      for (const listener of listeners) listener(images);
    });
    round = { images, announced };
  }
  round.images.add(image);
  return round.announced;
}

function noteFailure(image: Handle, { name, subject }: ImageWork, cause: unknown): void {
  if (!isImageAlive(image)) return;
  native.failImage(image);
  const known = cause instanceof FwglError;
  const message = `${known ? '' : `${name}: `}${messageOf(cause)}`;
  const start = message.startsWith(subject) ? '' : `${subject} `;
  failures.set(image, new FwglError(known ? cause.code : 'INVALID_IMAGE', start + message, { cause }));
}

function end(image: Handle, job: Job): void {
  if (jobs.get(image) === job) jobs.delete(image);
  job.settle();
}

function cancel(image: Handle, job: Job): void {
  job.controller.abort();
  end(image, job);
}

/** The image counts as loading until the work has filled it, or thrown. */
export function track(image: Handle, work: ImageWork): void {
  let settle = () => {};
  const settled = new Promise<void>((resolve) => {
    settle = resolve;
  });
  const job: Job = { work, controller: new AbortController(), settled, settle, waiters: 0 };
  const { signal } = job.controller;
  jobs.set(image, job);
  work
    .run(signal)
    .catch((cause) => signal.aborted || noteFailure(image, work, cause))
    .then(() => (signal.aborted ? undefined : announce(image)))
    .finally(() => end(image, job));
}

/** Stops an image's fetch, unless a program awaits it. Gives what `track` needs to start it again. */
export function suspend(image: Handle): ImageWork | undefined {
  const job = jobs.get(image);
  if (!job?.work.fetches || job.waiters > 0 || native.describeImage(image) !== 0) return undefined;
  cancel(image, job);
  return job.work;
}

function cancelUnused(): void {
  isCheckQueued = false;
  for (const [image, job] of jobs) if (!isImageAlive(image)) cancel(image, job);
  for (const listener of [...releaseListeners]) listener();
}

onEngineLost(cancelUnused);

/**
 * Must follow whatever may have freed an image, or taken it out of a scene. It cancels the jobs that are not needed.
 */
export function checkImageUseSoon(): void {
  if (jobs.size === 0 || isCheckQueued) return;
  isCheckQueued = true;
  queueMicrotask(cancelUnused);
}
