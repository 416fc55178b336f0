import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Honours a byte order mark, and ends every line with a line feed. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
}
