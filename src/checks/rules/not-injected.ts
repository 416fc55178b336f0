import type { ChangeModel } from '../../changes/model.ts';
import { generatedMembers, originOf } from '../../java/binder/generated.ts';
import { is, parametersOf, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { assigns } from '../../java/tokens.ts';
import { usersOf } from '../../references/users.ts';
import { quoted } from '../../words.ts';
import { isBean } from '../contracts/beans.ts';
import { placeOf } from '../places.ts';
import { productionFiles } from '../production-files.ts';
import { warningsFor } from '../slips/code.ts';
import { type CheckInput, defineRule, type WarningFinding } from '../types.ts';

type Fault = Pick<WarningFinding, 'message' | 'nextStep'>;

const INJECTING = /^(Autowired|Value|Inject|Resource)$/;

export const notInjected = defineRule({
  id: 'not-injected',
  title: 'Spring does not set a field',
  help: "Spring injects no static field, and Lombok's @RequiredArgsConstructor takes only final ones. Such a field stays null.",
  priority: 1,
  annotatesLowRisk: true,
  run: (input) => warningsFor(fieldsOfBeans(input), (field) => newFault(input.model, field)),
});

function fieldsOfBeans(input: CheckInput): Element[] {
  return productionFiles(input)
    .flatMap(({ after }) => after ?? [])
    .filter(({ imports }) => imports.some(({ name }) => name.startsWith('org.springframework.')))
    .flatMap(({ elements }) => elements.filter(({ variable, owner }) => variable && isBean(owner)));
}

function newFault(model: ChangeModel, field: Element): WarningFinding[] {
  const faultOf = (each: Element): Fault | null =>
    is(each, 'static') ? ignoredAnnotation(each) : neverSet(model, each);
  const fault = faultOf(field);
  const old = model.context.other(field);
  if (!fault || (old && isBean(old.owner) && faultOf(old))) return [];
  return [{ type: 'warning', key: titleOf(field), ...fault, places: [placeOf(field)] }];
}

function ignoredAnnotation(field: Element): Fault | null {
  const injecting = field.header.annotations.find(({ name }) => INJECTING.test(name));
  if (!injecting) return null;
  return {
    message: `${quoted(`@${injecting.name}`)} has no effect on ${quoted(titleOf(field))}, since Spring injects no static field.`,
    nextStep: 'Remove `static`, or the annotation.',
  };
}

function neverSet(model: ChangeModel, field: Element): Fault | null {
  // Any other annotation may be one that injects.
  const isAnnotated = field.header.annotations.some(({ name }) => name !== 'Qualifier');
  if (isAnnotated || field.variable!.initialiser || is(field, 'final') || visibilityOf(field) !== 'private')
    return null;
  const uses = usersOf(model.context.programOf(field), field) ?? [];
  if (uses.some(({ user, token }) => assigns(user.tokens, token + 1))) return null;
  if (!uses.some(({ user, token }) => user.tokens[token + 1] === '.') || isSetByLombok(model, field)) return null;
  return {
    message: `Nothing sets ${quoted(titleOf(field))}, so it is null where it is used.`,
    nextStep: 'Have a constructor take it. `@RequiredArgsConstructor` takes only `final` fields.',
  };
}

function isSetByLombok({ surroundings }: ChangeModel, field: Element): boolean {
  const isTaken = generatedMembers(field.owner!).some((member) =>
    member.header.form === 'constructor'
      ? parametersOf(member).some(({ name }) => name === field.name)
      : originOf(member)?.role === 'setter' && originOf(member)?.field === field,
  );
  // These two settings make a field final without the word.
  return isTaken || field.file.source.includes('makeFinal') || surroundings.resources('defaultFinal').length > 0;
}
