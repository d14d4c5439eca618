import { FwglError } from './fwgl-error.js';

export { type ErrorCode, FwglError } from './fwgl-error.js';

/** A value in a few words, for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `the text "${value.length > 40 ? `${value.slice(0, 40)}...` : value}"`;
  if (Array.isArray(value))
    return value.length > 6 ? `an array of ${value.length}` : `[${value.map(describe).join(', ')}]`;
  if (value instanceof Promise) return 'a Promise (is an await missing?)';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  const type = value.constructor?.name ?? 'Object';
  return type === 'Object' ? 'a plain object' : `an object of the class ${type}`;
}

export function wrongValue(name: string, wanted: string, value: unknown): FwglError {
  return new FwglError('INVALID_ARGUMENT', `${name} must be ${wanted}, not ${describe(value)}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The same error, with the file or line that it is about at the start of its message. */
export function prefixError(place: string, error: FwglError): FwglError {
  const separator = error.message.startsWith('line ') ? ',' : ':';
  return new FwglError(
    error.code,
    `${place}${separator} ${error.message}`,
    'cause' in error ? { cause: error.cause } : undefined,
  );
}

/** Runs `work`, adding `place` to its errors. */
export function withErrorContext<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof FwglError ? prefixError(place, error) : error;
  }
}

export async function withErrorContextAsync<T>(place: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof FwglError ? prefixError(place, error) : error;
  }
}

/** For a script of the package that is fetched on first use. */
export function loadPart<T>(part: Promise<T>): Promise<T> {
  return part.catch((cause) => {
    const message = `A script of the fwgl package could not be loaded (${messageOf(cause)}).`;
    throw new FwglError('LOAD_FAILED', message, { cause });
  });
}

/** Throws from a task of its own, where the page's error handlers see it and nothing else is interrupted. */
export function reportLater(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
