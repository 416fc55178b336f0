import { FINDING_KINDS } from '../../config/finding-kinds.ts';
import type { Shipment } from '../code/shipment.ts';
import type { ReleaseContext } from '../context.ts';
import type { Target } from '../dataset/snapshot.ts';
import { compatibilityOf } from '../findings/compatibility.ts';
import { contractBreaks, type WithModel } from '../findings/contracts.ts';
import { findingSentences, withAcceptances } from '../findings/findings.ts';
import { lateFindings } from '../findings/late.ts';
import { isChanged } from '../ranking/regressions.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Release, Unchecked } from '../types.ts';
import { upgradeOf } from '../upgrade.ts';
import { riskiest } from './commits.ts';
import { peersOf, totalsOf } from './trend.ts';
import { verdictOf } from './verdict.ts';

type Whole = 'verdict' | 'version' | 'riskiestCommits' | 'trend';
type Upgrade = 'api' | 'dependencies' | 'jdk' | 'changedFiles' | 'notAnalysed';

/** What is said of a release as a whole. */
export interface Judgement extends Pick<Release, Whole | Upgrade> {
  /** The verdict's reasons, without those that name findings. */
  evidence: string[];
}

const LISTED = 5;
/** A shallow clone may lack even the previous release. Only blockers, which come from the tracker, can be checked. */
const SHALLOW: Unchecked[] = FINDING_KINDS.flatMap((kind) =>
  kind === 'blocker' ? [] : { kind, reason: 'the clone is shallow' },
);

/** With `withModel`, contract breaks are looked for. */
export async function judgeRelease(
  context: ReleaseContext,
  timeline: Timeline,
  target: Target,
  shipment: Shipment,
  withModel?: WithModel,
): Promise<Judgement> {
  const { history, config } = context;
  const { span } = target;
  const { kind, peers } = await peersOf(context, timeline, span);
  const changedMethods = target.methods.filter((each) => isChanged(each) && shipment.ships(each.unit.path)).length;
  const totals = totalsOf(context, span, target.risks, shipment);
  const { addsApi, unchecked, ...upgrade } = await upgradeOf(context, target, shipment);
  const comparison = verdictOf({ ...totals, changedMethods }, peers, kind, upgrade);
  const contracts = withModel && (await contractBreaks(history.repository, span, shipment, withModel));
  const changes = { ...upgrade, addsApi, contracts: contracts?.findings ?? [] };
  const compatibility = compatibilityOf(span, changes, timeline.numbering(span.previous?.tag));
  const commits = riskiest(target, shipment, span.commits);
  const late = span.previous ? await lateFindings(context, span.point.commit, commits) : [];
  const findings = withAcceptances([...compatibility.findings, ...late], config.acceptedFindings);
  const evidence = [...compatibility.sentences, ...comparison.reasons];
  return {
    verdict: {
      ...comparison,
      findings,
      unchecked: history.missing().shallow ? SHALLOW : [...unchecked, ...(contracts?.unchecked ?? [])],
      reasons: [...findingSentences(findings), ...evidence],
    },
    version: compatibility.version,
    riskiestCommits: commits.slice(0, LISTED),
    trend: [...peers, totals],
    ...upgrade,
    evidence,
  };
}
