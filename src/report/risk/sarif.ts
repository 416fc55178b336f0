import type { Log, Result } from 'sarif';
import { packageVersion } from '../../package-path.ts';
import type { Annotation, Assessment } from '../../risk/types.ts';
import { markdownSentence, terminalText } from '../escape.ts';
import { encodePath } from '../links.ts';

const RULES: Record<Annotation['kind'], [summary: string, help: string]> = {
  'hidden-edit': [
    'An edit hides inside a refactoring',
    'The code looks moved or refactored, but it can behave differently. Check that the difference is meant.',
  ],
  'api-break': [
    'Public API was removed, renamed or narrowed',
    'Callers outside this repository can break. Keep the old form as deprecated, or announce the change.',
  ],
  'undone-fix': ['A change undoes an earlier fix', 'These lines were written to fix a bug. Run the test of that fix.'],
  'missing-co-change': [
    'A file that nearly always changes with this one is left out',
    'Check whether the other file needs the same change.',
  ],
  'risky-lines': [
    'The riskiest lines of a risky change',
    'A later fix is most likely to be traced to these lines. Review and test them first.',
  ],
};

/** One SARIF 2.1.0 log with the annotations of a check. */
export function riskSarif(assessments: Assessment[]): string {
  const rules = Object.entries(RULES).map(([id, [summary, help]]) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}. ${help}` },
    help: { text: help },
  }));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Foreshock', semanticVersion: packageVersion(), rules } },
        results: assessments.flatMap((each) => each.annotations.map((annotation) => result(annotation, each))),
        properties: { changes: assessments.map(({ commit, probability, level }) => ({ commit, probability, level })) },
      },
    ],
  };
  return `${JSON.stringify(log)}\n`;
}

function result({ id, kind, path, line, message, nextStep }: Annotation, { commit }: Assessment): Result {
  const sentence = `${message} ${nextStep}`;
  return {
    ruleId: kind,
    ruleIndex: Object.keys(RULES).indexOf(kind),
    level: kind === 'risky-lines' ? 'note' : 'warning',
    // In SARIF's plain text, square brackets would make a link.
    message: { text: terminalText(sentence).replace(/[[\]\\]/g, '\\$&'), markdown: markdownSentence(sentence) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: encodePath(path), uriBaseId: '%SRCROOT%' },
          region: { startLine: line },
        },
      },
    ],
    partialFingerprints: { 'foreshock/v1': id },
    properties: { commit },
  };
}
