package io.benday.cli;

import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.plugin.Registry;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code benday plugins}. */
@Command(description = "Lists the installed bundles, and what each provides.")
final class PluginsCommand extends Subcommand {
  PluginsCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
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
