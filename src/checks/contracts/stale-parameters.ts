import type { ChangeModel } from '../../changes/model.ts';
import { stringsIn } from '../../java/annotations.ts';
import { parametersOf, titleOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { quoted } from '../../words.ts';
import { code } from './public-names.ts';
import type { ClassChange, ContractChange } from './types.ts';

/** How the strings of an annotation refer to the method's parameters. */
const REFERENCES: [annotation: RegExp, reference: RegExp][] = [
  [/^(Cach(eable|ePut|eEvict|ing)|(Pre|Post)(Authorize|Filter)|(Transactional)?EventListener)$/, /#(\w+)/g],
  [/^(Native)?Query$/, /(?<![:\w])[:#](\w+)/g],
];

/** An expression or a query that still refers to a parameter by a name that it has lost. */
export function staleParameters({ context }: ChangeModel, { after }: ClassChange): ContractChange[] {
  return (after?.members ?? []).flatMap((method) => {
    const old = method.kind === 'method' && context.other(method);
    if (!old) return [];
    const [had, has] = [namesOf(old), namesOf(method)];
    return method.header.annotations.flatMap((annotation) => {
      const [text, name] = referencesIn(method, annotation).find(([, name]) => had.has(name!) && !has.has(name!)) ?? [];
      if (!text) return [];
      return {
        key: `stale-parameter:${method.name}:${name}`,
        element: method,
        message: `${quoted(titleOf(method))} has no parameter ${code(name!)} any more, but its ${code(`@${annotation.name}`)} still uses ${code(text)}.`,
        nextStep: 'Change it there too: the compiler does not check it.',
      };
    });
  });
}

function namesOf(method: Element): Set<string> {
  return new Set(
    parametersOf(method).flatMap(({ name, annotations }) => {
      const given = annotations.flatMap((each) => (/^P(aram)?$/.test(each.name) ? stringsIn(method, each) : []));
      return [name, ...given.map((text) => text.slice(1, -1))];
    }),
  );
}

function referencesIn(method: Element, annotation: Annotation): RegExpMatchArray[] {
  const reference = REFERENCES.find(([name]) => name.test(annotation.name))?.[1];
  return reference ? stringsIn(method, annotation).flatMap((text) => [...text.matchAll(reference)]) : [];
}
