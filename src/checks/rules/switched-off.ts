import type { ChangeModel } from '../../changes/model.ts';
import { qualifiedName, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { quoted } from '../../words.ts';
import { isBean } from '../contracts/beans.ts';
import { code, isAnnotated, shortList } from '../contracts/public-names.ts';
import { declarationsNear } from '../contracts/texts.ts';
import { placeOf, whole } from '../places.ts';
import { productionFiles } from '../production-files.ts';
import { warningsFor } from '../slips/code.ts';
import { type CheckInput, defineRule, type WarningFinding } from '../types.ts';

/** Spring Boot turns none of these on by itself. Any of a row's switches will do. */
const FEATURES: [switches: string[], annotations: string[]][] = [
  [['EnableScheduling'], ['Scheduled']],
  [['EnableAsync'], ['Async']],
  [['EnableCaching'], ['Cacheable', 'CachePut', 'CacheEvict']],
  [['EnableRetry', 'EnableResilientMethods'], ['Retryable']],
  [['EnableJpaAuditing'], ['CreatedDate', 'LastModifiedDate', 'CreatedBy', 'LastModifiedBy']],
  [
    ['EnableMethodSecurity', 'EnableGlobalMethodSecurity', 'EnableReactiveMethodSecurity'],
    ['PreAuthorize', 'PostAuthorize', 'Secured'],
  ],
];
const MOST_PLACES = 5;

export const switchedOff = defineRule({
  id: 'switched-off',
  title: 'Spring no longer acts on an annotation',
  help: 'The last @Enable… for an annotation is gone, or a bean has left the packages that the application scans.',
  priority: 1,
  annotatesLowRisk: true,
  run: (input) =>
    warningsFor(formerClasses(input), (old) => [...lostSwitches(input.model, old), ...leftScan(input.model, old)]),
});

function formerClasses(input: CheckInput): Element[] {
  return productionFiles(input).flatMap(({ before }) => before?.classes ?? []);
}

function annotatedWith(program: Program, names: string[]): Element[] {
  return [...new Set(names.flatMap((name) => declarationsNear(program, name)))].filter((each) =>
    isAnnotated(each, ...names),
  );
}

function lostSwitches({ after, context, surroundings }: ChangeModel, old: Element): WarningFinding[] {
  return FEATURES.flatMap(([switches, annotations]): WarningFinding | [] => {
    const lost = switches.find((name) => isAnnotated(old, name));
    if (!lost || annotatedWith(after, switches).length > 0) return [];
    // Kotlin or XML may turn it on now.
    if ([...switches, 'annotation-driven'].some((word) => surroundings.resources(word).length > 0)) return [];
    const idle = annotatedWith(after, annotations);
    if (idle.length === 0) return [];
    const names = annotations.filter((name) => idle.some((each) => isAnnotated(each, name)));
    const current = context.other(old);
    return {
      type: 'warning',
      key: lost,
      message: `No class has ${code(`@${lost}`)} any more, which ${shortList(names.map((name) => code(`@${name}`)))} on ${shortList([...new Set(idle.map((each) => quoted(titleOf(each))))])} ${names.length > 1 ? 'need' : 'needs'}.`,
      nextStep: 'Put it back, unless a library turns it on. Spring ignores them in silence.',
      places: [current ? placeOf(current) : whole(old.file), ...idle.slice(0, MOST_PLACES).map(placeOf)],
    };
  });
}

function leftScan({ before, after, context, surroundings }: ChangeModel, old: Element): WarningFinding[] {
  const bean = context.other(old);
  if (!bean || !isBean(bean) || !isBean(old) || bean.file.packageName === old.file.packageName) return [];
  const scanner = (program: Program, { file }: Element): Element | undefined =>
    annotatedWith(program, ['SpringBootApplication']).find((each) =>
      `${file.packageName}.`.startsWith(`${each.file.packageName}.`),
    );
  const application = scanner(before, old);
  if (!application || scanner(after, bean)) return [];
  const isFoundOtherwise =
    ['ComponentScan', 'scanBasePackages', 'scanBasePackageClasses'].some(
      (word) => declarationsNear(after, word).length > 0,
    ) ||
    declarationsNear(after, bean.name).some(
      (each) => each !== bean && isAnnotated(each, 'Import', 'Bean') && each.tokens.includes(bean.name),
    ) ||
    surroundings.resources(qualifiedName(bean)).length > 0;
  if (isFoundOtherwise) return [];
  return [
    {
      type: 'warning',
      key: `${titleOf(bean)}:scan`,
      message: `${code(bean.name)} is no longer a bean: ${code(application.name)} does not scan the package ${code(bean.file.packageName)}.`,
      nextStep: 'Move it back, or add the package to `scanBasePackages`.',
      places: [placeOf(bean)],
    },
  ];
}
