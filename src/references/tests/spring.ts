import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import type { Node } from '../graph/nodes.ts';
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
const VERBS = ['get', 'post', 'put', 'patch', 'delete'];

/** What Spring runs for a test that never names it: the beans of its context, and the handlers of its requests. */
export class Spring {
  readonly #graph: Graph;
  readonly #tests: TestClasses;
  #contexts: { test: Node; slice: string; root: string }[] | undefined;
  #requests: Node[] | undefined;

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
  requestsTo(handler: Node): Node[] {
    const mapping = handler.summary.annotations.find((name) => MAPPING.test(name));
    if (!mapping || handler.kind !== 'method' || !handler.owner) return [];
    this.#requests ??= [...this.#graph.files.values()].flatMap(({ nodes }) =>
      nodes.filter((node) => node.summary.paths.length > 0 && this.#tests.isTestCode(node)),
    );
    const verb = mapping.replace('Mapping', '').toLowerCase();
    const routes = routesOf(handler.owner).flatMap((prefix) =>
      routesOf(handler).map((route) => segmentsOf(`${prefix}/${route}`)),
    );
    return this.#requests.filter(({ summary: { names, paths } }) => {
      const sendsVerb = verb === 'request' || names.includes(verb) || !VERBS.some((each) => names.includes(each));
      return sendsVerb && paths.some((path) => routes.some((route) => matches(route, path)));
    });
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
  const isVariable = (segment = ''): boolean => /[{*]/.test(segment);
  // In `"/owners/" + id`, the rest is not known.
  const continues = given.length > 0 && path.endsWith('/') && isVariable(route[given.length]);
  const fits = continues || given.length === route.length || route.at(-1) === '**';
  return fits && given.every((part, at) => part === route[at] || isVariable(route[at] ?? route.at(-1)));
}
