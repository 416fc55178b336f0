import { terminalText } from '../../report/escape.ts';
import { shortHash } from '../../words.ts';
import type { HostedComment, HostedRun } from './stand-in/types.ts';

const WIDTH = 100;

export function runText({ name, head_sha: head, conclusion, output, actions = [] }: HostedRun): string {
  const annotations = (output.annotations ?? []).map(
    ({ path, start_line: line, title, message }) => `${path}:${line}  ${title}\n${message.replace(/^/gm, '    ')}`,
  );
  const buttons = actions.map(({ label }) => `[ ${label} ]`);
  const heading = `Check run "${name}" on ${shortHash(head)}: ${conclusion}`;
  return section(heading, [output.title, readable(output.summary), ...annotations, ...buttons]);
}

export function commentText({ user, thread, body }: HostedComment): string {
  return section(`Comment by ${user.login} on #${thread}`, [readable(body)]);
}

function section(heading: string, parts: string[]): string {
  const text = [`── ${heading} `.padEnd(WIDTH, '─'), ...parts].join('\n\n');
  return `${text.split('\n').map(terminalText).join('\n')}\n\n`;
}

/** Markdown without what only a browser needs. The links lead to a stand-in that is about to stop. */
function readable(markdown: string): string {
  return markdown
    .replace(/(?<!\\)\[((?:`[^`\n]*`|\\.|[^\]\n\\`])*)\]\(http:\/\/127\.0\.0\.1:[^)]*\)/g, '$1')
    .replace(/<!--.*?-->|<\/?(details|summary|sub)>|\u200b/g, '')
    .replace(/(`[^`\n]*`)|\\([^\w\s|])/g, '$1$2')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
