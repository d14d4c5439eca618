/** A mistake in the command line, which is answered with the usage. */
export class UsageError extends Error {}

/** Escapes control characters, which a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function warn({ message }: { message: string }): void {
  console.error(`fwgl: warning: ${printable(message)}`);
}
