// The program behind action.yml. It reports through the runner alone, so it needs no write permission.
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import { KINDS_ADVICE, parseFindingKinds } from '../../config/finding-kinds.ts';
import { tuneEngine } from '../../engine.ts';
import { UserError } from '../../errors.ts';
import { terminalText } from '../../report/escape.ts';
import { riskiestFirst } from '../../report/risk/commits.ts';
import { levelRank } from '../../report/risk/findings.ts';
import { riskSarif } from '../../report/risk/sarif.ts';
import type { Level } from '../../risk/types.ts';
import { Status } from '../status.ts';
import { answer } from './answer.ts';
import { whenWorthKeeping } from './keep.ts';

async function main(): Promise<void> {
  const { GITHUB_EVENT_NAME, GITHUB_EVENT_PATH, GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA } = process.env;
  const failOn = core.getInput('fail_on') as Level | '';
  if (failOn && levelRank(failOn) < levelRank('low')) {
    throw new UserError('invalid-input', `fail-on cannot be "${failOn}".`, 'Use low, medium or high, or leave it out.');
  }
  const wantsPage = core.getInput('page').toLowerCase() || 'true';
  if (wantsPage !== 'true' && wantsPage !== 'false') {
    throw new UserError('invalid-input', `page cannot be "${wantsPage}".`, 'Use true or false, or leave it out.');
  }
  const kinds = core.getInput('release_fail_on');
  const releaseFailOn = kinds ? parseFindingKinds(kinds) : [];
  if (!releaseFailOn) throw new UserError('invalid-input', `release-fail-on cannot be "${kinds}".`, KINDS_ADVICE);
  const status = new Status(process.stderr);
  const weigh = whenWorthKeeping(() => core.setOutput('save-index', true));
  const { check, risks, page } = await answer({
    repo: core.getInput('path') || '.',
    name: GITHUB_EVENT_NAME!,
    payload: JSON.parse(await readFile(GITHUB_EVENT_PATH!, 'utf8')),
    commit: GITHUB_SHA!,
    revision: core.getInput('revision'),
    repositoryUrl: `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`,
    failOn: failOn || undefined,
    releaseFailOn,
    coverage: core.getMultilineInput('coverage').filter(Boolean),
    isProtected: process.env.GITHUB_REF_PROTECTED === 'true',
    wantsPage: wantsPage === 'true',
    onProgress(progress) {
      status.progress(progress);
      weigh(progress);
    },
  });

  core.info(`Foreshock: ${terminalText(check.title)}`);
  await core.summary.addRaw(check.summary, true).write();
  for (const { message, title, path, start_line } of check.annotations) {
    core.warning(message, { title, file: terminalText(path), startLine: start_line });
  }
  const sarif = core.getInput('sarif');
  if (sarif) await writeFile(sarif, riskSarif(risks.slice(-1)));
  if (page) {
    // The artifact takes the file's name, which must differ between the jobs of a run.
    const path = join(process.env.RUNNER_TEMP ?? tmpdir(), `foreshock-review-${randomUUID().slice(0, 8)}.html`);
    await writeFile(path, page, { flag: 'wx', mode: 0o600 });
    core.setOutput('page', path);
  }

  if (check.conclusion === 'failure')
    core.setFailed(`${terminalText(check.title)}. The job summary says why this fails.`);
  const [worst] = risks.toSorted(riskiestFirst);
  if (!worst) return;
  core.setOutput('level', worst.level);
  core.setOutput('probability', worst.probability);
}

tuneEngine();
await main().catch((error) => {
  const text: string = error instanceof UserError ? `${error.message} ${error.advice}` : (error.stack ?? String(error));
  core.setFailed(text.split('\n').map(terminalText).join('\n'));
});
