import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { parseISO } from 'date-fns/parseISO';
import { exportError } from './export-error.ts';

export interface DateCell {
  text: string;
  line: number;
}

const ADVICE = 'Export it again with English month names, or write dates as 2024-03-31.';
const CLOCK = /[ ,]+(\d{1,2}):(\d\d)(?::(\d\d))? ?([ap]m)?$/i;
/** Two-digit years fall within fifty years of this. */
const REFERENCE = Date.UTC(2025, 0);
const EARLIEST_YEAR = 1975;

const NAMED = ['d MMM yy', 'd MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'yyyy M d'];
const DAY_FIRST = ['d M yy', 'd M yyyy'];
const MONTH_FIRST = ['M d yy', 'M d yyyy'];

/**
 * Reads a file's dates as seconds since 1970, taking UTC where no zone is given. They are read together because
 * only a date such as 31/03/2024 tells what 01/02/2024 means.
 */
export function readDates(cells: readonly DateCell[]): (number | null)[] {
  const readings = cells.map(({ text, line }) => {
    if (text === '') return [null, null];
    const certain = (/^\d{4}-/.test(text) ? seconds(parseISO(text, { in: utc })) : null) ?? read(text, NAMED);
    const both = [certain ?? read(text, DAY_FIRST), certain ?? read(text, MONTH_FIRST)];
    if (both.some((time) => time !== null)) return both;
    throw exportError(`has "${text}" on line ${line}, which is no date that Foreshock can read`, ADVICE);
  });
  const dayFirst = readings.some(([, month], index) => month === null && cells[index]!.text !== '');
  const monthFirst = readings.some(([day], index) => day === null && cells[index]!.text !== '');
  const doubtful = cells.find((_, index) => readings[index]![0] !== readings[index]![1]);
  if (doubtful && dayFirst === monthFirst) {
    const problem = `has "${doubtful.text}" on line ${doubtful.line}, and does not show whether the day or the month comes first`;
    throw exportError(problem, ADVICE);
  }
  return readings.map((both) => both[dayFirst ? 0 : 1] ?? null);
}

function read(text: string, formats: readonly string[]): number | null {
  const [, hours = '0', minutes = '0', secs = '0', half] = CLOCK.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const day = text.replace(CLOCK, '').replace(/[-/., ]+/g, ' ');
  for (const format of formats) {
    const midnight = seconds(parse(day, format, REFERENCE, { in: utc }));
    if (midnight !== null) return midnight + hour * 3600 + Number(minutes) * 60 + Number(secs);
  }
  return null;
}

function seconds(date: Date): number | null {
  return date.getUTCFullYear() >= EARLIEST_YEAR ? Math.floor(date.getTime() / 1000) : null;
}
