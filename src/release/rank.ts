import type { Place } from '../changes/types.ts';
import { FINDING_KINDS } from '../config/finding-kinds.ts';
import { UserError } from '../errors.ts';
import { count, quoted } from '../words.ts';
import { sinceCandidate } from './advice/candidate.ts';
import { riskiest } from './advice/commits.ts';
import { peersOf, totalsOf } from './advice/trend.ts';
import { verdictOf } from './advice/verdict.ts';
import { type Code, type Level, titleOf } from './code/code.ts';
import { type Shipment, shipmentOf } from './code/shipment.ts';
import type { ReleaseContext } from './context.ts';
import { buildDataset, type Dataset } from './dataset/dataset.ts';
import type { ReleaseSnapshot } from './dataset/snapshot.ts';
import type { Profile } from './features/profiles.ts';
import { compatibilityOf } from './findings/compatibility.ts';
import { contractBreaks, type WithModel } from './findings/contracts.ts';
import { findingSentences, withAcceptances } from './findings/findings.ts';
import { lateFindings } from './findings/late.ts';
import { preDefects } from './impact/factors.ts';
import { type Forecast, forecastImpact } from './impact/forecast.ts';
import { probabilities } from './ranking/probabilities.ts';
import { reasonsFor } from './ranking/reasons.ts';
import { combine, directScores } from './ranking/reference.ts';
import { shippedModel } from './ranking/shipped-model.ts';
import { latestRelease, releaseTagsAround } from './timeline/tags.ts';
import { type Point, Timeline } from './timeline/timeline.ts';
import type { Impact, Ranked, RankedElement, RankedFile, Release, Unchecked } from './types.ts';
import { upgradeOf } from './upgrade.ts';

export interface RankOptions {
  /** A tag, branch or commit. By default the latest release, or HEAD where there is none. */
  revision?: string;
  /** The release to compare with, in place of the one that the tags suggest. */
  previous?: string;
  /** Gives reasons for the code at this place, wherever it ranks. */
  explain?: Place;
  /** False spares the training of the paper's forest. */
  referenceScores?: boolean;
  /** With it, contract breaks are looked for. */
  withModel?: WithModel;
}

export interface Ranking {
  release: Release;
  dataset: Dataset;
  timeline: Timeline;
  shipment: Shipment;
  /** The verdict's reasons, without those that name findings. */
  evidence: string[];
}

/** How many of the changed, and of the unchanged, get reasons. */
const EXPLAINED = 200;
const LISTED = 5;
/** Even the previous release may lie beyond such a clone. Blockers do not come from it. */
const SHALLOW: Unchecked[] = FINDING_KINDS.flatMap((kind) =>
  kind === 'blocker' ? [] : { kind, reason: 'the clone is shallow' },
);
const OUT_OF_LFS = 'Commit Java sources as plain files.';

/** Ranks a release's methods, classes and files, using only what was known at its newest Java change. */
export async function rankRelease(context: ReleaseContext, options: RankOptions = {}): Promise<Release> {
  return (await rankWithDataset(context, options)).release;
}

