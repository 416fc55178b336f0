import { words } from '../java/tokens.ts';
import { isListed } from './annotations.ts';

/** What a library does with an object of the repository's. */
export type Treatment =
  /** It holds the object, compares it or calls it through an interface. */
  | 'blind'
  /** It prints or tests the object, and gives nothing back. */
  | 'consumes'
  /** It is a container: it creates the object, injects it and calls its life cycle, but reads no state. */
  | 'manages'
  /** It may read any field or property by reflection. */
  | 'reads';

/** By the start of a class's qualified name. The first row that fits counts. */
const LIBRARIES: [Treatment, RegExp][] = [
  [
    'reads',
    /^java\.(beans|rmi|lang\.(reflect|invoke)|io\.Object(In|Out)put|util\.(ServiceLoader|\w*ResourceBundle|concurrent\.atomic\.\w+Updater))/,
  ],
  ['reads', /^org\.apache\.commons\.lang3?\.(reflect|SerializationUtils|builder\.Reflection)/],
  ['reads', /^org\.springframework\.util\.(Reflection|Serialization|Class)Utils/],
  ['reads', /^org\.apache\.logging\.log4j\.message\.(Object|\w*Map)\w*Message/],
  [
    'consumes',
    /^(java\.util\.logging|org\.slf4j|org\.apache\.(commons\.logging|log4j|logging\.log4j)|android\.util\.Log)\b/,
  ],
  ['consumes', /^(java\.io\.Print(Stream|Writer)|java\.lang\.String(Builder|Buffer)?|java\.text\.MessageFormat)$/],
  ['consumes', /^(junit|org\.(junit|testng|assertj|hamcrest|mockito|easymock)|com\.google\.common\.truth)\./],
  ['blind', /^(java|javax\.(crypto|net|security|sql|swing|xml\.(parsers|namespace))|org\.(w3c\.dom|xml\.sax))\./],
  ['blind', /^com\.google\.common\.(base|cache|collect|io|primitives|util)\./],
  ['blind', /^org\.apache\.commons\.(codec|collections4?|io|lang3?|pool2?)\./],
  ['blind', /^(reactor\.(core|util)|org\.reactivestreams|io\.(reactivex|vavr|smallrye\.mutiny)|it\.unimi\.dsi)\./],
  ['blind', /^org\.springframework\.(util\.|data\.domain\.(Page|Slice)|http\.(Response|Http)Entity)/],
  [
    'manages',
    /^org\.springframework\.(beans\.factory|context|core\.(Ordered|convert\.converter)|format|validation\.Validator|boot\.(SpringApplication|CommandLineRunner|ApplicationRunner|builder)|web\.(filter|servlet\.(config|HandlerInterceptor)|server\.WebFilter)|security\.(config|core\.userdetails\.\w*UserDetailsService))/,
  ],
  ['manages', /^(com\.google\.inject\.|(javax|jakarta)\.(inject\.|servlet\.(Filter|\w+Listener)$))/],
];

/** A library that no row lists may read anything. */
export function treatmentBy(type: string): Treatment {
  return LIBRARIES.find(([, pattern]) => pattern.test(type))?.[0] ?? 'reads';
}

/** Libraries that write objects as data. A test that uses one shows what the class is for. */
export const MAPPERS =
  /^(com\.fasterxml\.jackson|tools\.jackson|com\.google\.gson|com\.squareup\.moshi|com\.alibaba\.fastjson|(javax|jakarta)\.(xml|json)\.bind|org\.yaml|com\.thoughtworks\.xstream)/;

/** Libraries that read an object's state, or call it through its supertypes, but choose no other method by its name. */
const READS_ONLY_STATE =
  /^(org\.springframework\.(amqp|beans|context|data|http|jdbc|jms|kafka|messaging|security|test|ui|validation|web)|(javax|jakarta)\.(json|persistence|servlet|validation|ws\.rs)|org\.(hibernate|modelmapper|slf4j|apache\.(ibatis|logging))|java\.(io|sql|util)|androidx?)\./;

/** Whether a library that is given an object may call any public method, as script engines and RPC servers do. */
export function mayCallAnyMethod(library: string): boolean {
  return /^\w/.test(library) && !MAPPERS.test(library) && !READS_ONLY_STATE.test(library);
}

/** Whether a library that is given a class may heed its fields' nullness, as those that infer a schema do. */
export function mayReadNullness(library: string): boolean {
  if (library.startsWith('@')) return !isListed(library.slice(1));
  return mayCallAnyMethod(library) && !/^(java|org\.springframework)\./.test(library);
}

/** Calls and classes that list a package's classes. */
export const PACKAGE_LISTERS = [
  ...words('ClassPath Reflections ClassGraph findCandidateComponents PathMatchingResourcePatternResolver'),
];

/** Stands for the library behind a `native` method, which can reach private members too. */
export const NATIVE_CODE = 'native';

/** Classes that wrap any object in a generated subclass. */
export const PROXY_FACTORIES = ['ProxyFactory', 'ProxyFactoryBean', 'AspectJProxyFactory', 'Enhancer', 'ByteBuddy'];

/** Spring Cloud Function and its like feed a bean of such a type with messages, and send what it gives. */
export const MESSAGE_FUNCTIONS = words('Function BiFunction Consumer BiConsumer Supplier');

/** Methods of any object or container whose result holds nothing of it. */
export const PLAIN_RESULTS = words(`equals hashCode toString compareTo size length isEmpty contains containsKey
  containsValue containsAll indexOf hasNext hasMoreElements isPresent count anyMatch allMatch noneMatch isInstance
  isAssignableFrom getClassLoader getResource getResourceAsStream desiredAssertionStatus hash identityHashCode isNull
  nonNull`);

