package io.benday.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Run by the build: writes the completion for bash and zsh, from picocli's model of the flags. */
final class CompletionScript {
  private static final Pattern LISTED_COMMAND = Pattern.compile("(?m)^  ([a-z][a-z-]*)  ");

  private CompletionScript() {}

  /** Takes the file to write. */
  static void main(String[] args)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    CommandLine line = new CommandLine(forItsFlags(BendayCommand.class));
    for (String name : commandNames()) {
      line.addSubcommand(
          name, name.equals("help") ? new CommandLine.HelpCommand() : forItsFlags(classOf(name)));
    }
    Path file = Path.of(args[0]).toAbsolutePath();
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, AutoComplete.bash(BendayCommand.NAME, line));
  }

  private static List<String> commandNames() {
    StringWriter help = new StringWriter();
    PrintWriter out = new PrintWriter(help, true);
    if (new ClassPathTool().run(out, out, "--help") != 0) {
      throw new IllegalStateException("--help failed: " + help);
    }
    return LISTED_COMMAND.matcher(help.toString()).results().map(match -> match.group(1)).toList();
  }

  /** Finds {@code NewPluginCommand} for {@code new-plugin}, in any package of this jar. */
  private static Class<?> classOf(String command)
      throws IOException, ClassNotFoundException, URISyntaxException {
    String ending = "/" + command.replace("-", "") + "command.class";
    Path ours =
        Path.of(BendayCommand.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(ours.toFile())) {
      String entry =
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(ending))
              .findFirst()
              .orElseThrow(() -> new ClassNotFoundException("no class is named after " + command));
      return Class.forName(entry.replace(".class", "").replace('/', '.'));
    }
  }

  /** Makes a command that will not run, from a host that does nothing and no console. */
  private static Object forItsFlags(Class<?> command) throws ReflectiveOperationException {
    Constructor<?> constructor = command.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    Object[] arguments = new Object[constructor.getParameterCount()];
    if (arguments.length > 0) {
      arguments[0] = idleHost(constructor.getParameterTypes()[0]);
    }
    return constructor.newInstance(arguments);
  }

  /** A constructor may ask its host for the folders of plug-ins. This one has none. */
  private static Object idleHost(Class<?> type) {
    return Proxy.newProxyInstance(
        type.getClassLoader(), new Class<?>[] {type}, (_, _, _) -> List.of());
  }
}
