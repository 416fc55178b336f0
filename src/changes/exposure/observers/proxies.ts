import { is, parametersOf, visibilityOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { spell } from '../../../java/tokens.ts';
import { tellsApart } from '../../../references/mentions/patterns.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';

const REMOTE = 'java.rmi.Remote';

/** A proxy overrides what it can reach, wraps what it may not throw, and is bypassed by calls on `this`. */
export function proxiesNotice(view: Viewpoint, change: Altered): boolean {
  const { before, after, versions } = change;
  if (versions[0]!.kind === 'field') return false;
  if (before && after && has(change, 'name') && tellsApart(view.pointcuts, before.name, after.name)) return true;
  if (versions[0]!.kind === 'class') {
    if (has(change, 'place') && changesAdvisedPackage(view, before!, after!)) return true;
    return has(change, 'final', 'access') && versions.some((each) => view.isProxied(each));
  }
  const intercepted = versions.filter(isInterceptable);
  if (has(change, 'name') && intercepted.some((each) => adviceUsesName(view, each))) return true;
  if (has(change, 'access', 'static', 'final', 'throws', 'parameters', 'place')) {
    // A private method that moves takes its calls on `this` to another object.
    const affected = has(change, 'place') ? versions.filter((each) => !is(each, 'static')) : intercepted;
    if (affected.some(({ owner }) => view.isProxied(owner))) return true;
  }
  // RMI exports only methods that may throw its exception.
  if (has(change, 'throws') && intercepted.some(({ owner }) => owner && view.familyOf(owner).foreign.includes(REMOTE)))
    return true;
  // What implements such an interface is a proxy that goes by the declarations alone.
  return (
    has(change, 'name', 'throws', 'parameters', 'place') &&
    intercepted.some(({ owner }) => owner?.header.form === 'interface' && view.isImplementedOutside(owner))
  );
}

/** A cache's key may hold the method's name, and the path of a violated constraint does. */
function adviceUsesName(view: Viewpoint, method: Element): boolean {
  const annotations = [method, ...(method.owner ? [method.owner] : [])].flatMap(({ tokens, header }) =>
    header.annotations.map((each) => spell(tokens, each)),
  );
  const isConstrained = parametersOf(method).some((each) => each.annotations.length > 0);
  if (isConstrained && annotations.some((text) => /\bValidated\b/.test(text))) return true;
  const caching = annotations.filter((text) => /\bCach(e|ing)/.test(text));
  if (caching.some((text) => /keyGenerator|\bmethod(Name|\.)/.test(text))) return true;
  return caching.length > 0 && view.tree.sources.mentioning('KeyGenerator')?.length !== 0;
}

function isInterceptable(method: Element): boolean {
  return method.header.form === 'method' && !is(method, 'static') && visibilityOf(method) !== 'private';
}

/** Pointcuts such as `*..service.*` name single parts of a package. */
function changesAdvisedPackage({ pointcuts }: Viewpoint, before: Element, after: Element): boolean {
  const [old, current] = [before, after].map(({ file }) => file.packageName.split('.')) as [string[], string[]];
  const differing = [...old, ...current].filter((part) => old.includes(part) !== current.includes(part));
  return differing.some((part) => tellsApart(pointcuts, part, ''));
}