/** Methods of a container whose result holds only what their function returns. */
export const MAPPING_METHODS = words(`map flatMap flatMapMany flatMapIterable concatMap mapNotNull mapToInt mapToLong
  mapToDouble mapToObj thenApply thenApplyAsync thenCompose`);

/** Static or inherited methods that put one argument into another, or into their own object. */
export const STORING_METHOD =
  /^(add|put|set|offer|push|insert|compute|merge|replace|complete|fill|copy(?!Of)|arraycopy)/;

/** Methods of a library's object that do not keep their argument in it. */
export const NON_STORING_METHOD =
  /^(get(OrDefault)?$|remove|retain|lastIndexOf|compare|cast|filter|(flat|concat)?[mM]ap|forEach|collect|sort|peek|min|max|reduce|or(Else|$)|ifPresent|then|doOn|\w+IfEmpty|zip|body)/;

/** Libraries that make text of a `Class` that they are given. */
export const NAMING_LIBRARY = /^java\.(lang\.String|io\.Print|text\.|util\.Objects)|\.ClassUtils$/;

/** Calls and classes that print the class of any object that they are given. */
export const CLASS_PRINTERS = words('toStringHelper ToStringBuilder identityToString');

/** Methods that give the class of the code that calls them. */
export const OWN_CLASS_METHODS = ['getClass', 'getDeclaringClass', 'lookupClass'];

/** Methods of a container that give its contents to their argument, which is a function. */
export const FUNCTION_TAKING_METHOD = /^(forEach|ifPresent|peek|subscribe$|doOnNext|map|flatMap|then(Accept|Apply))/;

/** Methods of a container whose argument, a collector or a comparator, is made of functions. */
export const COMPOSING_METHODS = words('collect sort sorted min max');

/** Calls by which a generic class learns its subclass's type arguments. */
export const TYPE_ARGUMENT_READERS = ['getGenericSuperclass', 'resolveTypeArgument', 'ResolvableType'];

/** Words in Java that show that a program writes objects as data. */
export const MAPPER_MARKERS = [
  ...words('ObjectMapper JsonMapper Gson Jsonb Moshi JAXBContext XStream RestController ResponseBody'),
];

/** Methods of a container that put its contents into their argument. */
export const DRAINING_METHODS = words('drainTo toArray copyInto');

/** Methods that hand their argument to listeners, which could be anywhere. */
export const PUBLISHING_METHODS = words('publishEvent multicastEvent');

/** Methods that run a function, whose code could be anywhere. */
export const FUNCTION_METHODS = words('accept apply test');

export const FUNCTION_TYPE = /\.functions?\.|^com\.google\.common\.base\./;

/** Methods that write their argument as data, in libraries that otherwise only hold or print it. */
export const SERIALISING_METHODS = words('addKeyValue setObject updateObject');

/** A type that says nothing of its value: a type variable, a wildcard or `Object`. */
export const ANY_TYPE = /^([A-Z]\d?|Object|\?)$/;

export const COLLECTION = /^java\.util\..*(List|Set|Map|Queue|Deque|Collection|Vector)$/;

/** What lends the annotations of one class to another's members of the same names. */
export const MIX_IN_REGISTRARS = [
  ...words('addMixIn addMixInAnnotations setMixInAnnotation setMixInAnnotations setMixIns mixIn mixIns JsonMixin'),
];

/** Calls and classes that find the subtypes of a class that they are given. */
export const SUBTYPE_FINDERS = [
  ...words(
    'getPermittedSubclasses getSubTypesOf getSubclasses getClassesImplementing AssignableTypeFilter ASSIGNABLE_TYPE',
  ),
];

/** The JDK's methods that look inside a class, or inside any object that they are given. */
export const REFLECTING_METHOD =
  /^(get(Declared)?(Fields?|Methods?|Constructors?|RecordComponents|Annotations?)|getModifiers|getGeneric\w+|newInstance|reflection\w+)$/;

/** Calls that read a declaration's annotations. */
export const ANNOTATION_READERS = [
  ...words('isAnnotationPresent getAnnotation getAnnotations findAnnotation annotationType'),
];

/** Methods of `Class` that give its name. */
export const NAMING_METHODS = words('getName getSimpleName getCanonicalName getTypeName getPackage getPackageName');

/** Methods that look something up by the package of their receiver or argument. */
export const LOCATING_METHODS = words('getResource getResourceAsStream userNodeForPackage systemNodeForPackage');

const SERIALISABLE_IN_LIBRARIES =
  /^(org\.springframework\.(security\.(core|authentication)\.(\w+\.)?(User|UserDetails|\w*GrantedAuthority|Authentication|\w+Token)|context\.ApplicationEvent)$|org\.apache\.(wicket|flink\.api\.common\.functions|spark\.api\.java\.function)\.|com\.vaadin\.)/;
const SERIALISABLE =
  /^java\.(io\.(Serializable|Externalizable|File)$|awt\.|lang\.(Number|Throwable)$|math\.Big|sql\.(Date|Time\w*)$|security\.\w*(Key|Permission)$|util\.concurrent\.(atomic\.|locks\.Reentrant)|util\.(concurrent\.)?(\w*(Hash|Tree|Array|Linked)\w+|BitSet|EnumMap|Priority\w+|ConcurrentSkip\w+|AbstractMap\.Simple\w+|Vector|Stack|Properties|Date|Calendar|EventObject|Random)$)|^javax\.swing\.|\.(Http|Generic)Servlet$|(Exception|Error)$/;

export function isSerialisable(type: string): boolean {
  return SERIALISABLE.test(type) || SERIALISABLE_IN_LIBRARIES.test(type);
}
