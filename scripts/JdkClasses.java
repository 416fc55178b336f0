// Writes the signatures that the binder knows of the JDK. Run it with the newest JDK:
//   java scripts/JdkClasses.java > src/java/binder/jdk-classes.json
import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

public class JdkClasses {
  /** Classes whose supertypes are listed. */
  static final String LISTED = "java\\.(lang(\\.(annotation|ref|reflect))?|io|math|net|text|time|security(?=\\.Privileged)"
      + "|nio(\\.(channels|charset|file|file\\.attribute))?"
      + "|util(\\.(concurrent(\\.(atomic|locks))?|function|regex|stream|zip))?)\\.[A-Z].*";

  /** Classes whose members are listed too, beside exceptions and all their supertypes. */
  static final String WITH_MEMBERS = "java\\.(util\\.(function|stream|regex)\\.\\w+"
      + "|lang\\.(Object|String|StringBuilder|StringBuffer|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Math"
      + "|System|Thread|ThreadLocal|Class|Enum|Record|Cloneable|ref\\.\\w+|reflect\\.(Field|Method|Constructor|\\w*Type|InvocationHandler))"
      + "|security\\.Privileged\\w*Action|math\\.Big\\w+"
      + "|util\\.(\\w*(Collection|List|Set|Map|Queue|Deque|Iterator)|Map\\.Entry|Vector|Stack|Hashtable|Properties"
      + "|Optional\\w*|Collections|Arrays|Objects|Comparator|Enumeration|EventListener|TimerTask|Locale|Date|Calendar|UUID"
      + "|concurrent\\.(\\w*(Map|List|Queue|Future|Executor|ExecutorService)|Callable|ThreadFactory"
      + "|atomic\\.Atomic(Reference|Integer|Long|Boolean)))"
      + "|io\\.(File|\\w*(Filter|InputStream|OutputStream|Reader|Writer)|PrintStream)"
      + "|nio\\.(file\\.(Path|Paths|Files)|charset\\.(Charset|StandardCharsets))|net\\.UR[IL]|time\\.Duration)";

  static final Map<String, Class<?>> classes = new TreeMap<>();
  static final Set<Class<?>> withMembers = new HashSet<>();

  public static void main(String[] arguments) throws Exception {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    for (Path file : Files.walk(base).toList()) {
      String name = base.relativize(file).toString().replace('/', '.').replaceAll("\\.class$", "");
      if (!name.matches(LISTED)) continue;
      Class<?> type = Class.forName(name, false, null);
      if (!isPublic(type)) continue;
      add(type, type.getCanonicalName().matches(WITH_MEMBERS) || name.matches("java\\.(lang|io|util)\\.\\w+(Exception|Error)"));
    }
    System.out.println(classes.entrySet().stream()
        .map(entry -> "  \"" + entry.getKey() + "\": \"" + declaration(entry.getValue()) + "\"")
        .collect(Collectors.joining(",\n", "{\n", "\n}")));
  }

  static boolean isPublic(Class<?> type) {
    return type == null || Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass());
  }

  static void add(Class<?> type, boolean members) {
    if (type == null) return;
    classes.put(type.getCanonicalName(), type);
    if (members || type.isInterface() && type.getMethods().length == 0) withMembers.add(type);
    add(type.getSuperclass(), members);
    for (Class<?> each : type.getInterfaces()) add(each, members);
  }

  static String declaration(Class<?> type) {
    String text = (Modifier.isFinal(type.getModifiers()) ? "final " : "") + (type.isInterface() ? "interface " : "class ")
        + type.getSimpleName() + variables(type.getTypeParameters());
    if (type.getSuperclass() != null && type.getSuperclass() != Object.class) text += " extends " + type.getGenericSuperclass().getTypeName();
    if (type.getInterfaces().length > 0) text += " implements " + list(type.getGenericInterfaces(), ",");
    if (withMembers.contains(type)) {
      Stream<String> fields = Stream.of(type.getDeclaredFields()).filter(JdkClasses::isVisible)
          .map(field -> modifiers(field) + field.getGenericType().getTypeName() + " " + field.getName() + ";");
      Stream<String> methods = Stream.of(type.getDeclaredMethods()).filter(JdkClasses::isVisible).map(JdkClasses::method);
      text += Stream.concat(fields, methods).sorted().collect(Collectors.joining("", "{", "}"));
    }
    // A listed class goes by its name without the package.
    return java.util.regex.Pattern.compile("((?:[a-z]+\\.)+)([A-Z][\\w.]*\\w)").matcher(text.replace('$', '.').replace(", ", ","))
        .replaceAll(name -> hasShortName(name.group()) ? "$2" : "$0");
  }

  static boolean hasShortName(String name) {
    String suffix = name.replaceAll("^([a-z]+\\.)+", ".");
    return classes.containsKey(name) && classes.keySet().stream().filter(each -> each.endsWith(suffix)).count() == 1;
  }

  static boolean isVisible(Member member) {
    return !member.isSynthetic() && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  static String modifiers(Member member) {
    String text = Modifier.toString(member.getModifiers() & (Modifier.PROTECTED | Modifier.STATIC));
    if (member instanceof Method method && method.isDefault()) text = "default";
    return text.isEmpty() ? "" : text + " ";
  }

  static String method(Method method) {
    String parameters = method.getParameterCount() == 0 ? "" : list(method.getGenericParameterTypes(), " _,") + " _";
    if (method.isVarArgs()) parameters = parameters.replaceAll("\\[] _$", "... _");
    return modifiers(method) + variables(method.getTypeParameters()) + method.getGenericReturnType().getTypeName() + " "
        + method.getName() + "(" + parameters + ");";
  }

  static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0 ? "" : Stream.of(variables)
        .map(each -> each.getName() + (" extends " + list(each.getBounds(), "&")).replaceAll("^ extends java.lang.Object$", ""))
        .collect(Collectors.joining(",", "<", ">"));
  }

  static String list(Type[] types, String separator) {
    return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(separator));
  }
}
