import { jdkClass, jdkNameAt } from '../java/binder/jdk-classes.ts';

/** Checked exceptions of the platform that lie outside the table of its core classes. */
const OTHER_CHECKED =
  /^(java\.sql\.SQL\w*|java\.rmi\.Remote|(javax|jakarta)\.(naming\.Naming|servlet\.Servlet|jms\.JMS|xml\.stream\.XMLStream|xml\.bind\.JAXB)|org\.xml\.sax\.SAX)Exception$/;

/** The simple name of a qualified one, or of one that an unknown on-demand import supplies. */
export function simpleName(name: string): string {
  return name.startsWith('?') ? name.slice(1).split('@')[0]! : name.slice(name.lastIndexOf('.') + 1);
}

/** The simple names of a JDK type and all its supertypes. Null if they are not known. */
export function jdkLineage(name: string): string[] | null {
  const type = jdkClass(name);
  if (!type) return OTHER_CHECKED.test(name) ? [simpleName(name), ...jdkLineage('java.lang.Exception')!] : null;
  const direct = [...type.header.extended, ...type.header.implemented].map(({ start }) => jdkNameAt(type, start));
  return [simpleName(name), ...direct.flatMap((each) => jdkLineage(each) ?? simpleName(each))];
}
