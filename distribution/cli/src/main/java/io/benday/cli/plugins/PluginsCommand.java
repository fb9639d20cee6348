package io.benday.cli.plugins;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Console;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.plugin.Registry;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code benday plugins}. */
@Command(description = "Lists the installed bundles, and what each provides.")
public final class PluginsCommand extends Subcommand {
  public PluginsCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    Registry registry = host.benday().registry();
    List<Plugin> bundles = host.plugins().map(Plugins::list).orElseGet(() -> namedIn(registry));
    BundleListing listing = new BundleListing(bundles, registry);
    report(listing::toJson, listing::toString);
    return ExitStatus.DONE;
  }

  private static List<Plugin> namedIn(Registry registry) {
    return Stream.concat(
            registry.entries().stream().map(Registry.Entry::origin),
            registry.faults().stream().map(Registry.Fault::origin))
        .distinct()
        .map(origin -> new Plugin(origin, true))
        .toList();
  }
}
