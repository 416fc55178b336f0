import { Command, InvalidArgumentError, Option } from 'commander';
import { type FindingKind, KINDS_ADVICE, parseFindingKinds } from '../../config/finding-kinds.ts';
import type { Project } from '../../library/project.ts';
import type { Readiness, Release } from '../../release/types.ts';
import { bugsOption, coverageOption, positiveInteger, takeFormats } from '../options.ts';
import { type CommonOptions, Exit, type Session } from '../session.ts';

interface Options extends CommonOptions {
  previous?: string;
  top?: number;
  readiness?: boolean;
  budget?: number;
  coverage?: string[];
  failOn?: FindingKind[];
  html?: boolean;
  csv?: boolean;
  markdown?: boolean;
}

export function releaseCommand(session: Session): Command {
  const command = new Command('release')
    .description('what to test before shipping')
    .argument('[tag]', 'a tag, or a branch that is not yet released (default: the latest release)')
    .option('--previous <tag>', 'the release to compare with (default: found from the tags)')
    .option('--top <count>', 'how many methods and classes to list', positiveInteger)
    .addOption(new Option('--readiness', 'add a test plan, open blockers and missing backports').conflicts('csv'))
    .addOption(
      new Option('--budget <percent>', 'how much of the code the test plan may cover; implies --readiness')
        .argParser(share)
        .conflicts('csv'),
    )
    .addOption(coverageOption("say what the tests ran, from JaCoCo's XML report; implies --readiness").conflicts('csv'))
    .option('--fail-on <kinds>', 'exit with 1 on findings of these kinds, such as api,jdk; implies --readiness', kinds)
    .addOption(bugsOption());
  const formats = {
    html: 'write one self-contained page',
    csv: 'write every method, class and file as CSV',
    markdown: 'write the readiness report as Markdown',
  };
  return takeFormats(command, formats).action((tag?: string) => {
    const options = command.optsWithGlobals<Options>();
    return session.withProject(options, (project) => showRelease(session, project, tag, options));
  });
}

async function showRelease(
  session: Session,
  project: Project,
  tag: string | undefined,
  options: Options,
): Promise<void> {
  const { previous, budget, top, coverage, failOn } = options;
  const wantsAdvice = options.markdown || options.readiness || budget !== undefined || coverage || failOn;
  const common = { previous, referenceScores: Boolean(options.json || options.csv) };
  const readiness = wantsAdvice ? await project.readiness(tag, { ...common, budget, top, coverage }) : null;
  const release = readiness?.release ?? (await project.release(tag, common));
  const causes = failOn
    ? (await import('../../release/findings/findings.ts')).refusals(readiness!.verdict, failOn)
    : [];
  if (causes.length > 0) session.exitCode = Exit.Found;
  await session.output.write(await render(project, release, readiness, options, session.colour));
  for (const cause of causes) session.status.say(`--fail-on refuses this release; ${cause}.`);
}

async function render(
  project: Project,
  release: Release,
  readiness: Readiness | null,
  options: Options,
  colour: boolean,
): Promise<string> {
  const { top } = options;
  if (options.json)
    return `${JSON.stringify({ ...firstOf(release, top), readiness: readiness ? { ...readiness, release: undefined } : undefined })}\n`;
  if (options.csv) return (await import('../../report/release/csv.ts')).releaseCsv(firstOf(release, top));
  if (options.html)
    return (await import('../../report/release/html.ts')).releaseHtml(release, await project.webAddress(), {
      readiness,
      top,
    });
  if (options.markdown) {
    return (await import('../../report/release/markdown.ts')).releaseMarkdown(
      readiness!,
      await project.webAddress(),
      top,
    );
  }
  const { readinessText, releaseText } = await import('../../report/release/text.ts');
  return readiness ? readinessText(readiness, { top, colour }) : releaseText(release, { top, colour });
}

function firstOf(release: Release, top: number | undefined): Release {
  const { methods, classes, files } = release;
  return { ...release, methods: methods.slice(0, top), classes: classes.slice(0, top), files: files.slice(0, top) };
}

function kinds(text: string, earlier: FindingKind[] = []): FindingKind[] {
  const given = parseFindingKinds(text);
  if (!given) throw new InvalidArgumentError(KINDS_ADVICE);
  return [...earlier, ...given];
}

function share(text: string): number {
  const percent = Number(text.replace(/%$/, ''));
  if (!(percent >= 1 && percent <= 100))
    throw new InvalidArgumentError('Expected a percentage from 1 to 100, such as 5.');
  return percent / 100;
}
