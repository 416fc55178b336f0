import { words } from '../java/tokens.ts';

/** What a framework can read. The first five belong to the annotated declaration, and the rest to its class's members. */
export type Facet =
  | 'name'
  /** A class's package, or a member's class. */
  | 'place'
  | 'modifiers'
  /** The names of a method's parameters. */
  | 'parameters'
  /** Its place among its siblings. */
  | 'order'
  /** The names, types, modifiers and order of the instance fields. */
  | 'fields'
  /** Getters and setters. */
  | 'properties'
  /** The names of the constructors' parameters. */
  | 'constructors'
  /** Constructors are generated from the fields. */
  | 'fieldOrder'
  /** Every other member. */
  | 'members'
  /** A container makes the instances, so an aspect can wrap them. */
  | 'bean'
  /** Callers reach the instances through a proxy. */
  | 'proxy';

export interface Convention {
  /** The packages that supply the annotations, with those below them. */
  packages: readonly string[];
  names: ReadonlySet<string>;
  reads: ReadonlySet<Facet>;
  /** Adding or removing it changes nothing. */
  inert?: true;
  /** It is inert unless a framework or Kotlin reads the declaration, which is judged apart. */
  nullness?: true;
  /** On a parameter, it says where the value comes from: `always`, or only when it is given a name. */
  binds?: 'always' | 'when named';
  /** The framework reads or fills, by reflection, the objects that pass through the declaration. */
  maps?: true;
  /** It marks a handler of requests, after which a generated API description names the operation. */
  route?: true;
  /** It registers something, in the order in which such annotations are written. */
  ordered?: true;
}

function row(packages: string, names: string, reads: Facet[], more: Partial<Convention> = {}): Convention {
  const expanded = [...words(packages)].flatMap((name) =>
    name.startsWith('EE.') ? [`javax${name.slice(2)}`, `jakarta${name.slice(2)}`] : name,
  );
  return { packages: expanded, names: words(names), reads: new Set(reads), ...more };
}

const OWN: Facet[] = ['name', 'place', 'modifiers'];
const COMPONENT: Facet[] = [...OWN, 'constructors', 'bean'];
const DATA: Facet[] = [...OWN, 'parameters', 'fields', 'properties', 'constructors'];
const ADVICE: Facet[] = ['place', 'modifiers', 'proxy'];
const CALLBACK: Facet[] = ['place', 'modifiers'];
const CHECKERS = `javax.annotation com.google.common com.google.errorprone edu.umd.cs net.jcip android
  androidx org.jetbrains`;
const TESTING = 'org.junit org.testng junit';

/** What an annotation that no row lists may read. */
export const UNKNOWN: Convention = row('', '', [...DATA, 'members', 'bean', 'proxy'], { maps: true });

