import type { Command } from '../tasks.ts';

const MAX_ARGUMENT = 500;

/**
 * The first line that starts with `/foreshock`, outside code blocks and quotations, so that explaining a command to
 * somebody does not run it. An unknown command asks for help.
 */
export function parseCommand(body: string): Command | null {
  let fenced = false;
  for (const line of body.split('\n')) {
    if (/^ {0,3}(```|~~~)/.test(line)) fenced = !fenced;
    if (fenced || !/^ {0,3}\/foreshock(\s|$)/i.test(line)) continue;
    const [, word = '', ...rest] = line.trim().split(/\s+/);
    const name = word.toLowerCase();
    const argument = rest.join(' ').replace(/^`(.*)`$/, '$1');
    // Postgres cannot store every character in JSON, and no ref or path needs these.
    const usable = argument.length <= MAX_ARGUMENT && !/[\p{Cc}\p{Cs}]/u.test(argument);
    if (usable && (name === 'readiness' || name === 'explain')) return { name, argument: argument || null };
    return { name: 'help', argument: null };
  }
  return null;
}
