import { type Facet, UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf } from '../../conventions/annotations.ts';
import { propertyOf } from '../../conventions/names.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { withSubclasses } from '../../references/hierarchy.ts';

/** A class with all that shares its members or hands annotations down to it. */
export interface Family {
  /** The class itself first. */
  ancestors: Element[];
  /** The class and its subclasses. */
  heirs: Element[];
  /** The supertypes of any of those from outside the repository. */
  foreign: string[];
  /** What annotations on any of them, or on their members, read from the members. */
  facets: ReadonlySet<Facet>;
}

export function familyOf(program: Program, declared: Element): Family {
  const found = withSubclasses(program, declared);
  const heirs = found ?? [declared];
  const hierarchies = heirs.map((each) => program.hierarchy(each));
  const all = [...new Set(hierarchies.flatMap(({ known }) => known))];
  return {
    ancestors: program.hierarchy(declared).known,
    heirs,
    foreign: [...new Set(hierarchies.flatMap(({ foreign }) => foreign))],
    facets: found ? new Set(all.flatMap(facetsOf)) : UNKNOWN.reads,
  };
}

const OF_DATA: Facet[] = ['fields', 'properties', 'constructors'];

/** One mapped member shows that the whole class is mapped, and one advised method that its objects are proxied. */
function facetsOf(declared: Element): Facet[] {
  const facets = declared.header.annotations.flatMap((each) => [...conventionOf(declared, each).reads]);
  for (const member of declared.members) {
    for (const annotation of member.kind === 'class' ? [] : member.header.annotations) {
      const convention = conventionOf(member, annotation);
      const holdsData = member.kind === 'field' || propertyOf(member) !== null;
      if (convention.reads.has('fields') && (holdsData || convention !== UNKNOWN))
        facets.push(...(convention.maps ? OF_DATA : (['properties'] as const)));
      if (convention.reads.has('proxy') && (member.kind === 'method' || convention !== UNKNOWN)) facets.push('proxy');
    }
  }
  return facets;
}
