import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * Compiles and runs many programs in one JVM. Each line of the input is a program: names and sources of its classes,
 * separated by tabs. Each line of the output is what that program printed, or "!" and the first compiler error.
 */
public class Runner {
  static final int BATCH = 400;
  static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
  /** Inline joins start faster. Without the last option, one error would hide those of later phases in other programs. */
  static final List<String> OPTIONS =
      List.of("-g:none", "-nowarn", "-Xmaxerrs", "1000000", "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW");

  static class Source extends SimpleJavaFileObject {
    final int program;
    final String code;

    Source(int program, String name, String code) {
      super(URI.create("string:///p" + program + "/" + name + ".java"), Kind.SOURCE);
      this.program = program;
      this.code = code.replaceAll("\\bapp(?=[.;])", "p" + program);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) {
      return code;
    }
  }

  public static void main(String[] args) throws Exception {
    PrintStream results = System.out;
    List<String> programs = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().toList();
    for (int start = 0; start < programs.size(); start += BATCH) {
      List<String> batch = programs.subList(start, Math.min(start + BATCH, programs.size()));
      String[] errors = new String[batch.size()];
      ClassLoader loader = compile(batch, errors);
      for (int i = 0; i < errors.length; i++) {
        results.println((errors[i] == null ? "=" + run(loader, i) : "!" + errors[i]).replaceAll("\\R", " "));
      }
    }
    results.flush();
  }

  /** The compiler writes nothing while any source has an error, so the programs at fault are dropped until it does. */
  static ClassLoader compile(List<String> programs, String[] errors) {
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      String[] parts = programs.get(i).split("\t");
      for (int at = 0; at < parts.length; at += 2) sources.add(new Source(i, parts[at], parts[at + 1]));
    }
    Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    JavaFileManager memory = new ForwardingJavaFileManager<>(FILES) {
      @Override
      public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
        return new SimpleJavaFileObject(URI.create("bytes:///" + name), kind) {
          @Override
          public OutputStream openOutputStream() {
            classes.put(name, new ByteArrayOutputStream());
            return classes.get(name);
          }
        };
      }
    };
    DiagnosticListener<JavaFileObject> listener = problem -> {
      if (problem.getKind() == Diagnostic.Kind.ERROR) errors[((Source) problem.getSource()).program] = problem.getMessage(null);
    };
    List<String> options = new ArrayList<>(OPTIONS);
    // Lombok slows the compiler down.
    if (programs.stream().noneMatch(program -> program.contains("lombok"))) options.add("-proc:none");
    while (!sources.isEmpty() && !COMPILER.getTask(null, memory, listener, options, null, sources).call()) {
      if (!sources.removeIf(source -> errors[source.program] != null)) throw new IllegalStateException("The compiler failed");
    }
    return new ClassLoader(Runner.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
        byte[] bytes = classes.get(name).toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
  }

  static String run(ClassLoader loader, int program) throws ReflectiveOperationException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed));
    try {
      loader.loadClass("p" + program + ".Main").getMethod("run").invoke(null);
    } catch (InvocationTargetException thrown) {
      // How much was printed before the stack ran out varies from run to run.
      if (thrown.getCause() instanceof StackOverflowError) printed.reset();
      System.out.print(thrown.getCause().getClass());
    }
    return printed.toString().replaceAll("\\bp" + program + "\\.", "app.").replaceAll("@\\p{XDigit}+", "@");
  }
}
