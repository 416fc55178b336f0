import type { ChangeModel } from '../../changes/model.ts';
import { annotationValue } from '../../java/annotations.ts';
import { bind } from '../../java/binding.ts';
import { is, lineOf, startLine, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import { settle } from '../../java/pending.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell, words } from '../../java/tokens.ts';
import { descendants, type NodeOf, treeOf } from '../../java/tree.ts';
import { quoted } from '../../words.ts';
import { headOf } from '../places.ts';
import { productionFiles } from '../production-files.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

/** Spring applies these through a proxy. Quarkus and Micronaut apply theirs to calls on `this` too. */
const ADVICE = words('Transactional Cacheable CachePut CacheEvict Async Retryable PreAuthorize PostAuthorize Secured');
const MOST_WARNINGS = 3;

export const bypassedProxy = defineRule({
  id: 'bypassed-proxy',
  title: 'An annotation has no effect',
  help: "Spring applies annotations such as @Transactional through a proxy, which never sees private, static or final methods, nor a bean's calls to itself.",
  priority: 1,
  annotatesLowRisk: true,
  run: findWarnings,
});

async function findWarnings({ model, change }: CheckInput): Promise<Finding[]> {
  const production = new Set(productionFiles({ model, change }).map(({ after }) => after));
  const findings: Finding[] = [];
  for (const { before, after } of model.elements) {
    if (after?.header.form !== 'method' || !after.owner || !production.has(after.file)) continue;
    if (!after.file.imports.some(({ name }) => name.startsWith('org.springframework.'))) continue;
    if (![after.owner, ...after.owner.members].some((each) => adviceOn(each).length > 0)) continue;
    findings.push(...outOfReach(before, after), ...(await settle(() => newSelfCalls(model, after))));
  }
  // Weaving changes the class itself, so it needs no proxy.
  const isWoven = (): boolean =>
    model.surroundings.resources('spring-aspects').length > 0 &&
    (model.after.sources.mentioning('ASPECTJ')?.length ?? 0) > 0;
  return findings.length > 0 && (await settle(isWoven)) ? [] : findings.slice(0, MOST_WARNINGS);
}

function adviceOn({ header }: Element): Annotation[] {
  return header.annotations.filter(({ name }) => ADVICE.has(name));
}

function blockingModifier(method: Element): string | undefined {
  if (visibilityOf(method) === 'private') return 'private';
  return (['static', 'final'] as const).find((modifier) => is(method, modifier));
}

function outOfReach(before: Element | null, method: Element): Finding[] {
  const modifier = blockingModifier(method);
  // A class's annotation speaks for its public methods. Making one private is meant to take it out.
  const inherited = before && !blockingModifier(before) && modifier !== 'private' ? adviceOn(method.owner!) : [];
  const [advice] = [...adviceOn(method), ...inherited];
  if (!modifier || !advice || (before && blockingModifier(before) && adviceOn(before).length > 0)) return [];
  const title = titleOf(method);
  return [
    {
      type: 'warning',
      key: `${title}:${advice.name}`,
      message: `${quoted(`@${advice.name}`)} has no effect on ${quoted(title)}, since a proxy cannot intercept a ${modifier} method.`,
      nextStep: `Remove ${quoted(modifier)}, or the annotation.`,
      places: [headOf(method)],
    },
  ];
}

function newSelfCalls(model: ChangeModel, caller: Element): Finding[] {
  const { context, matching } = model;
  // A call that was extracted from another method of the class was on `this` already.
  const hosts = matching.extractions.filter(({ helper }) => helper === caller).map(({ host }) => host.before);
  const earlier = [context.other(caller), ...hosts].flatMap((each) => (each ? selfCalls(model.before, each) : []));
  const known = new Set(
    earlier.filter(({ callee }) => adviceOn(callee).length > 0).map(({ callee }) => context.other(callee)),
  );
  return selfCalls(model.after, caller).flatMap(({ call, callee }) => {
    const advice = adviceOn(callee).find((each) => !isAlreadyInForce(caller, callee, each));
    if (!advice || callee === caller || blockingModifier(callee) || known.has(callee)) return [];
    known.add(callee);
    return {
      type: 'warning',
      key: `${titleOf(caller)}:${callee.name}`,
      message: `${quoted(titleOf(caller))} calls ${quoted(callee.name)} on ${quoted('this')}, past the proxy, so its ${quoted(`@${advice.name}`)} does not apply.`,
      nextStep: 'Call it through the bean, or from another class.',
      places: [
        { path: caller.file.path, line: lineOf(caller, call.token) },
        { path: callee.file.path, line: startLine(callee) },
      ],
    } satisfies Finding;
  });
}

function selfCalls(program: Program, method: Element): { call: NodeOf<'call'>; callee: Element }[] {
  return descendants(treeOf(method), 'call').flatMap((call) => {
    if (call.receiver && call.receiver.kind !== 'this') return [];
    const binding = bind(program, method, call.token);
    const callee = binding.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null;
    return callee?.owner === method.owner ? { call, callee: callee! } : [];
  });
}

/** The caller has the same advice, or it is a helper whose own callers may. `REQUIRES_NEW` must be on both. */
function isAlreadyInForce(caller: Element, callee: Element, advice: Annotation): boolean {
  const apart = propagationApart(callee, advice);
  if (apart) return adviceOn(caller).some((each) => propagationApart(caller, each) === apart);
  // A method that fills or empties a cache means to get past it.
  if (cachesOf(callee, [advice]).some((name) => cachesOf(caller, adviceOn(caller)).includes(name))) return true;
  const has = (element: Element): boolean => adviceOn(element).some(({ name }) => name === advice.name);
  if (/^(Async|Cacheable|Retryable)$/.test(advice.name)) return has(caller);
  if (spell(callee.tokens, annotationValue(callee, advice, 'readOnly') ?? null) === 'true') return true;
  return has(caller) || has(caller.owner!) || visibilityOf(caller) !== 'public';
}

function propagationApart(method: Element, advice: Annotation): string | undefined {
  const propagation = spell(method.tokens, annotationValue(method, advice, 'propagation') ?? null);
  return /REQUIRES_NEW|NOT_SUPPORTED/.exec(propagation)?.[0];
}

function cachesOf(method: Element, advice: Annotation[]): string[] {
  return advice.flatMap((each) => {
    const names = each.name.startsWith('Cache') && annotationValue(method, each, 'value', 'cacheNames');
    return names ? method.tokens.slice(names.start, names.end).filter((token) => /^"|^[A-Z_]+$/.test(token)) : [];
  });
}
