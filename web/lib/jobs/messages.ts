// Values pass between a job and its caller as messages. Each script has its own FwglError class, and a structured
// clone would lose an error's code, so errors are packed as plain objects.
import type { ErrorCode, FwglError } from '../errors.js';

interface PackedError {
  fwglError: [ErrorCode, string, { cause: Error }?];
}

/** Copies arrays and plain objects, replacing each value for which `map` returns another. */
export function mapValues<T>(value: T, map: (value: unknown) => unknown): T {
  const mapped = map(value);
  if (mapped !== value) return mapped as T;
  if (Array.isArray(value)) return value.map((each) => mapValues(each, map)) as T;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapValues(each, map)])) as T;
}

export function isFwglError(value: unknown): value is FwglError {
  return value instanceof Error && value.name === 'FwglError';
}

export function pack<T>(value: T): T {
  return mapValues(value, (each) => {
    if (!isFwglError(each)) return each;
    const { code, message, cause } = each;
    return { fwglError: [code, message, cause instanceof Error ? { cause } : undefined] } satisfies PackedError;
  });
}

export function unpack<T>(value: T, ErrorClass: typeof FwglError): T {
  return mapValues(value, (each) => {
    const packed = (each as PackedError | undefined)?.fwglError;
    return packed ? new ErrorClass(...packed) : each;
  });
}

/** Posts a message and gives its bytes away. A view of a larger buffer, such as a wasm memory, is copied first. */
export function post(to: Pick<Worker, 'postMessage'>, message: unknown): void {
  const buffers = new Set<Transferable>();
  const own = mapValues(message, (each) => {
    if (each instanceof ImageBitmap) buffers.add(each);
    if (!(each instanceof Uint8Array)) return each;
    const bytes = each.length === each.buffer.byteLength ? each : each.slice();
    buffers.add(bytes.buffer as ArrayBuffer);
    return bytes;
  });
  to.postMessage(own, [...buffers]);
}

/** The smallest valid wasm file. */
export function emptyWasm(): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
}

/** The start of a job. */
export interface Call {
  name: string;
  input: unknown;
  wasm: WebAssembly.Module;
  maxMemory: number;
}

/** How a job or a question ended, packed. */
export type Outcome = { value: unknown } | { error: unknown };

export function outcomeOf(work: Promise<unknown>): Promise<Outcome> {
  return work.then(
    (value) => pack({ value }),
    (error) => pack({ error }),
  );
}

export function settle<T>(outcome: Outcome, ErrorClass: typeof FwglError): T {
  if ('error' in outcome) throw unpack(outcome.error, ErrorClass);
  return unpack(outcome.value, ErrorClass) as T;
}

/** Answers a job's question. */
export type Asker = (name: string, question: unknown) => Promise<Outcome>;
