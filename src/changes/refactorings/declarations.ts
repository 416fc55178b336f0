import { groupBy, memoised } from '../../collections.ts';
import { headOf } from '../../java/body.ts';
import { type Annotation, type Header, typeTokens } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import type { Matching, Site } from '../matching/types.ts';
import { ofElement, type Subject } from './detections.ts';
import { closeExtractions, versionsIn } from './edits.ts';

/** One version of anything that has a name, modifiers and annotations. */
export interface Declared extends Subject {
  noun: 'Class' | 'Method' | 'Attribute' | 'Parameter' | 'Variable';
  modifiers: string[];
  annotations: Annotation[];
  /** Empty where none is written. */
  type: string[];
  /** Null for a variable or a parameter. */
  header: Header | null;
}

/** Both versions of everything whose declaration changed, the members of anonymous classes included. */
export const declarationsIn = memoised((matching: Matching): [Declared, Declared][] => {
  const all: [Declared, Declared][] = [];

  function addHeaders(before: Site, after: Site): void {
    const [a, b] = [ofHeader(before), ofHeader(after)];
    if (a && b && a.noun === b.noun) all.push([a, b]);
  }

  for (const { before, after, identical } of matching.pairs) {
    if (!identical && headOf(before).text !== headOf(after).text)
      addHeaders(ofElement(before).site, ofElement(after).site);
  }
  for (const { before, after, edits, variables, pair, extraction } of versionsIn(matching)) {
    if (extraction && !closeExtractions(matching).has(extraction)) continue;
    for (const edit of edits)
      if (edit.before.statement.parent && edit.after.statement.parent) addHeaders(edit.before, edit.after);
    for (const [old, current] of variables) {
      if (old.statement.text === current.statement.text && old.name === current.name) continue;
      if ((old.role === 'lambda') !== (current.role === 'lambda')) continue;
      // A helper's parameter only receives the host's variable, which stays what it was.
      if (!pair && [old, current].some(({ statement }) => !statement.parent)) continue;
      all.push([ofVariable(before, old), ofVariable(after, current)]);
    }
  }
  return withoutRepeats(all);
});

/** Where equal declarations of several classes merged into one, what that one changes is changed once. */
function withoutRepeats(all: [Declared, Declared][]): [Declared, Declared][] {
  return [...groupBy(all, ({ 1: after }) => after.site.element).values()].flatMap((list) => {
    if (list.length === 1) return list;
    const byChange = groupBy(list, ({ 0: before, 1: after }) =>
      [
        after.site.statement.index,
        after.name,
        before.name,
        before.type,
        before.modifiers,
        before.annotations.map(({ name }) => name),
      ].join(' '),
    );
    return [...byChange.values()].flatMap((same) =>
      same.filter(({ 0: before }) => before.site.element === same[0]![0].site.element),
    );
  });
}

function ofHeader(site: Site): Declared | null {
  const { element, statement } = site;
  const { header } = statement;
  if (!header || (statement.parent && header.form === 'field')) return null;
  const { form, modifiers, annotations } = header;
  const variable = statement.parent ? null : element.variable;
  const written = header.type ? element.tokens.slice(header.type.start, header.type.end) : [];
  const isMethod = form === 'method' || form === 'constructor' || form === 'initialiser';
  return {
    noun: isMethod ? 'Method' : form === 'field' || form === 'constant' ? 'Attribute' : 'Class',
    site,
    name: variable?.name ?? header.name,
    modifiers,
    annotations,
    type: variable ? typeTokens(element.tokens, variable) : written,
    header,
  };
}

function ofVariable(element: Element, local: Local): Declared {
  const { role, modifiers, annotations, statement, name } = local;
  const noun = role === 'parameter' ? 'Parameter' : role === 'field' ? 'Attribute' : 'Variable';
  return {
    site: { element, statement },
    name,
    noun,
    modifiers,
    annotations,
    type: typeTokens(element.tokens, local),
    header: null,
  };
}
