/** Comments that a tool acts on. Each pattern matches one whole directive. */
const DIRECTIVES = [
  // JBang, and a launcher's first line
  /^\/\/(?:DEPS|REPOS|SOURCES|FILES|JAVA|JAVA_OPTIONS|JAVAC_OPTIONS|RUNTIME_OPTIONS|COMPILE_OPTIONS|NATIVE_OPTIONS|PREVIEW|MAIN|MODULE|MANIFEST|JAVAAGENT|CDS|GAV|Q:CONFIG)\b.*/,
  /^\/\/\/? ?\/?usr\/bin\/(?:env|java|jbang) .*/,
  // Camel K
  /\/\/ ?camel-k:.*/,
  // Preprocessors: JCP, Antenna, Stonecutter, OpenJ9 and Munge
  /\/\/ ?#(?:if|ifn?def|elif|else|endif|define|undefine|include|condition|m?debug|enddebug|expand|local)\b.*|\/\/(?:\$\$|\? ?(?:if|\}|else)).*/,
  /\/\*(?:\[(?:IF|ELSE|ENDIF|INCLUDE-IF)\b|\? ?(?:if|\})|(?:if|if_not|else|end)\[).*/,
  // GWT's JavaScript bodies
  /\/\*-\{[\s\S]*?(?:\}-\*\/|(?![\s\S]))/,
  // J2ObjC's native bodies
  /\/\*-\[[\s\S]*?(?:\]-\*\/|(?![\s\S]))/,
  // Javadoc tags that generate code or descriptors: Maven plugins, XBean, XDoclet, EMF, Android and jtreg.
  // Their attributes may go on over the next lines.
  /@(?<=(?:^[ \t]*\*?|\/\*\*?)[ \t]*@)(?:goal|phase|aggregator|threadSafe|readonly|parameter|component|required|requires\w+|execute|plexus\.\w+|org\.apache\.xbean\.\w+|(?:hibernate|ejb|jmx|jboss|struts|scr|web)[.:][\w-]+|model|hide|modules|library|ignore|run|compile)(?![\w.]).*(?:\r?\n[ \t*]*[\w-]+ ?= ?".*)*/,
];

const ANY_DIRECTIVE = new RegExp(DIRECTIVES.map(({ source }) => source).join('|'), 'gm');

/** The lines of some source text, counted from 0, that hold a directive. */
export function directiveLines(text: string): number[] {
  const lines: number[] = [];
  let [line, counted] = [0, 0];
  for (const { index, 0: directive } of text.matchAll(ANY_DIRECTIVE)) {
    for (; counted < index; counted++) if (text[counted] === '\n') line++;
    for (let more = directive.split('\n').length - 1; more >= 0; more--) lines.push(line + more);
  }
  return lines;
}
