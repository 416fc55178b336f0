import { cached } from '../../collections.ts';
import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import { NONE, type Node } from '../graph/nodes.ts';
import type { TestClasses } from './test-classes.ts';

const CONTROLLERS = words('Controller RestController');
const WEB_SUPPORT = words(`ControllerAdvice RestControllerAdvice JsonComponent WebMvcConfigurer WebFluxConfigurer Filter
  OncePerRequestFilter WebFilter HandlerInterceptor HandlerMethodArgumentResolver Converter Formatter`);
const PERSISTENCE = words(`Entity MappedSuperclass Embeddable Converter Document Table Repository JpaRepository
  CrudRepository ListCrudRepository PagingAndSortingRepository MongoRepository`);
const BEANS = words(`Component Service Repository Configuration ConfigurationProperties SpringBootApplication Aspect
  AutoConfiguration`);
const WEB_SLICE = /^Web(Mvc|Flux)Test$/;
const DATA_SLICE = /^Data\w+Test$/;
const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;
const CLIENT = /MockMvc|^mvc$|^perform$|Client|Rest|Http|URL|URI|WebDriver|WebEnvironment|ServerPort|^Web\w+Test$/;
const VERBS = ['get', 'post', 'put', 'patch', 'delete'];

/** What Spring runs for a test that never names it: the beans of its context, and the handlers of its requests. */
export class Spring {
  readonly #graph: Graph;
  readonly #tests: TestClasses;
  #contexts: { test: Node; slice: string; root: string }[] | undefined;
  #testNodes: Node[] | undefined;
  #hasClient: boolean | undefined;

  constructor(graph: Graph, tests: TestClasses) {
    this.#graph = graph;
    this.#tests = tests;
  }

  /** The test classes whose application context holds the class. */
  contextsWith(type: Node): Node[] {
    this.#contexts ??= this.#findContexts();
    if (this.#contexts.length === 0 || this.#tests.isPartOfTest(type)) return [];
    const marks = [...this.#tests.annotationsOf(type), ...this.#graph.classes.foreignSupertypesOf(type)];
    const isAmong = (kind: ReadonlySet<string>): boolean => marks.some((name) => kind.has(name));
    const [controller, web, data] = [isAmong(CONTROLLERS), isAmong(WEB_SUPPORT), isAmong(PERSISTENCE)];
    const managed = controller || isAmong(BEANS) || (web && type.summary.annotations.length > 0);
    const holds = (test: Node, slice: string): boolean => {
      if (DATA_SLICE.test(slice)) return data;
      if (!WEB_SLICE.test(slice)) return managed || data;
      // A slice that names its controllers reaches them by that name.
      return controller ? !this.#namesController(test) : managed && web;
    };
    return this.#contexts
      .filter(({ test, slice, root }) => `${type.file.packageName}.`.startsWith(root) && holds(test, slice))
      .map(({ test }) => test);
  }

  /** The test code that requests a path which the method handles. */
  requestsTo(method: Node): Node[] {
    return mappingOf(method) ? this.#requestsTo(method) : NONE;
  }

  readonly #requestsTo = cached((handler: Node): Node[] => {
    const verb = mappingOf(handler)!.replace('Mapping', '').toLowerCase();
    const routes = fullRoutesOf(handler);
    return this.#testCode().filter(({ summary }) => {
      if (!summary.paths.some((path) => routes.some((route) => matches(route, path)))) return false;
      const { names } = summary;
      return verb === 'request' || names.includes(verb) || !VERBS.some((each) => names.includes(each));
    });
  });

  /**
   * Whether it handles requests and no test sends one. A path can be put together in many ways, so that is believed only
   * if the tests have no client at all, or spell out the controller's other routes and nothing like this one.
   */
  isNeverRequested(handler: Node): boolean {
    if (!mappingOf(handler) || this.requestsTo(handler).length > 0) return false;
    this.#hasClient ??= this.#testCode().some(({ summary }) => summary.names.some((name) => CLIENT.test(name)));
    if (!this.#hasClient) return true;
    const ends = routesOf(handler).map((route) => segmentsOf(route).findLast((segment) => !isVariable(segment)));
    const isHinted = (path: string): boolean => segmentsOf(path.split('?', 1)[0]!).some((each) => ends.includes(each));
    if (ends.includes(undefined) || this.#testCode().some(({ summary }) => summary.paths.some(isHinted))) return false;
    return handler.owner!.members.some((sibling) => this.requestsTo(sibling).length > 0);
  }

  #testCode(): Node[] {
    this.#testNodes ??= this.#graph.nodes.filter((node) => this.#tests.isTestCode(node));
    return this.#testNodes;
  }

  #findContexts(): { test: Node; slice: string; root: string }[] {
    const classes = this.#graph.classes.all;
    const roots = classes
      .filter(({ summary }) => summary.annotations.includes('SpringBootApplication') && summary.labels.length === 0)
      .map(({ file }) => `${file.packageName}.`);
    return classes.flatMap((test) => {
      if (test.summary.annotations.length === 0 || !this.#tests.isPartOfTest(test)) return [];
      const slice = [...this.#tests.annotationsOf(test)].find(
        (name) => name === 'SpringBootTest' || WEB_SLICE.test(name) || DATA_SLICE.test(name),
      );
      // Spring scans from the application in the test's package or above it.
      const root = roots.find((each) => `${test.file.packageName}.`.startsWith(each)) ?? '';
      return slice ? [{ test, slice, root }] : [];
    });
  }

  #namesController({ summary, file }: Node): boolean {
    return summary.names
      .flatMap((name) => this.#graph.classes.named(name, file))
      .some((type) => type.summary.annotations.some((name) => CONTROLLERS.has(name)));
  }
}

function mappingOf({ kind, owner, summary }: Node): string | undefined {
  return kind === 'method' && owner ? summary.annotations.find((name) => MAPPING.test(name)) : undefined;
}

function fullRoutesOf(handler: Node): string[][] {
  return routesOf(handler.owner!).flatMap((prefix) =>
    routesOf(handler).map((route) => segmentsOf(`${prefix}/${route}`)),
  );
}

function isVariable(segment = ''): boolean {
  return /[{*]/.test(segment);
}

/** Any string of its annotations may be the route, except prose, a media type or a condition. */
function routesOf({ summary }: Node): string[] {
  const mapped = summary.annotations.some((name) => MAPPING.test(name));
  const labels = mapped ? summary.labels.filter((text) => !/[ =]|^(application|text|multipart)\//.test(text)) : [];
  const rooted = labels.filter((text) => text.startsWith('/'));
  return rooted.length > 0 ? rooted : labels.length > 0 ? labels : [''];
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

function matches(route: string[], request: string): boolean {
  const path = request.replace(/^https?:\/\/[^/]*/, '').split('?', 1)[0]!;
  if (!path.startsWith('/')) return false;
  const given = segmentsOf(path);
  // In `"/owners/" + id`, the rest is not known.
  const continues = given.length > 0 && path.endsWith('/') && isVariable(route[given.length]);
  const fits = continues || given.length === route.length || route.at(-1) === '**';
  return fits && given.every((part, at) => part === route[at] || isVariable(route[at] ?? route.at(-1)));
}
