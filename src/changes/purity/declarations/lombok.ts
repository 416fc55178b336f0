import { conventionOf } from '../../../conventions/annotations.ts';
import { generatedMembers, originOf } from '../../../java/binder/generated.ts';
import { declaredType, is, parameterNames, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { type Annotation, typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { spell, words } from '../../../java/tokens.ts';
import { treeOf } from '../../../java/tree.ts';
import type { Surroundings } from '../../../references/surroundings.ts';
import type { Matching } from '../../matching/types.ts';
import { accessedBy, fieldNamed } from '../../refactorings/encapsulate-attribute.ts';

/** These generate members that do one plain thing. `@Data` also gives a class its `equals`, which is an edit. */
const GENERATORS = words('Getter Setter NoArgsConstructor RequiredArgsConstructor AllArgsConstructor');
/** Lombok copies these from a field to what it generates, or checks for null because of them. */
const COPIED = /^(Json|Jackson|Accessors$|(Not|Non)[Nn]ull$|Nullable$)/;
const CHANGES_ACCESSORS =
  /accessors|extraPrivate|fieldDefaults|noIsPrefix|copyableAnnotations|ConstructorProperties|addNullAnnotations/i;

/** Members that one version writes out and the other has Lombok generate, and the annotations that ask for them. */
export type Boilerplate = ReadonlySet<Element | Annotation>;

/** May throw `Pending`. */
export function findBoilerplate({ pairs, partners }: Matching, surroundings: Surroundings): Boilerplate {
  const found = new Set<Element | Annotation>();
  for (const { before, after } of pairs) {
    const versions = [before, after];
    if (
      after.kind !== 'class' ||
      !versions.some(({ file }) => file.imports.some(({ name }) => name.startsWith('lombok')))
    )
      continue;
    const holders = versions.flatMap((each) => [each, ...each.members.filter(({ variable }) => variable)]);
    const written = versions.flatMap(({ members }) =>
      members.filter((each) => each.kind === 'method' && !partners.has(each)),
    );
    if (written.length === 0 || holders.some(({ header }) => header.annotations.some(({ name }) => COPIED.test(name))))
      continue;
    const plain = new Map(
      written.flatMap((each) => (describeWritten(each) ? [[each, describeWritten(each)!] as const] : [])),
    );
    const [old, current] = versions.map((declared) =>
      [
        ...generatedMembers(declared).flatMap(describeGenerated),
        ...declared.members.flatMap((each) => plain.get(each) ?? []),
      ]
        .sort()
        .join('\n'),
    );
    const generators = holders.flatMap((holder) =>
      holder.header.annotations.filter((each) => isGenerator(holder, each)),
    );
    // An option such as `AccessLevel.PACKAGE` alters what is generated.
    if (plain.size === 0 || old !== current || generators.some(({ start, end }) => end - start > 2)) continue;
    if (versions.some((each) => isGeneratedOtherwise(each, [...plain.keys()], versions))) continue;
    const configured = surroundings
      .resources('lombok')
      .some(({ path, text }) => path.endsWith('.config') && CHANGES_ACCESSORS.test(text));
    if (!configured) for (const each of [...plain.keys(), ...generators]) found.add(each);
  }
  return found;
}

/** Whether something in or around the class makes Lombok write other members than usual, or none. */
function isGeneratedOtherwise(declared: Element, written: readonly Element[], versions: readonly Element[]): boolean {
  for (let outer = declared.owner; outer; outer = outer.owner)
    if (outer.header.annotations.some(({ name }) => name === 'Accessors')) return true;
  // Lombok skips a field that starts with `$`, and an accessor whose name is taken in any letter case or prefix.
  const stem = ({ name }: Element): string => name.toLowerCase().replace(/^is/, 'get');
  const isTaken = (accessor: Element): boolean =>
    declared.members.some(
      (each) => each.kind === 'method' && each.name !== accessor.name && stem(each) === stem(accessor),
    );
  if (declared.members.some(({ name }) => name.startsWith('$')) || written.some(isTaken)) return true;
  const [old, current] = versions.map(({ header }) =>
    header.annotations.flatMap(({ name }) => (name.endsWith('Constructor') ? name : [])).join(),
  );
  if (old === current && written.every(({ header }) => header.form !== 'constructor')) return false;
  // Builders and options bring constructors of another access, and move the fields' initialisers.
  return declared.header.annotations.some(
    (each) =>
      /^(\w*Builder|FieldDefaults|UtilityClass)$/.test(each.name) ||
      (/^(Data|Value)$/.test(each.name) && declared.tokens[each.end - 1] === ')'),
  );
}

function isGenerator(holder: Element, annotation: Annotation): boolean {
  return GENERATORS.has(annotation.name) && conventionOf(holder, annotation).packages.includes('lombok');
}

function describe(method: Element, field: string): string {
  const types = parametersOf(method).map((each) => typeTokens(method.tokens, each).join(''));
  return [is(method, 'static'), declaredType(method).join(''), method.name, types, field].join(' ');
}

function describeGenerated(member: Element): string[] {
  const { role, field } = originOf(member)!;
  if (role === 'constructor') return [describe(member, parameterNames(member))];
  return role === 'getter' || role === 'setter' ? [describe(member, field?.name ?? '')] : [];
}

/** Null unless it is exactly what Lombok would write. */
function describeWritten(method: Element): string | null {
  const { header, tokens, owner } = method;
  const parameters = parametersOf(method);
  const isBare =
    header.modifiers.every((each) => each === 'public' || each === 'static') &&
    header.thrown.length + header.typeParameters.length === 0 &&
    header.annotations.every(({ name }) => name === 'Override') &&
    parameters.every(({ annotations, type }) => annotations.length === 0 && !spell(tokens, type).endsWith('...'));
  const isOpen = visibilityOf(method) === 'public' || (header.form === 'constructor' && owner!.header.form === 'enum');
  if (!isBare || !isOpen) return null;
  if (header.form === 'constructor')
    return assignsEachParameter(method) ? describe(method, parameterNames(method)) : null;
  const field = parameters.length < 2 ? accessedBy(method) : undefined;
  // `size = size` assigns the parameter to itself.
  return field && (parameters[0]?.name !== field || tokens.includes('this')) ? describe(method, field) : null;
}

function assignsEachParameter(method: Element): boolean {
  const tree = treeOf(method);
  const statements = tree.kind === 'method' ? (tree.body?.statements ?? []) : null;
  const assigned = statements?.map((statement) => {
    const write = statement.kind === 'expressionStatement' ? statement.expression : null;
    if (write?.kind !== 'assignment' || write.operator !== '=' || write.target.kind !== 'access') return '';
    return write.value.kind === 'name' && write.value.name === fieldNamed(write.target) ? write.value.name : '';
  });
  return (
    assigned?.sort().join() ===
      parametersOf(method)
        .map(({ name }) => name)
        .sort()
        .join() && !assigned.includes('')
  );
}
