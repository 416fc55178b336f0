import { describe, expect, it } from 'vitest';
import { keysOfMessage } from '../../../src/history/bugs/links.ts';
import { saysFix } from '../../../src/history/bugs/message.ts';

describe('saysFix', () => {
  it.each([
    'Fix the lease renewal',
    'fix(pool): release the lock',
    'POOL-412: NullPointerException when the pool is empty',
    'POOL-413 Lease does not expire',
    'Prevent a deadlock in close()',
    'Wrong size is returned after a failed borrow',
    'Fix size and checkstyle',
    'Fix the leak, and fix a typo',
    'Fixes #12: crash when the lease is null',
    'POOL-9: Fix spurious warning when closing twice',
    'Revert "Add a cache"\n\nThis reverts commit 1234567.\nIt causes a deadlock.',
  ])('takes %j', (message) => expect(saysFix(message)).toBe(true));

  it.each([
    'Fix typo',
    'fix Javadoc',
    'POOL-412: fix checkstyle',
    'Checkstyle fixes',
    'Fixed thousands of checkstyle errors',
    'Fix some compiler warnings',
    'Fix the build',
    'Fix failing tests',
    'fix(docs): reword',
    'feat: fix the size at start-up',
    'Fixed #12 -- Added support for leases',
    'POOL-500 Add an option to evict idle objects',
    'Sort members (#77)',
    'Read UTF-8 prefixes',
    'Revert "POOL-412: Fix a deadlock"\n\nThis reverts commit 1234567.',
    'Tidy\n\nSee https://example.com/bugs/fix',
    '',
  ])('leaves %j', (message) => expect(saysFix(message)).toBe(false));
});

describe('keysOfMessage', () => {
  it.each([
    ['[POOL-1] Leak (#7)\n\nUnlike POOL-2.', ['POOL-1', '#7']],
    ['Leak (#7)\n\nFixes #3', ['#3', '#7']],
    ['Leak\n\nJIRA: POOL-1', ['POOL-1']],
    ['Use SHA-256 and ISO-8859-1, as other/repo#4 and GH-5 do', ['#5']],
    ['Revert "POOL-1 Leak"', []],
  ])('reads %j', (message, keys) => expect(keysOfMessage(message)).toEqual(keys));
});
