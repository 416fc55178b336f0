import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

const SECRETS = new RegExp(
  [
    // Installation tokens run to hundreds of characters, with dots and dashes.
    /\bgh[opsur]_[\w.-]+/,
    /\beyJ[\w-]+\.[\w-]+\.[\w-]+/,
    /\bsb_secret_[\w-]+/,
    /(?<=\bbasic )[\w+/=]{16,}/,
    /(?<=:\/\/)[^\s/@"]+(?=@)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gi',
);

/** Takes out tokens, and the passwords of addresses. */
export function redact(text: string): string {
  return text.replace(SECRETS, '[redacted]');
}

/** One JSON object a line, on standard output unless told otherwise. */
export function createLog(level: string, destination?: DestinationStream): Logger {
  return pino({ level, serializers: { err: describeError }, hooks: { streamWrite: redact } }, destination);
}

/** Octokit's errors carry whole requests and payloads, which have no place in a log. */
function describeError(error: Error & { status?: number; code?: string }): object {
  const { name, message, stack, status, code, cause } = error;
  return { type: name, message, status, code, stack, cause: cause instanceof Error ? cause.message : undefined };
}
