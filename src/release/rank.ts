import { UserError } from '../errors.ts';
import { count, quoted } from '../words.ts';
import { sinceCandidate } from './advice/candidate.ts';
import { judgeRelease } from './advice/judgement.ts';
import { type Code, type Level, titleOf } from './code/code.ts';
import { type Shipment, shipmentOf } from './code/shipment.ts';
import type { ReleaseContext } from './context.ts';
import { type OpenDataset, openDataset } from './dataset/dataset.ts';
import type { ReleaseSnapshot } from './dataset/snapshot.ts';
import { isNew, type Profile } from './features/profiles.ts';
import type { WithModel } from './findings/contracts.ts';
import { preDefects } from './impact/factors.ts';
import { type Forecast, forecastImpact, storedImpactModels } from './impact/forecast.ts';
import { probabilities } from './ranking/probabilities.ts';
import { NOTABLE_RISK, reasonsFor } from './ranking/reasons.ts';
import { combine, directScores } from './ranking/reference.ts';
import { isChanged, regressionChances } from './ranking/regressions.ts';
import { shippedModel } from './ranking/shipped-model.ts';
import { latestRelease } from './timeline/tags.ts';
import { type Point, Timeline } from './timeline/timeline.ts';
import type { Impact, Ranked, RankedElement, RankedFile, Release } from './types.ts';

export interface RankOptions {
  /** A tag, branch or commit. By default the latest release, or HEAD where there is none. */
  revision?: string;
  /** The release to compare with, in place of the one that the tags suggest. */
  previous?: string;
  /** False spares the training of the paper's forest. */
  referenceScores?: boolean;
  /** With it, contract breaks are looked for. */
  withModel?: WithModel;
}

export interface Ranking {
  release: Release;
  dataset: OpenDataset;
  timeline: Timeline;
  shipment: Shipment;
  /** The verdict's reasons, without those that name findings. */
  evidence: string[];
}

/** How many of the changed, and of the unchanged, get reasons. */
const EXPLAINED = 200;
const LISTED = 5;
const OUT_OF_LFS = 'Commit Java sources as plain files.';

/** Ranks a release's methods, classes and files, using only what was known at its newest Java change. */
export async function rankRelease(context: ReleaseContext, options: RankOptions = {}): Promise<Release> {
  return (await rankWithDataset(context, options)).release;
}

export async function rankWithDataset(context: ReleaseContext, options: RankOptions): Promise<Ranking> {
  const { history, config } = context;
  const { repository } = history;
  const revision = options.revision ?? (await latestRelease(repository, config.releaseTags));
  const timeline = await Timeline.around(repository, revision ?? 'HEAD', config.releaseTags);
  const point = await timeline.point(revision ?? 'HEAD');
  const previous = await (options.previous
    ? timeline.chosenPrevious(point, options.previous)
    : timeline.previous(point));
  const dataset = await openDataset(context, timeline, point, previous);
  const { target } = dataset;
  if (target.files.length === 0) throw noJava(point, target.code);

  const shipment = await shipmentOf(history, point.commit, target.code.files);
  const isShipped = ({ unit }: Profile): boolean => shipment.ships(unit.path);
  const { evidence, ...judgement } = await judgeRelease(context, timeline, target, shipment, options.withModel);
  const shipped = shippedModel();
  const { breakage, surprise } = forecastImpact(await storedImpactModels(context, dataset, shipped), target, shipped);
  const training = options.referenceScores === false ? null : await dataset.whole();

  const regressions = regressionChances(target, shipped);
  const suspects = new Set(
    [...regressions.keys()]
      .filter(isShipped)
      .sort((a, b) => regressions.get(b)! - regressions.get(a)!)
      .slice(0, EXPLAINED),
  );

  function ranked<T extends Ranked>(level: Level, entry: (base: Ranked, profile: Profile, row: number) => T): T[] {
    const chances = probabilities(target[level], shipped[level]);
    const explained = [0, 0];
    const rows = [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!);
    return rows.map((row) => {
      const profile = target[level][row]!;
      const { unit } = profile;
      const changed = isChanged(profile);
      const ships = isShipped(profile);
      const leads = (ships && explained[Number(changed)]!++ < EXPLAINED) || suspects.has(profile);
      const reasons = leads ? reasonsFor(profile, target) : [];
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

  function elements<More>(level: Level, more: (profile: Profile) => More): (RankedElement & More)[] {
    const directs = training && directScores(training, level, shipped);
    return ranked(level, (base, profile, row) => {
      const { startLine, endLine } = profile.unit;
      const { maxC, sumC } = profile.activity;
      const direct = directs?.[row] ?? Number.NaN;
      const combined = directs ? combine(direct, maxC, sumC) : Number.NaN;
      return Object.assign(base, { startLine, endLine, direct, maxC, sumC, combined }, more(profile));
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
    ...judgement,
    methods: elements('methods', (method) => ({ regression: regressions.get(method) ?? 0 })),
    classes: elements('classes', () => ({})),
    files: ranked('files', (base, _, row): RankedFile => {
      return { ...base, breakage: breakage.scores[row]!, surprise: surprise.scores[row]! };
    }),
    trainedOn: dataset.lines.map(([{ name }]) => name),
    breakage: impactOf(breakage, target, (file) => isShipped(file) && isChanged(file) && !isNew(file)),
    surprise: impactOf(surprise, target, (file) => isShipped(file) && preDefects(target, file) === 0),
    notes: notesOn(context, dataset, revision === null),
  };
  return { release, dataset, timeline, shipment, evidence };
}

/** Names the highest flagged files among those for which `listed` holds. */
function impactOf(
  { scores, ...impact }: Forecast,
  snapshot: ReleaseSnapshot,
  listed: (file: Profile) => boolean,
): Impact {
  const leaders = scores
    .map((score, row) => ({ score, file: snapshot.files[row]! }))
    .filter(({ score, file }) => score >= Math.max(impact.threshold, NOTABLE_RISK) && listed(file))
    .sort((a, b) => b.score - a.score)
    .slice(0, LISTED)
    .map(({ score, file }) => ({
      path: file.unit.path,
      score,
      reason: reasonsFor(file, snapshot).slice(0, 2).join(' '),
    }));
  return { ...impact, leaders };
}

function notesOn({ history }: ReleaseContext, { fixes, target }: OpenDataset, untagged: boolean): string[] {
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
