import { words } from './tokens.ts';

/** The best-known classes of the packages that code imports on demand. Any other class there is merely unknown. */
const CLASSES = new Map([
  [
    'java.lang',
    words(`Object String StringBuilder StringBuffer CharSequence Boolean Byte Character Short Integer Long Float Double
      Number Void Math StrictMath System Runtime Process ProcessBuilder Thread ThreadGroup ThreadLocal Runnable Class
      ClassLoader Package Enum Record Iterable Comparable Cloneable AutoCloseable Appendable Readable Throwable Error
      Exception RuntimeException StackTraceElement SecurityManager Override Deprecated SuppressWarnings SafeVarargs
      FunctionalInterface AssertionError LinkageError NoClassDefFoundError OutOfMemoryError StackOverflowError
      InternalError ExceptionInInitializerError UnsatisfiedLinkError NoSuchMethodError ArithmeticException
      ArrayIndexOutOfBoundsException ArrayStoreException ClassCastException ClassNotFoundException
      CloneNotSupportedException IllegalAccessException IllegalArgumentException IllegalStateException
      IndexOutOfBoundsException InstantiationException InterruptedException NegativeArraySizeException
      NoSuchFieldException NoSuchMethodException NullPointerException NumberFormatException SecurityException
      ReflectiveOperationException StringIndexOutOfBoundsException UnsupportedOperationException`),
  ],
  [
    'java.util',
    words(`Collection List ArrayList LinkedList Vector Stack Set HashSet LinkedHashSet TreeSet SortedSet NavigableSet
      EnumSet Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap WeakHashMap IdentityHashMap Hashtable
      Properties Queue Deque ArrayDeque PriorityQueue Iterator ListIterator Enumeration Comparator Collections Arrays
      Objects Optional Date Calendar GregorianCalendar TimeZone Locale Random UUID BitSet StringTokenizer Scanner
      Timer TimerTask ResourceBundle NoSuchElementException ConcurrentModificationException`),
  ],
  [
    'java.io',
    words(`File InputStream OutputStream Reader Writer IOException FileNotFoundException EOFException Serializable
      Closeable Flushable FileInputStream FileOutputStream FileReader FileWriter BufferedReader BufferedWriter
      BufferedInputStream BufferedOutputStream ByteArrayInputStream ByteArrayOutputStream InputStreamReader
      OutputStreamWriter PrintStream PrintWriter StringReader StringWriter ObjectInputStream ObjectOutputStream
      DataInput DataOutput DataInputStream DataOutputStream RandomAccessFile UnsupportedEncodingException`),
  ],
]);

export function jdkHas(packageName: string, name: string): boolean {
  return CLASSES.get(packageName)?.has(name) ?? false;
}

export const OBJECT_METHODS = words('equals hashCode toString clone finalize getClass notify notifyAll wait');

export const OBJECT_SIGNATURES = words('equals(Object) hashCode() toString() clone() finalize()');

const THROWABLE = `getMessage getLocalizedMessage getCause initCause printStackTrace fillInStackTrace getStackTrace
  setStackTrace addSuppressed getSuppressed`;

/** Supertypes all of whose members are known, so that extending them leaves no doubt about a name. */
const MEMBERS = new Map(
  Object.entries({
    'java.lang.Object': '',
    'java.lang.Cloneable': '',
    'java.io.Serializable': '',
    'java.util.RandomAccess': '',
    'java.util.EventListener': '',
    'java.lang.Runnable': 'run',
    'java.lang.Comparable': 'compareTo',
    'java.lang.AutoCloseable': 'close',
    'java.io.Closeable': 'close',
    'java.io.Flushable': 'flush',
    'java.util.concurrent.Callable': 'call',
    'java.lang.Iterable': 'iterator forEach spliterator',
    'java.util.Iterator': 'hasNext next remove forEachRemaining',
    'java.util.Enumeration': 'hasMoreElements nextElement asIterator',
    'java.util.Comparator': 'compare reversed thenComparing thenComparingInt thenComparingLong thenComparingDouble',
    'java.util.function.Supplier': 'get',
    'java.util.function.Consumer': 'accept andThen',
    'java.util.function.Function': 'apply andThen compose',
    'java.util.function.Predicate': 'test and or negate',
    'java.lang.Enum': 'name ordinal compareTo getDeclaringClass describeConstable values valueOf',
    'java.lang.Thread': `start run interrupt interrupted isInterrupted isAlive join sleep yield currentThread onSpinWait
      stop suspend resume destroy getName setName getPriority setPriority getThreadGroup activeCount enumerate getId
      threadId getState countStackFrames dumpStack setDaemon isDaemon checkAccess holdsLock getStackTrace isVirtual
      getAllStackTraces getContextClassLoader setContextClassLoader ofPlatform ofVirtual startVirtualThread
      getUncaughtExceptionHandler setUncaughtExceptionHandler getDefaultUncaughtExceptionHandler
      setDefaultUncaughtExceptionHandler MIN_PRIORITY NORM_PRIORITY MAX_PRIORITY`,
    'java.util.TimerTask': 'run cancel scheduledExecutionTime',
    'java.lang.Throwable': THROWABLE,
    'java.lang.Error': THROWABLE,
    'java.lang.Exception': THROWABLE,
    'java.lang.RuntimeException': THROWABLE,
    'java.lang.IllegalArgumentException': THROWABLE,
    'java.lang.IllegalStateException': THROWABLE,
    'java.io.IOException': THROWABLE,
  }).map(([type, members]) => [type, words(members)]),
);

