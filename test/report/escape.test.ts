import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csv } from '../../src/report/csv.ts';
import {
  cutBytes,
  cutMarkdown,
  htmlSentence,
  markdownCode,
  markdownLink,
  markdownSentence,
  markdownTable,
  markdownText,
  scriptJson,
  terminalText,
} from '../../src/report/escape.ts';
import { count, list, percent } from '../../src/words.ts';

describe('repository text', () => {
  it('makes no mention, reference or link in Markdown', () => {
    const text = markdownText('@team fixes #12, GH-3 and a/b#4 at https://example.test or www.example.test :tada:');
    expect(text).not.toMatch(/@\w|#\d|GH-\d|:\/\/|www\.|:tada/);
    expect(text.replaceAll('\u200b', '')).toContain('@team fixes #12');
  });

  it('makes no formatting in Markdown', () => {
    expect(markdownText('# a_b *c* [d](e) <f>\n| &amp;')).toBe('\\# a\\_b \\*c\\* \\[d\\](e) \\<f\\> \\| \\&amp;');
    expect(markdownText('1. first')).toBe('1\\. first');
  });

  it('cannot leave a code span or a table cell', () => {
    expect(markdownCode('a``b\nc')).toBe('``` a``b c ```');
    expect(markdownTable(['x'], [[markdownCode('a||b')], [markdownText('a|b')]])).toBe(
      '| x |\n| --- |\n| `a\\|\\|b` |\n| a\\|b |',
    );
  });

  it('is set as code inside a sentence', () => {
    expect(markdownSentence('`@Override` left `a_b`, a_b')).toBe('`@Override` left `a_b`, a\\_b');
    expect(htmlSentence('`List<T>` & `')).toBe('<code>List&#60;T&#62;</code> &#38; `');
  });

  it('is linked only to a web address', () => {
    expect(markdownLink('a', 'https://example.test/a (1).java')).toBe('[a](https://example.test/a%20%281%29.java)');
    expect(markdownLink('a', 'javascript:void(0)')).toBe('a');
  });

  it('cannot steer a terminal or close a script', () => {
    expect(terminalText('a\u001b[2J\u202eb\tc\r\nd')).toBe('a\ufffd[2J\ufffdb\tc d');
    expect(scriptJson('</script>')).not.toContain('<');
  });

  it('is no formula in CSV', () => {
    expect(parse(csv(['a', 'b', 'c'], [['=1+1', -2, 'x,"y"']]))[1]).toEqual(["'=1+1", '-2', 'x,"y"']);
    expect(csv(['path'], [['a\u001b[2J\rb\nc\u202e'], ['\n=1+1']])).toBe("path\na\ufffd[2J\ufffdb c\ufffd\n' =1+1\n");
  });
});

describe('cutting', () => {
  it('keeps whole characters within the byte limit', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.nat(40), (text, limit) => {
        const cut = cutBytes(text, limit);
        expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(limit);
        expect(Buffer.from(cut).toString()).toBe(cut);
        expect(text.startsWith(cut.replace(/…$/, ''))).toBe(true);
      }),
      { seed: 1 },
    );
  });

  it('drops whole lines of Markdown', () => {
    expect(cutMarkdown(`first\n\`${'@a '.repeat(40)}\``, 60)).toBe('first\n\n_The rest was cut to fit._');
  });
});

it('words figures plainly', () => {
  expect([count(1, 'line'), count(1240, 'line'), percent(0.314), percent(0.004), list(['a', 'b', 'c'])]).toEqual([
    '1 line',
    '1,240 lines',
    '31%',
    '0.4%',
    'a, b and c',
  ]);
});
