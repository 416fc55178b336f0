import { hasBody, is, isVarargs, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { spell, words } from '../../java/tokens.ts';

/** Read by the compiler, a checker or people alone. Nullness annotations are missing: Lombok and injectors act on them. */
const INERT = words(`Override SuppressWarnings Deprecated SafeVarargs FunctionalInterface Serial VisibleForTesting
  SuppressFBWarnings SuppressLint CanIgnoreReturnValue CheckReturnValue GuardedBy ThreadSafe NotThreadSafe`);
const TRUSTED_PACKAGE =
  /^(java|javax\.annotation|com\.google\.(common|errorprone)|edu\.umd\.cs|net\.jcip|android|androidx|org\.jetbrains)\./;

/** These do something, but never with the name of what they annotate. */
const FIXTURES = words('Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll');
const NAME_BLIND = new Set([
  ...FIXTURES,
  ...words('Test Ignore Disabled RunWith Nullable NonNull Nonnull NotNull CheckForNull'),
]);

/** Whether adding or removing the annotation changes nothing. One from a package of the project's own might. */
export function isInert(name: string, file: SourceFile): boolean {
  if (!INERT.has(name) || file.classes.some((each) => each.name === name)) return false;
  const imported = file.imports.find(({ simple }) => simple === name);
  return !imported || TRUSTED_PACKAGE.test(imported.name);
}

/** Whether a framework may find the annotated element by its name, or treat it by its modifiers. */
export function isManaged(annotations: readonly Annotation[], file: SourceFile): boolean {
  return annotations.some(({ name }) => !NAME_BLIND.has(name) && !isInert(name, file));
}

export function isTest({ header, signature }: Element): boolean {
  return header.annotations.some(({ name }) => name === 'Test') || /^test\w*\(\)$/.test(signature);
}

/** Whether it runs before or after its class's tests. */
export function isFixture({ header }: Element): boolean {
  return header.annotations.some(({ name }) => FIXTURES.has(name));
}

/** Whether calling it takes no lock, builds no array and passes through no framework. */
export function onlyRunsItsBody(method: Element): boolean {
  if (!hasBody(method) || isVarargs(method) || method.chunk.declaration.broken) return false;
  return !is(method, 'synchronized') && !isManaged(method.header.annotations, method.file);
}

/** Whether an annotation on either class, such as `@Transactional`, could apply to a method in only one of them. */
export function isAdvisedDifferently(method: Element, from: Element | null, to: Element | null): boolean {
  if (method.kind !== 'method' || is(method, 'static') || visibilityOf(method) === 'private') return false;
  const [old, current] = [from, to].map((owner) =>
    (owner?.header.annotations ?? [])
      .filter((annotation) => isManaged([annotation], owner!.file))
      .map((annotation) => spell(owner!.tokens, annotation))
      .sort()
      .join(),
  );
  return old !== current;
}
