import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { csvRecords } from './export-csv.ts';
import { exportError } from './export-error.ts';
import { jsonRecords } from './export-json.ts';
import type { BugRecord } from './types.ts';
import type { BugTerms } from './vocabulary.ts';

const MAX_MEGABYTES = 200;

/** Reads a CSV or JSON export from Jira or GitHub. Where a key repeats, as in joined files, the last row counts. */
export function readExport(bytes: Uint8Array, terms: BugTerms): BugRecord[] {
  if (bytes.length > MAX_MEGABYTES * 1e6) {
    throw exportError(`is larger than ${MAX_MEGABYTES} MB`, 'Export it without descriptions and comments.');
  }
  const text = decode(bytes);
  const records = /^\s*[[{]/.test(text) ? jsonRecords(text, terms) : csvRecords(text, terms);
  if (!records.some((record) => record.bug)) {
    const found = records.length === 0 ? 'holds no issues' : `holds no bug among its ${records.length} issues`;
    throw exportError(found, 'Export it again, or set bugTypes or bugLabels to the names that your project uses.');
  }
  return [...new Map(records.map((record) => [record.key, record])).values()];
}

function decode(bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw exportError(
      `is not valid ${encoding.toUpperCase()} text: it may be in an encoding such as Windows-1252, or be a workbook`,
      'Save it as UTF-8; in Excel, choose "CSV UTF-8".',
    );
  }
}
