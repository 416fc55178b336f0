import { quoted } from '../words.ts';

/** A commit's subject or a report's title, cut where it would crowd out the rest of a line. */
export function quotedTitle(text: string, most = 80): string {
  return quoted(text.length > most ? `${text.slice(0, most).replace(/\s+\S*$/, '')}…` : text);
}