/** Whether a class from outside the repository may have a member of this name. */
export function mayDeclare(type: string, name: string): boolean {
  return MEMBERS.get(type)?.has(name) ?? true;
}

export function surelyDeclares(type: string, name: string): boolean {
  return MEMBERS.get(type)?.has(name) ?? false;
}

const FUNCTIONAL =
  /^java\.(lang\.Runnable|util\.(Comparator|function\.\w+|concurrent\.(Callable|ThreadFactory))|io\.File(name)?Filter|awt\.event\.ActionListener|security\.Privileged(Exception)?Action)$/;

/** The JDK's best-known interfaces with one abstract method. */
export function isFunctional(type: string): boolean {
  return FUNCTIONAL.test(type);
}

export const UNBOXED = new Map(
  Object.entries({
    'java.lang.Boolean': 'boolean',
    'java.lang.Byte': 'byte',
    'java.lang.Character': 'char',
    'java.lang.Short': 'short',
    'java.lang.Integer': 'int',
    'java.lang.Long': 'long',
    'java.lang.Float': 'float',
    'java.lang.Double': 'double',
  }),
);

export const STRING = 'java.lang.String';

const ON_ANY_OBJECT = { toString: STRING, hashCode: 'int', equals: 'boolean' };
const ON_COLLECTIONS = { int: 'size indexOf', boolean: 'isEmpty contains containsKey hasNext isPresent' };
const RETURN_TYPES = new Map<string, string>([
  ...returnTypes(STRING, {
    int: 'length indexOf lastIndexOf compareTo',
    char: 'charAt',
    boolean: 'isEmpty startsWith endsWith contains matches equalsIgnoreCase',
    [STRING]: 'trim substring toLowerCase toUpperCase replace replaceAll format valueOf',
  }),
  ...returnTypes('java.lang.Math', { double: 'sqrt pow log exp sin cos tan floor ceil random' }),
  ...returnTypes('java.lang.System', { long: 'currentTimeMillis nanoTime', [STRING]: 'getProperty' }),
  ...returnTypes('java.lang.Integer', { int: 'parseInt intValue' }),
  ...returnTypes('java.lang.Long', { long: 'parseLong longValue' }),
]);

/** Methods that return the last type argument of the collection that they are called on. */
const ELEMENT_GETTERS = words('get next poll peek pop getFirst getLast firstElement orElse orElseThrow');
const COLLECTION =
  /^java\.util\.(concurrent\.)?\w*(Collection|List|Set|Map|Queue|Deque|Stack|Vector|Iterator|Optional)$/;

function* returnTypes(owner: string, methods: Record<string, string>): Generator<[string, string]> {
  for (const [type, names] of Object.entries(methods))
    for (const name of words(names)) yield [`${owner}.${name}`, type];
}

/** What a method of a class outside the repository returns: a type's name, `element`, or null if unknown. */
export function jdkReturnType(owner: string, method: string): string | null {
  if (Object.hasOwn(ON_ANY_OBJECT, method)) return ON_ANY_OBJECT[method as keyof typeof ON_ANY_OBJECT];
  if (!COLLECTION.test(owner)) return RETURN_TYPES.get(`${owner}.${method}`) ?? null;
  if (ELEMENT_GETTERS.has(method)) return 'element';
  return new Map(returnTypes('', ON_COLLECTIONS)).get(`.${method}`) ?? null;
}

/** The JDK's containers, which can be created and dropped without any effect. */
export function isCollection(type: string): boolean {
  return COLLECTION.test(type);
}
