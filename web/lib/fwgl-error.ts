// Apart from errors.ts, so that the package's other downloads can share this one class.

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
  | 'INVALID_ARCHIVE'
  | 'INVALID_ARGUMENT'
  | 'INVALID_IMAGE'
  | 'INVALID_MODEL'
  | 'INVALID_SCENE'
  | 'INVALID_SHADER'
  | 'INVALID_WASM'
  | 'LIMIT_EXCEEDED'
  | 'LOAD_FAILED'
  | 'MALFORMED_XML'
  | 'NO_WEBGL2'
  | 'NOT_INITIALIZED'
  | 'NOT_SAVED'
  | 'OUT_OF_MEMORY'
  | 'UNKNOWN_NAME'
  | 'UNSUPPORTED_FORMAT'
  | 'UNSUPPORTED_VERSION';

/**
 * The class of every error and warning from the engine. A call that throws one has changed nothing.
 * @public
 */
export class FwglError extends Error {
  /** It is `'FwglError'` for every code. */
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
