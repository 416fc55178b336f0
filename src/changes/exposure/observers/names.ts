import { SUBTYPE_FINDERS } from '../../../conventions/libraries.ts';
import { ANNOTATION_KNOWN_BY_NAME, COMPANION_SUFFIXES, isFoundByName } from '../../../conventions/names.ts';
import { LOOKUPS } from '../../../conventions/resources.ts';
import { is, membersNamed, visibilityOf } from '../../../java/elements.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { mentionsOfClass, mentionsOfEnding, mentionsOfMember } from '../../../references/mentions/mentions.ts';
import { mayBeComposed } from '../../../references/mentions/patterns.ts';
import { mayBeConstant } from '../../purity/evaluation/folding.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';

/** Whatever finds a declaration because its name follows a convention. */
export function conventionsNotice(view: Viewpoint, change: Altered): boolean {
  return change.versions.some((element) => {
    if (element.kind === 'class') return has(change, 'name', 'place', 'access') && isConventionalClass(view, element);
    if (!has(change, 'name', 'place', 'access', 'static', 'parameters', 'presence')) return false;
    if (element.tokens.includes('getEnclosingMethod') || (element.owner && isLomboksBuilder(element.owner)))
      return true;
    if (isFoundByName(element) || element.header.form === 'constant') return true;
    return element.kind === 'method' && element.owner !== null && isManagementInterface(element.owner);
  });
}

function isManagementInterface({ name, header }: Element): boolean {
  return header.form === 'interface' && /MX?Bean$/.test(name);
}

function isConventionalClass(view: Viewpoint, declared: Element): boolean {
  const { name, file } = declared;
  // Scripts and run configurations outside the repository start a program by its class.
  if (membersNamed(declared, 'main').some((main) => main.kind === 'method' && visibilityOf(main) !== 'private'))
    return true;
  if (declared.header.form === 'annotation' && ANNOTATION_KNOWN_BY_NAME.test(name)) return true;
  if (isLomboksBuilder(declared) || isFoundAsSubtype(view, declared) || mayBeLoaded(view, declared)) return true;
  const program = view.context.programOf(declared);
  const exists = (other: string): boolean => program.sources.findClass(file.packageName, other, file) !== null;
  const isCompanion = (suffix: string): boolean => name.endsWith(suffix) && exists(name.slice(0, -suffix.length));
  if (COMPANION_SUFFIXES.some((suffix) => exists(name + suffix) || isCompanion(suffix))) return true;
  const interfaces = view.familyOf(declared).ancestors.filter(({ header }) => header.form === 'interface');
  if (interfaces.some(isManagementInterface)) return true;
  // Spring Data completes a repository with the class that is named after it, or after one of its interfaces.
  if (!name.endsWith('Impl') && !(declared.header.form === 'interface' && exists(`${name}Impl`))) return false;
  return [...interfaces, ...interfacesNamed(program, name.replace(/Impl$/, ''))].some((each) =>
    view.extendsFramework(each),
  );
}

function interfacesNamed({ sources }: Program, name: string): Element[] {
  const classes = (sources.mentioning(name) ?? []).flatMap((file) => file.classes);
  return classes.filter((each) => each.name === name && each.header.form === 'interface');
}

/** Lombok completes the nested class that has its builder's name, and uses the members that it finds there. */
function isLomboksBuilder({ name, owner, file }: Element): boolean {
  return name.endsWith('Builder') && owner !== null && file.source.includes('lombok');
}

/** Code that loads a class by a name from anywhere, and expects this one's supertype or package. */
function mayBeLoaded(view: Viewpoint, declared: Element): boolean {
  if (is(declared, 'abstract') || declared.header.form !== 'class') return false;
  const supertypes = view.familyOf(declared).ancestors.slice(1);
  const expects = ({ tokens, file }: Element): boolean =>
    LOOKUPS.class.some((call) => tokens.includes(call) && !tokens[tokens.indexOf(call) + 2]?.startsWith('"')) &&
    (supertypes.some(({ name }) => tokens.includes(name)) ||
      (file.packageName === declared.file.packageName && tokens.some((token) => token.startsWith('getPackage'))));
  return LOOKUPS.class.some(
    (call) => view.tree.sources.mentioning(call)?.some(({ elements }) => elements.some(expects)) ?? true,
  );
}

function isFoundAsSubtype(view: Viewpoint, declared: Element): boolean {
  const supertypes = view.familyOf(declared).ancestors.slice(1);
  if (supertypes.length === 0) return false;
  const finders = SUBTYPE_FINDERS.flatMap((word) => view.tree.sources.mentioning(word) ?? []);
  return finders.some(({ source }) => supertypes.some(({ name }) => source.includes(`${name}.class`)));
}

/** Strings, resources, file names and other languages that hold the old name or the new one. */
export function mentionsNotice(view: Viewpoint, change: Altered): boolean {
  const { versions, after } = change;
  const renamed = has(change, 'name');
  // An unchanged name is looked for once, in the version in which it reaches furthest.
  const widest = versions.find((each) => visibilityOf(each) !== 'private') ?? versions[0]!;
  return (renamed ? versions : [widest]).some((element) => {
    if (element.kind === 'class') {
      if (renamed && mayBeComposed(view.tree, element)) return true;
      const ending = /[A-Z][a-z\d]*$/.exec(element.name)?.[0] ?? element.name;
      const isKept = after && versions.every(({ name }) => name.endsWith(ending));
      if (renamed && !isKept && !mentionsOfEnding(view.tree, ending).next().done) return true;
      const matters = has(change, 'name', 'place', 'access', 'static', 'abstract');
      return matters && !mentionsOfClass(view.tree, element, !renamed).next().done;
    }
    if (element.header.form === 'constructor' || !mattersToMentions(element, change)) return false;
    // Nothing can have been waiting for a private member.
    if (element === after && visibilityOf(element) === 'private' && has(change, 'presence')) return false;
    const holders = versions.flatMap(({ owner }) => (owner ? view.familyOf(owner).heirs : []));
    if (!mentionsOfMember(view.tree, element, holders).next().done) return true;
    return mayBeComposed(view.tree, element);
  });
}

function mattersToMentions(member: Element, change: Altered): boolean {
  if (has(change, 'name', 'place', 'access', 'static', 'parameters', 'presence')) return true;
  if (!has(change, 'final') || !member.variable) return false;
  // Reflection sets a final instance field, but neither a static one nor any through a handle.
  if (is(member, 'static') || member.file.source.includes('findVarHandle')) return true;
  return visibilityOf(member) !== 'private' || mayBeConstant(member, member.variable);
}
