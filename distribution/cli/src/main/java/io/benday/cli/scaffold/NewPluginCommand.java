package io.benday.cli.scaffold;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.Build;
import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code benday new-plugin}. */
@Command(description = "Writes a Maven project for a plug-in, with a working op and its test.")
public final class NewPluginCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  Path folder = Path.of("");

  @Option(
      names = "--name",
      order = 1,
      paramLabel = "TYPE",
      description = "The op's type, and its class. Default: Cube.")
  String name = "Cube";

  @Option(
      names = "--domain",
      order = 2,
      paramLabel = "DOMAIN",
      description = "The op's ONNX domain. Default: com.example.")
  String domain = "com.example";

  @Option(
      names = "--package",
      order = 3,
      paramLabel = "PACKAGE",
      description = "The Java package and Maven group. Default: the domain.")
  @Nullable String javaPackage;

  public NewPluginCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() throws IOException {
    require(!folder.toString().isEmpty(), "DIR is an empty word; name a new or empty folder");
    PluginNames names = PluginNames.of(name, domain, javaPackage);
    PluginProject project = new PluginProject(names, Build.version());
    project.requireWritableTo(folder);
    PluginLibraries libraries = PluginLibraries.ofThisDistribution();
    project.writeTo(folder, libraries);
    report(
        () ->
            new Json()
                .with("folder", folder.toAbsolutePath().normalize().toString())
                .with("op", names.op().qualifiedName())
                .with("source", project.source())
                .with("jar", project.jar()),
        () ->
            """
            Wrote a plug-in with the op %s, in %s. Build it and try it:

              cd %s
              mvn package
              %s test example --plugin %s\
            """
                .formatted(
                    names.op().qualifiedName(),
                    folder.resolve(project.source()),
                    quoted(folder),
                    quoted(libraries.command()),
                    project.jar()));
    return ExitStatus.DONE;
  }

  /** Returns a path as a shell takes it. */
  private static String quoted(Path path) {
    String text = path.toString();
    return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