/** A row says all that its annotations read, so leaving an annotation out costs a discount and never a proof. */
export const CONVENTIONS: readonly Convention[] = [
  // The compiler, checkers and people
  row(
    `${CHECKERS} java.lang java.io`,
    `Override SuppressWarnings Deprecated SafeVarargs FunctionalInterface Serial VisibleForTesting SuppressFBWarnings
    SuppressLint CanIgnoreReturnValue CheckReturnValue GuardedBy ThreadSafe NotThreadSafe`,
    [],
    { inert: true },
  ),
  row(
    `${CHECKERS} jakarta.annotation org.jspecify org.checkerframework org.springframework.lang reactor.util
    io.micronaut.core.annotation org.eclipse.jdt.annotation`,
    'Nullable NonNull Nonnull NotNull CheckForNull NullMarked NullUnmarked ParametersAreNonnullByDefault',
    [],
    { inert: true, nullness: true },
  ),
  row('lombok', 'NonNull', []),
  row(
    `${CHECKERS} org.apiguardian org.apache.http.annotation org.codehaus.mojo.animal_sniffer`,
    `Beta GwtCompatible GwtIncompatible Immutable Contract API ApiStatus Internal Experimental IgnoreJRERequirement
    InlineMe TargetApi RequiresApi CallSuper MainThread UiThread WorkerThread StringRes DrawableRes ColorInt IntRange`,
    [],
  ),
  row('java.lang.annotation', 'Retention Target Documented Inherited Repeatable', []),

  // Tests
  row(
    TESTING,
    `Test Ignore Disabled RunWith Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll
    BeforeMethod AfterMethod ParameterizedTest RepeatedTest ValueSource CsvSource EnumSource NullSource DisplayName Tag
    Category Timeout TestInstance`,
    [],
  ),
  row(TESTING, 'ExtendWith', [], { ordered: true }),
  row(TESTING, 'Nested Rule ClassRule TempDir RegisterExtension', ['modifiers']),
  row(
    'org.mockito org.springframework',
    'Mock Spy InjectMocks Captor MockBean SpyBean MockitoBean MockitoSpyBean',
    OWN,
  ),
  row(
    'org.springframework io.quarkus io.micronaut',
    `SpringBootTest WebMvcTest WebFluxTest DataJpaTest AutoConfigureMockMvc AutoConfigureWebTestClient
    AutoConfigureTestDatabase ActiveProfiles DirtiesContext WithMockUser QuarkusTest MicronautTest`,
    CALLBACK,
  ),

  // Injection: a bean is named after its class or method, and found by the name of the field or parameter that asks
  row(
    'org.springframework io.micronaut EE.inject EE.enterprise.context EE.ws.rs com.google.inject',
    `Service Component Controller RestController ControllerAdvice RestControllerAdvice SpringBootApplication Singleton
    Prototype Dependent Provider`,
    COMPONENT,
  ),
  row(
    'org.springframework io.micronaut EE.enterprise.context EE.ejb',
    `Repository Configuration AutoConfiguration TestConfiguration Factory Scope RequestScope SessionScope ApplicationScoped
    RequestScoped SessionScoped Stateless Stateful`,
    [...COMPONENT, 'proxy'],
  ),
  row(
    'org.springframework',
    `Primary Lazy Order Profile DependsOn ComponentScan PropertySource Conditional ConditionalOnProperty ConditionalOnClass
    ConditionalOnBean ConditionalOnMissingBean EnableConfigurationProperties`,
    ['place'],
  ),
  row(
    'org.springframework',
    `Import EnableCaching EnableAsync EnableScheduling EnableTransactionManagement EnableWebSecurity
    EnableWebFluxSecurity`,
    ['place'],
    { ordered: true },
  ),
  row('org.springframework EE.inject EE.annotation com.google.inject', 'Autowired Inject Resource', [
    ...OWN,
    'parameters',
  ]),
  row('EE.persistence', 'PersistenceContext PersistenceUnit', OWN),
  row('org.springframework io.micronaut', 'Bean', [...OWN, 'parameters', 'order']),
  row('org.springframework.beans io.micronaut', 'Value', CALLBACK, { binds: 'always' }),
  row('org.springframework.beans', 'Qualifier', OWN, { binds: 'when named' }),
  row('EE.inject com.google.inject org.eclipse.microprofile', 'Named ConfigProperty', COMPONENT, {
    binds: 'when named',
  }),
  row('EE.annotation org.springframework', 'PostConstruct PreDestroy EventListener', CALLBACK),
  // Spring Modulith stores an undelivered event under its listener's signature.
  row('org.springframework', 'TransactionalEventListener', OWN),

  // Advice
  row(
    'org.springframework EE.transaction EE.annotation.security io.micronaut',
    `Transactional CacheConfig Async Retryable Scheduled Validated Secured RolesAllowed PermitAll DenyAll`,
    ADVICE,
  ),
  row('org.springframework io.micronaut', 'Cacheable CachePut CacheEvict Caching PreAuthorize PostAuthorize', ADVICE, {
    maps: true,
  }),
  row('io.github.resilience4j', 'CircuitBreaker Retry RateLimiter Bulkhead TimeLimiter', ADVICE),
  row('io.micrometer', 'Timed Counted Observed', [...ADVICE, 'name']),

  // The web
  row('EE.servlet.annotation', 'WebServlet WebFilter WebListener', COMPONENT),
  row(
    'org.springframework.web io.micronaut.http',
    'RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping Get Post Put Patch Delete',
    [...CALLBACK, 'parameters'],
    { route: true, maps: true },
  ),
  row('EE.ws.rs', 'Path GET POST PUT PATCH DELETE HEAD Produces Consumes', CALLBACK, { route: true, maps: true }),
  row('org.springframework.web', 'ResponseBody ResponseStatus ExceptionHandler InitBinder CrossOrigin', CALLBACK, {
    maps: true,
  }),
  row('org.springframework.web', 'ModelAttribute', [...CALLBACK, 'parameters'], { binds: 'always', maps: true }),
  row(
    'org.springframework io.micronaut.http EE.ws.rs',
    `RequestBody Body AuthenticationPrincipal PageableDefault PathParam QueryParam HeaderParam FormParam CookieParam
    BeanParam Context`,
    CALLBACK,
    { binds: 'always' },
  ),
  row(
    'org.springframework io.micronaut.http',
    'PathVariable RequestParam RequestHeader RequestPart RequestAttribute CookieValue QueryValue Header Param',
    ['name'],
    { binds: 'when named' },
  ),
  row('EE.validation EE.ws.rs org.springframework.format', 'Valid DefaultValue DateTimeFormat', CALLBACK),
  row(
    'io.swagger org.eclipse.microprofile.openapi',
    'Tag Api Operation ApiOperation ApiResponse ApiResponses APIResponse SecurityRequirement',
    OWN,
    { maps: true },
  ),

  // Data
  row('com.fasterxml.jackson tools.jackson', 'JsonProperty', DATA, { binds: 'when named', maps: true }),
  row(
    'com.fasterxml.jackson tools.jackson com.google.gson EE.xml.bind EE.json.bind io.micronaut.serde',
    `JsonIgnore JsonIgnoreProperties JsonInclude JsonCreator JsonValue JsonFormat JsonAlias JsonNaming JsonPropertyOrder
    JsonSerialize JsonDeserialize JsonTypeInfo JsonTypeName JsonSubTypes JsonAutoDetect JsonView SerializedName Expose
    XmlRootElement XmlType XmlAccessorType XmlElement XmlAttribute XmlTransient JsonbProperty Serdeable`,
    DATA,
    { maps: true },
  ),
  row(
    'EE.persistence org.springframework.data',
    `Entity MappedSuperclass Embeddable Table Document Id GeneratedValue Column JoinColumn JoinTable OneToOne OneToMany
    ManyToOne ManyToMany OrderBy Enumerated Embedded Lob Version Transient Inheritance`,
    [...DATA, 'proxy'],
    { maps: true },
  ),
  row('org.springframework.boot io.micronaut', 'ConfigurationProperties', DATA, { maps: true }),
  row('EE.validation', 'NotNull NotBlank NotEmpty Size Min Max Positive Pattern Digits Email', OWN),

  // Lombok
  row('lombok', 'Slf4j Log Log4j Log4j2 CommonsLog JBossLog Flogger', []),
  row('lombok', 'SneakyThrows Cleanup', ['modifiers']),
  row('lombok', 'NoArgsConstructor RequiredArgsConstructor AllArgsConstructor', ['fieldOrder']),
  row('lombok', 'Getter ToString EqualsAndHashCode', ['name', 'place', 'fields', 'properties']),
  row('lombok', 'Setter With', [...OWN, 'fields', 'properties']),
  row('lombok', 'Data Value Builder SuperBuilder', ['name', 'place', 'fields', 'properties', 'fieldOrder']),
];
