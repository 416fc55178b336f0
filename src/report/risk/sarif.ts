import type { Log, PhysicalLocation, Result } from 'sarif';
import { RULES } from '../../checks/catalogue.ts';
import type { Location } from '../../checks/types.ts';
import { packageVersion } from '../../package-path.ts';
import type { Annotation, Assessment } from '../../risk/types.ts';
import { markdownSentence, terminalText } from '../escape.ts';
import { encodePath } from '../links.ts';
import { failureSentences } from './findings.ts';

/** As many as code scanning shows. */
const MOST_RELATED = 100;

/** One SARIF 2.1.0 log with the annotations of a check. */
export function riskSarif(assessments: Assessment[]): string {
  const rules = RULES.map(({ id, title, help }) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: help },
    help: { text: help },
  }));
  const failures = assessments
    .flatMap(failureSentences)
    .map((text) => ({ level: 'error' as const, message: { text } }));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Foreshock', semanticVersion: packageVersion(), rules } },
        ...(failures.length > 0 && {
          invocations: [{ executionSuccessful: false, toolExecutionNotifications: failures }],
        }),
        results: assessments.flatMap((each) => each.annotations.map((annotation) => result(annotation, each))),
        properties: { changes: assessments.map(({ commit, probability, level }) => ({ commit, probability, level })) },
      },
    ],
  };
  return `${JSON.stringify(log)}\n`;
}

function result(annotation: Annotation, { commit }: Assessment): Result {
  const { id, kind, path, line, lineHash, message, nextStep, related = [] } = annotation;
  const sentence = `${message} ${nextStep}`;
  return {
    ruleId: kind,
    ruleIndex: RULES.findIndex((rule) => rule.id === kind),
    level: 'warning',
    // In SARIF's plain text, square brackets would make a link.
    message: { text: terminalText(sentence).replace(/[[\]\\]/g, '\\$&'), markdown: markdownSentence(sentence) },
    locations: [{ physicalLocation: physicalLocation({ path, line }) }],
    ...(related.length > 0 && {
      relatedLocations: related
        .slice(0, MOST_RELATED)
        .map((place, id) => ({ id, physicalLocation: physicalLocation(place) })),
    }),
    // Code scanning reads the first alone.
    partialFingerprints: { ...(lineHash && { primaryLocationLineHash: lineHash }), 'foreshock/v1': id },
    properties: { commit },
  };
}

function physicalLocation({ path, line, endLine }: Location): PhysicalLocation {
  return {
    artifactLocation: { uri: encodePath(path), uriBaseId: '%SRCROOT%' },
    ...(line !== null && { region: { startLine: line, endLine } }),
  };
}