export async function rankWithDataset(context: ReleaseContext, options: RankOptions): Promise<Ranking> {
  const { history, config } = context;
  const { repository } = history;
  const revision = options.revision ?? (await latestRelease(repository, config.releaseTags));
  const timeline = new Timeline(
    repository,
    await releaseTagsAround(repository, revision ?? 'HEAD', config.releaseTags),
  );
  const point = await timeline.point(revision ?? 'HEAD');
  const previous = await (options.previous
    ? timeline.chosenPrevious(point, options.previous)
    : timeline.previous(point));
  const dataset = await buildDataset(context, timeline, point, previous);
  const { target } = dataset;
  if (target.files.length === 0) throw noJava(point, target.code);

  const { kind, peers } = await peersOf(context, timeline, target.span);
  const shipment = await shipmentOf(history, point.commit, target.code.files);
  const isShipped = ({ unit }: Profile): boolean => shipment.ships(unit.path);
  const changedMethods = target.methods.filter(
    (each) => each.activity.releaseEdits.length > 0 && isShipped(each),
  ).length;
  const totals = totalsOf(target.span, target.risks, shipment);
  const { addsApi, unchecked, ...upgrade } = await upgradeOf(context, dataset, shipment);
  const comparison = verdictOf({ ...totals, changedMethods }, peers, kind, upgrade);
  const contracts = options.withModel && (await contractBreaks(repository, target.span, shipment, options.withModel));
  const changes = { ...upgrade, addsApi, contracts: contracts?.findings ?? [] };
  const compatibility = compatibilityOf(target.span, changes, timeline.numbering(previous?.tag));
  const commits = riskiest(target, shipment, target.span.commits);
  const late = previous ? await lateFindings(context, point.commit, commits) : [];
  const findings = withAcceptances([...compatibility.findings, ...late], config.acceptedFindings);
  const evidence = [...compatibility.sentences, ...comparison.reasons];
  const shipped = shippedModel();
  const { breakage, surprise } = forecastImpact(dataset, shipped);

  function ranked<T extends Ranked>(level: Level, entry: (base: Ranked, profile: Profile, row: number) => T): T[] {
    const chances = probabilities(target[level], shipped[level]);
    const explained = [0, 0];
    const rows = [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!);
    return rows.map((row) => {
      const profile = target[level][row]!;
      const { unit } = profile;
      const changed = profile.activity.releaseEdits.length > 0;
      const ships = isShipped(profile);
      const explain = (ships && explained[Number(changed)]!++ < EXPLAINED) || unit.path === options.explain?.path;
      const reasons = explain ? reasonsFor(profile, target) : [];
      const base = {
        path: unit.path,
        name: titleOf(unit),
        size: unit.size,
        probability: chances[row]!,
        changed,
        ships,
        module: shipment.moduleOf(unit.path),
        reasons,
      };
      return entry(base, profile, row);
    });
  }

  function elements(level: Level): RankedElement[] {
    const directs = options.referenceScores === false ? null : directScores(dataset, level, shipped);
    return ranked(level, (base, { unit: { startLine, endLine }, activity: { maxC, sumC } }, row) => {
      const direct = directs?.[row] ?? Number.NaN;
      const combined = directs ? combine(direct, maxC, sumC) : Number.NaN;
      return Object.assign(base, { startLine, endLine, direct, maxC, sumC, combined });
    });
  }

  const candidate = await timeline.lastCandidate(point);
  const release: Release = {
    tag: point.name,
    commit: point.commit,
    stage: point.tag?.version.stage ?? 'untagged',
    time: point.time,
    previous: previous && { tag: previous.name, commit: previous.commit },
    sinceCandidate: candidate && (await sinceCandidate(context, target, shipment, candidate)),
    verdict: {
      ...comparison,
      findings,
      unchecked: history.missing().shallow ? SHALLOW : [...unchecked, ...(contracts?.unchecked ?? [])],
      reasons: [...findingSentences(findings), ...evidence],
    },
    version: compatibility.version,
    methods: elements('methods'),
    classes: elements('classes'),
    files: ranked('files', (base, _, row): RankedFile => {
      return { ...base, breakage: breakage.scores?.[row] ?? null, surprise: surprise.scores?.[row] ?? null };
    }),
    trainedOn: dataset.trainingReleases.map((release) => release.span.point.name),
    breakage: impactOf(breakage, target, isShipped),
    surprise: impactOf(surprise, target, (file) => isShipped(file) && preDefects(target, file) === 0),
    riskiestCommits: commits.slice(0, LISTED),
    trend: [...peers, totals],
    ...upgrade,
    notes: notesOn(context, dataset, revision === null),
  };
  return { release, dataset, timeline, shipment, evidence };
}

/** `listed` keeps out what does not ship and, of the surprises, the files that everybody already watches. */
function impactOf(
  { scores, ...impact }: Forecast,
  snapshot: ReleaseSnapshot,
  listed: (file: Profile) => boolean,
): Impact {
  const leaders = (scores ?? [])
    .map((score, row) => ({ score, file: snapshot.files[row]! }))
    .filter(({ score, file }) => score >= impact.threshold! && listed(file))
    .sort((a, b) => b.score - a.score)
    .slice(0, LISTED)
    .map(({ score, file }) => ({
      path: file.unit.path,
      score,
      reason: reasonsFor(file, snapshot).slice(0, 2).join(' '),
    }));
  return { ...impact, leaders };
}

function notesOn({ history }: ReleaseContext, { fixes, target }: Dataset, untagged: boolean): string[] {
  const { shallow, blobs } = history.missing();
  return [
    untagged &&
      `No tag names a release, so this judges ${quoted('HEAD')}. Tag one, as in ${quoted('git tag v1.0')}, or fetch the tags.`,
    shallow &&
      `This clone is shallow, so older changes and bugs are unknown. Run ${quoted('git fetch --unshallow --tags')}.`,
    blobs > 0 && `The clone lacks ${count(blobs, 'version')} of files, so some changes are unknown.`,
    target.code.inLfs > 0 && `${inLfs(target.code)} What changed there is unknown. ${OUT_OF_LFS}`,
    fixes.length === 0 && 'No bug fix was found in the history, so the ranking rests on changes and size alone.',
  ].filter((note) => note !== false);
}

function inLfs(code: Code): string {
  return `${count(code.inLfs, 'Java file is', 'Java files are')} kept in Git LFS, which is not read.`;
}

function noJava({ name }: Point, code: Code): UserError {
  if (code.inLfs > 0) return new UserError('lfs-pointer', `${name} has no code to rank: ${inLfs(code)}`, OUT_OF_LFS);
  return new UserError(
    'no-java',
    `${name} has no production Java code to rank.`,
    'Foreshock reads Java only. Check the repository and the revision, and the `ignore` and `tests` settings.',
  );
}
