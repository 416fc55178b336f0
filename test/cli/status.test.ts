import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Status } from '../../src/cli/status.ts';
import { sink } from './run.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function index(stream, milliseconds: number) {
  const status = new Status(stream);
  for (let done = 0; done <= 100; done++) {
    status.progress({ task: 'Indexing commits', done, total: 100 });
    vi.advanceTimersByTime(milliseconds / 100);
  }
  return stream.text;
}

it('shows no progress for short work', () => {
  expect(index(sink(), 400)).toBe('');
});

it('writes few lines to a log', () => {
  expect(index(sink(), 20_000)).toBe(
    'Indexing commits: 3 of 100 (3%)\nIndexing commits: 53 of 100 (53%), about 10 s left\n',
  );
  expect(index(sink(), 600_000)).toContain('51 of 100 (51%), about 5 min left\n');
});

it('keeps to one line of a terminal, and clears it', () => {
  const text = index(Object.assign(sink(), { isTTY: true }), 20_000);
  expect(text).not.toContain('\n');
  expect(text.endsWith('(99%), about 5 s left\r\u001b[K')).toBe(true);
});

it('names a step that has no count on a terminal, again after a count inside it, and never in a log', () => {
  const [terminal, log] = [Object.assign(sink(), { isTTY: true }), sink()];
  for (const status of [new Status(terminal), new Status(log)]) {
    status.progress({ task: 'Ranking', done: 0, total: 1 });
    status.progress({ task: 'Indexing commits', done: 9, total: 9 });
    status.progress({ task: 'Ranking', done: 1, total: 1 });
  }
  expect([terminal.text.split('\r\u001b[K'), log.text]).toEqual([['', 'Ranking…', 'Ranking…', ''], '']);
});
