import { FwglError } from 'fwgl';
import { messageOf, wrongValue } from '../errors.js';
import { isRecord } from '../values/checks.js';

export function damaged(what: string, cause: string): FwglError {
  return new FwglError('INVALID_ARCHIVE', `This is not ${what} that can be read: ${cause}`);
}

/** Parses JSON that names its format and version. Every format is at version 1. */
export function parseVersioned(text: unknown, format: string, what: string): Record<string, unknown> {
  if (typeof text !== 'string') throw wrongValue(`The text of ${what}`, 'a string', text);
  let data: unknown;
  try {
    // This drops a byte order mark too.
    data = JSON.parse(text.trim());
  } catch (error) {
    throw damaged(what, `it is not JSON, or is cut short (${messageOf(error)}).`);
  }
  if (!isRecord(data) || data.format !== format) throw damaged(what, `its "format" is not "${format}".`);
  if (data.version === 1) return data;
  if (typeof data.version !== 'number' || data.version < 1)
    throw damaged(what, 'its "version" is missing, or is not a number.');
  throw new FwglError(
    'UNSUPPORTED_VERSION',
    `This is ${what} of version ${data.version}, and only version 1 can be read. Update fwgl.`,
  );
}
