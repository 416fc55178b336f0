import { debuglog } from 'node:util';
import type { Change } from '../changes/types.ts';
import { Pending } from '../java/pending.ts';
import { RULES, type RuleId } from './catalogue.ts';
import type { CheckResults, Warning } from './results.ts';
import type { CheckInput, Finding, Location, Rule, WarningFinding } from './types.ts';

/** Runs every check on the change under review. `dismissed` are the ids of warnings to leave out. */
export async function runChecks(input: CheckInput, dismissed: readonly string[] = []): Promise<CheckResults> {
  const results: CheckResults = {
    warnings: [],
    effects: [],
    facts: [],
    failedChecks: [],
    gaps: [...input.change.gaps],
  };
  const { missing } = input.model.surroundings;
  const missedByAnalysis = missing.size;
  for (const rule of RULES) {
    const kind = rule.id;
    const dismissedKeys = dismissed.filter((id) => id.startsWith(`${kind}:`)).map((id) => id.slice(kind.length + 1));
    try {
      for (const finding of await findingsOf(rule, input)) {
        const [{ path, line }, ...related] = finding.places;
        const result = { kind, message: finding.message, path, line, related };
        if (finding.type === 'effect') results.effects.push({ ...result, element: finding.element });
        else if (finding.type !== 'warning')
          results.facts.push({ ...result, topic: finding.type, routine: finding.routine });
        else if (!dismissedKeys.some((key) => key === finding.key || finding.isCoveredBy?.(key)))
          results.warnings.push(warningOf(kind, finding, input.change));
      }
    } catch (error) {
      debuglog('foreshock')('check %s failed: %o', kind, error);
      results.failedChecks.push({ kind, title: rule.title, error: String(error) });
    }
  }
  for (const path of [...missing].slice(missedByAnalysis)) results.gaps.push({ path, reason: 'missing' });
  return results;
}

async function findingsOf(rule: Rule, input: CheckInput): Promise<Finding[]> {
  for (;;) {
    try {
      return await rule.run(input);
    } catch (thrown) {
      if (!(thrown instanceof Pending)) throw thrown;
      await thrown.loaded;
    }
  }
}

function warningOf(kind: RuleId, { key, message, nextStep, places }: WarningFinding, change: Change): Warning {
  const [main, ...others] = places;
  const line = firstAddedLine(change, main);
  // A main place that cannot be annotated is still worth a link.
  const related = line === null && main.line !== null ? places : others;
  return { id: `${kind}:${key}`, kind, path: main.path, line, message, nextStep, related };
}

/** GitHub shows annotations only on added lines. */
function firstAddedLine({ files }: Change, { path, line: from, endLine }: Location): number | null {
  if (from === null) return null;
  const added = files.find(({ after }) => after?.path === path)?.added ?? [];
  return added.find(({ line }) => line >= from && line <= (endLine ?? from))?.line ?? null;
}
