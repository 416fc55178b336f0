import type { ChangeModel } from '../../changes/model.ts';
import { lineOf, startLine } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import { readable } from '../../java/tokens.ts';
import { affectedClasses } from '../contracts/affected-classes.ts';
import { configurationKeys } from '../contracts/configuration.ts';
import { lostConstructor, swappedArguments } from '../contracts/constructors.ts';
import { copiedProperties } from '../contracts/copies.ts';
import { tablesAndColumns } from '../contracts/database.ts';
import { documentKeys } from '../contracts/documents.ts';
import { jsonKeys } from '../contracts/json.ts';
import { queryObjects } from '../contracts/query-objects.ts';
import { routes } from '../contracts/routes.ts';
import { columnShapes, jsonShapes } from '../contracts/shapes.ts';
import { staleNames } from '../contracts/stale-names.ts';
import { staleParameters } from '../contracts/stale-parameters.ts';
import { enumConstants, serialisedForm } from '../contracts/stored-forms.ts';
import { discriminators, typeIds } from '../contracts/type-ids.ts';
import type { ClassChange, Contract, ContractChange } from '../contracts/types.ts';
import { type CheckInput, defineRule, type Finding, type Location } from '../types.ts';

/** What is surely broken comes first, then what stored data sees, then what clients do. */
const CONTRACTS: Contract[] = [
  staleNames,
  staleParameters,
  swappedArguments,
  lostConstructor,
  copiedProperties,
  tablesAndColumns,
  columnShapes,
  enumConstants,
  serialisedForm,
  documentKeys,
  discriminators,
  routes,
  queryObjects,
  jsonKeys,
  jsonShapes,
  typeIds,
  configurationKeys,
];
const MOST_FINDINGS = 5;

export const contract = defineRule({
  id: 'contract',
  title: 'A name that others depend on changes',
  help: 'A JSON key, column, route, configuration key or stored form changes, or a file still uses an old name. The compiler checks none of these.',
  priority: 1,
  annotatesLowRisk: true,
  run: (input) => contractFindings(input, MOST_FINDINGS, ({ isFollowed }) => !!isFollowed),
});

/** What `isRoutine` picks is only stated, and does not count towards `most`. */
export async function contractFindings(
  { model, change }: Pick<CheckInput, 'model' | 'change'>,
  most: number,
  isRoutine: (found: ContractChange) => boolean = () => false,
): Promise<Finding[]> {
  const classes = await settle(() => affectedClasses(model, change));
  const findings: Finding[] = [];
  const routine: Finding[] = [];
  for (const find of CONTRACTS) {
    for (const each of classes) {
      if (findings.length >= most) break;
      for (const found of await settle(() => find(model, each))) {
        const finding = findingOf(model, each, found);
        if (!isRoutine(found)) findings.push(finding);
        else routine.push({ type: 'contract', routine: true, message: finding.message, places: finding.places });
      }
    }
  }
  return [...findings.slice(0, most), ...routine];
}

function findingOf(model: ChangeModel, { before, after }: ClassChange, found: ContractChange): Finding {
  const { element, message, nextStep, related = [] } = found;
  const exists = model.context.programOf(element) === model.after;
  const { path } = element.file;
  const last = element.kind === 'class' ? element.header.end : (element.variable ?? element.header).token;
  const place: Location = exists
    ? { path, line: startLine(element), endLine: lineOf(element, last) }
    : { path, line: null };
  const name = readable((after ?? before)!.name);
  if (nextStep === null) return { type: 'effect', element: name, message, places: [place, ...related] };
  return { type: 'warning', key: `${name}:${readable(found.key)}`, message, nextStep, places: [place, ...related] };
}
