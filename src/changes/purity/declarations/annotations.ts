import { isManaged } from '../../../conventions/annotations.ts';
import { hasBody, is, isVarargs } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { words } from '../../../java/tokens.ts';

const FIXTURES = words('Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll');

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
  return !is(method, 'synchronized') && !isManaged(method);
}
