import { isListed, mayHaveMember } from './binder/jdk-classes.ts';
import { words } from './tokens.ts';

/** Whether the class is one of the JDK's that are listed. Any other is merely unknown. */
export function jdkHas(packageName: string, name: string): boolean {
  return isListed(`${packageName}.${name}`);
}

export const OBJECT_METHODS = words('equals hashCode toString clone finalize getClass notify notifyAll wait');

export const OBJECT_SIGNATURES = words('equals(Object) hashCode() toString() clone() finalize()');

/** Whether a class from outside the repository may have a member of this name, beyond those of `Object`. */
export function mayDeclare(type: string, name: string, kind?: 'field' | 'method'): boolean {
  if (mayHaveMember(type, name, kind)) return true;
  if (kind === 'field') return false;
  return type === 'java.lang.Enum' ? name === 'values' : type === 'java.lang.Thread' && GONE_FROM_THREAD.has(name);
}

const GONE_FROM_THREAD = words('stop suspend resume destroy countStackFrames');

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

export const OBJECT = 'java.lang.Object';

const COLLECTION =
  /^java\.util\.(concurrent\.)?\w*(Collection|List|Set|Map|Queue|Deque|Stack|Vector|Iterator|Optional)$/;

/** The JDK's containers, which can be created and dropped without any effect. */
export function isCollection(type: string): boolean {
  return COLLECTION.test(type);
}
