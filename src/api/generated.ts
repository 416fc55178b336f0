import { generatedBuilder, isGenerated, originOf } from '../java/binder/generated.ts';
import { type Visibility, visibilityOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import type { Member } from './types.ts';

const ACCESSORS = new Map(Object.entries({ getter: 'Getter', setter: 'Setter', with: 'With' }));

/** The arguments of one of Lombok's annotations on an element, without spaces. Undefined if it has none of them. */
export function lombok(element: Element | null, ...names: string[]): string | undefined {
  const found = element?.header.annotations.find(({ name }) => names.includes(name));
  if (!found || !element?.file.source.includes('lombok')) return undefined;
  return element.tokens
    .slice(found.start, found.end)
    .join('')
    .replace(/^[^(]*/, '');
}

/** Those that are written, and the builder that Lombok adds. */
export function nestedClasses(type: Element): Element[] {
  return [...type.members.filter(({ kind }) => kind === 'class'), generatedBuilder(type) ?? []].flat();
}

/** The binder declares every generated member public, since it only resolves names. */
export function accessOfGenerated(member: Element): Visibility {
  const { role, owner, field, component } = originOf(member)!;
  if (role === 'component') return 'private';
  if (owner.header.form === 'record' && role === 'constructor') return visibilityOf(owner);
  const accessor = component ? undefined : ACCESSORS.get(role);
  if (accessor) return levelIn(lombok(field, accessor) ?? lombok(owner, accessor));
  if (role !== 'constructor') return 'public';
  const asked =
    member.header.variables.length === 0
      ? lombok(owner, 'NoArgsConstructor')
      : (lombok(owner, 'AllArgsConstructor') ?? lombok(owner, 'RequiredArgsConstructor'));
  const text = asked ?? lombok(owner, 'RequiredArgsConstructor', 'AllArgsConstructor');
  if (/static(Name|Constructor)=/.test(text ?? lombok(owner, 'Value', 'Data') ?? '')) return 'private';
  return text === undefined && lombok(owner, 'Builder') !== undefined ? 'package' : levelIn(text);
}

function levelIn(text: string | undefined): Visibility {
  if (/\bPROTECTED\b/.test(text ?? '')) return 'protected';
  return /\b(PRIVATE|PACKAGE|MODULE|NONE)\b/.test(text ?? '') ? 'package' : 'public';
}

/** The constructor of a class that has no other. */
export function defaultConstructor(owner: Element): Member {
  const isHidden = isGenerated(owner) || lombok(owner, 'UtilityClass', 'SuperBuilder') !== undefined;
  return {
    ...{ kind: 'constructor', name: owner.name, parameters: [], type: null, thrown: [], owner, element: null },
    ...{ isVarargs: false, isStatic: false, isFinal: false, isAbstract: false },
    visibility: isHidden ? 'package' : visibilityOf(owner),
  };
}
