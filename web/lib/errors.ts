/**
 * What kind of thing went wrong. docs/errors.md explains each.
 * @public
 */
export type ErrorCode =
  | 'ABORTED'
  | 'CYCLE'
  | 'DISPOSED'
  | 'ENGINE_LOST'
  | 'FILE_NOT_FOUND'
  | 'GRAPHICS_FAILED'
  | 'INVALID_ARGUMENT'
  | 'INVALID_IMAGE'
  | 'INVALID_MODEL'
  | 'INVALID_SCENE'
  | 'INVALID_WASM'
  | 'LIMIT_EXCEEDED'
  | 'LOAD_FAILED'
  | 'MALFORMED_XML'
  | 'NO_WEBGL2'
  | 'NOT_INITIALIZED'
  | 'OUT_OF_MEMORY'
  | 'UNKNOWN_NAME'
  | 'UNSUPPORTED_FORMAT'
  | 'UNSUPPORTED_VERSION';

/**
 * Every failure and every warning of the engine. A call that throws one has changed nothing.
 * @public
 */
export class FwglError extends Error {
  override readonly name = 'FwglError';
  /** For programs to tell failures apart; the message is for people. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** Lets `JSON.stringify` show the message. */
  toJSON(): { code: ErrorCode; message: string } {
    return { code: this.code, message: this.message };
  }
}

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

/** The same error, saying which file or line it is about. */
export function within(place: string, error: FwglError): FwglError {
  const separator = error.message.startsWith('line ') ? ',' : ':';
  return new FwglError(
    error.code,
    `${place}${separator} ${error.message}`,
    'cause' in error ? { cause: error.cause } : undefined,
  );
}

/** Runs `work`, adding `place` to its errors. */
export function inPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof FwglError ? within(place, error) : error;
  }
}
