import { stepBetween } from '../../builds/versions.ts';
import { list, quoted } from '../../words.ts';
import { breakingStep, type Numbering, nextVersion, STEPS, stepFrom } from '../timeline/numbering.ts';
import type { Span } from '../timeline/span.ts';
import type { Finding, Release, VersionAdvice, VersionStep } from '../types.ts';
import { finding } from './findings.ts';

export interface Compatibility {
  version: VersionAdvice | null;
  findings: Finding[];
  /** What it says of the version number, if anything. */
  sentences: string[];
}

const RELEASES: Record<VersionStep, string> = { major: 'major', minor: 'feature', patch: 'patch' };

/** Whether the version number lets a release break what worked. A branch has none yet. */
export function mayBreak({ point, previous }: Pick<Span, 'point' | 'previous'>): boolean {
  const before = previous?.tag?.version;
  if (!before) return false;
  if (before.stage !== 'release') return true;
  return (
    point.tag !== null && covers(stepFrom(before.numbers, point.tag.version.numbers), breakingStep(before.numbers))
  );
}

function covers(step: VersionStep, needed: VersionStep): boolean {
  return STEPS.indexOf(step) <= STEPS.indexOf(needed);
}

/** Compares a release's breaks and upgrades with what its version number allows. */
export function compatibilityOf(
  { point, previous }: Pick<Span, 'point' | 'previous'>,
  {
    api,
    jdk,
    dependencies,
    addsApi,
    contracts,
  }: Pick<Release, 'api' | 'jdk' | 'dependencies'> & { addsApi: boolean; contracts: Finding[] },
  numbering: Numbering,
): Compatibility {
  const raisesJdk = jdk !== null && Number(jdk.after) > Number(jdk.before);
  const breaks = [
    ...api.map(({ name, reason }) => finding('api', name, `${quoted(name)} ${reason}`)),
    ...contracts,
    ...(raisesJdk ? [finding('jdk', jdk.after!, `the minimum JDK rises from ${jdk.before} to ${jdk.after}`)] : []),
  ];
  const upgrades = dependencies.flatMap(({ name, before, after }) => {
    if (!before || !after || stepBetween(before, after) !== 'major') return [];
    // The id has only the major version, so that an acceptance outlasts the next patch.
    const subject = `${name}:${/\d+/.exec(after)![0]}`;
    return finding('dependency', subject, `${quoted(name)} from ${quoted(before)} to ${quoted(after)}`);
  });
  const before = previous?.tag?.version;
  if (!before) return { version: null, findings: [...breaks, ...upgrades], sentences: [] };
  // A preview promises nothing.
  if (before.stage !== 'release') return { version: null, findings: upgrades, sentences: [] };

  const step = point.tag && stepFrom(before.numbers, point.tag.version.numbers);
  const isFeature = addsApi || upgrades.length > 0;
  const needed = breaks.length > 0 ? breakingStep(before.numbers) : isFeature ? 'minor' : 'patch';
  const suggested = nextVersion(before.numbers, needed, numbering);
  const fits = step !== null && covers(step, needed);
  const causes =
    breaks.length > 0
      ? [api.length > 0 && 'break public API', contracts.length > 0 && 'break a contract', raisesJdk && 'raise the JDK']
      : [addsApi && 'add public API', upgrades.length > 0 && 'bring a major upgrade'];
  const because = list(causes.filter((cause) => cause !== false)) || 'neither add nor break public API';
  const harm = breaks.length > 0 ? '' : ', which breaks nothing';
  const mismatch = step ? `, but it is numbered as a ${RELEASES[step]} release${harm}` : '';
  return {
    version: { step, needed, suggested },
    findings: [...(fits ? [] : breaks), ...upgrades],
    sentences: [
      fits
        ? 'The version number allows these changes.'
        : `The changes call for ${quoted(suggested)}, since they ${because}${mismatch}.`,
    ],
  };
}
