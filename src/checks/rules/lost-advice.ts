import { annotationNamed, annotationValue } from '../../java/annotations.ts';
import { hasBody, isBroken, supertypeNames, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { list, quoted } from '../../words.ts';
import { headOf } from '../places.ts';
import { productionFiles } from '../production-files.ts';
import { type Code, placeOf, warningsFor } from '../slips/code.ts';
import { type CheckInput, defineRule, type WarningFinding } from '../types.ts';

const ACCESS = ['PreAuthorize', 'PostAuthorize', 'Secured', 'RolesAllowed'];
const CHECKS_ACCESS = /permi[st]|auth|admin|access|role|^(require|check|assert|ensure)/i;
const WRITE = /^(save|delete|persist$|merge$|insert|update)/;
const STORE = /(repo(sitory)?|dao|mapper|entityManager|^em|jdbc\w*)$/i;

export const lostAdvice = defineRule({
  id: 'lost-advice',
  title: 'A transaction or access check is lost',
  help: 'An annotation on the method or on its class gave it a transaction or an access check, and no longer does.',
  priority: 1,
  annotatesLowRisk: true,
  run: (input) =>
    warningsFor(advisedMethods(input), (pair) =>
      [readOnlyWrite, lostTransaction, lostAccessCheck].flatMap((find) => find(pair) ?? []),
    ),
});

interface Pair {
  before: Element | null;
  after: Element;
}

/** A class's annotation changes its methods without touching their lines. */
function advisedMethods({ model, change }: CheckInput): Pair[] {
  const hasAdvice = ({ source }: Element['file']): boolean =>
    ['Transactional', ...ACCESS].some((name) => source.includes(`@${name}`));
  const files = productionFiles({ model, change });
  if (!files.some(({ before, after }) => [before, after].some((file) => file && hasAdvice(file)))) return [];
  return files
    .flatMap(({ after }) => after?.elements ?? [])
    .filter((each) => each.header.form === 'method' && each.owner && hasBody(each) && !isBroken(each))
    .filter((each) => visibilityOf(each) !== 'private')
    .map((after) => ({ before: model.context.other(after), after }));
}

function adviceOn(method: Element, ...names: string[]): { holder: Element; annotation: Annotation } | null {
  for (const holder of [method, method.owner!]) {
    const annotation = annotationNamed(holder.header.annotations, ...names);
    if (annotation) return { holder, annotation };
  }
  return null;
}

function isReadOnly(method: Element): boolean {
  const advice = adviceOn(method, 'Transactional');
  const value = advice && annotationValue(advice.holder, advice.annotation, 'readOnly');
  return !!value && spell(advice.holder.tokens, value) === 'true';
}

function writesOf(element: Element): (Code & { name: string })[] {
  return descendants(treeOf(element), 'call').flatMap((node) => {
    const store = node.receiver && 'name' in node.receiver ? node.receiver.name : '';
    return WRITE.test(node.name) && STORE.test(store) ? { element, node, name: `${store}.${node.name}` } : [];
  });
}

function readOnlyWrite({ before, after }: Pair): WarningFinding | null {
  const [write] = isReadOnly(after) ? writesOf(after) : [];
  if (!write || (before && isReadOnly(before) && writesOf(before).length > 0)) return null;
  return {
    type: 'warning',
    key: `${titleOf(after)}:read-only`,
    message: `${quoted(titleOf(after))} calls ${quoted(write.name)} in a read-only transaction.`,
    nextStep: 'Give it a `@Transactional` of its own without `readOnly`, or the write may be dropped or refused.',
    places: [before && !isReadOnly(before) ? headOf(after) : placeOf(write)],
  };
}

function lostTransaction({ before, after }: Pair): WarningFinding | null {
  if (
    !before ||
    !adviceOn(before, 'Transactional') ||
    adviceOn(after, 'Transactional') ||
    mayHaveOtherAdvice(before, after)
  )
    return null;
  const writes = writesOf(after);
  if (writes.length < 2 || after.tokens.some((token) => /^(transactionTemplate|tx\w*)$/i.test(token))) return null;
  return {
    type: 'warning',
    key: `${titleOf(after)}:transaction`,
    message: `${quoted(titleOf(after))} no longer starts a transaction around ${list([...new Set(writes.slice(0, 3).map(({ name }) => quoted(name)))])}.`,
    nextStep: 'Unless its callers start one, a failure leaves the earlier writes in place.',
    places: [headOf(after), ...writes.slice(0, 2).map(placeOf)],
  };
}

function lostAccessCheck({ before, after }: Pair): WarningFinding | null {
  const old = before && adviceOn(before, ...ACCESS);
  if (!old || adviceOn(after, ...ACCESS) || mayHaveOtherAdvice(before, after)) return null;
  // The check may have moved into the body.
  if (after.tokens.some((token) => CHECKS_ACCESS.test(token) && !before.tokens.includes(token))) return null;
  return {
    type: 'warning',
    key: `${titleOf(after)}:access`,
    message: `${quoted(titleOf(after))} is no longer guarded by ${old.holder === before ? '' : "its class's "}${quoted(`@${old.annotation.name}`)}.`,
    nextStep: 'Check who can call it now.',
    places: [headOf(after)],
  };
}

/** A new annotation or supertype may carry the advice now. */
function mayHaveOtherAdvice(before: Element, after: Element): boolean {
  const marksOf = (method: Element): string[] => [
    ...[method, method.owner!].flatMap(({ header }) => header.annotations.map(({ name }) => name)),
    ...supertypeNames(method.owner!),
  ];
  const known = new Set([...marksOf(before), 'Service', 'Component', 'RestController', 'RequestMapping']);
  return marksOf(after).some((name) => !known.has(name));
}
