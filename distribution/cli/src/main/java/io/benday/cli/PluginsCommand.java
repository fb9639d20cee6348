package io.benday.cli;

import io.benday.device.Device;
import io.benday.op.OpDefinition;
import io.benday.pass.Pattern;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

/** {@code benday plugins}. */
@Command(description = "Lists the installed bundles, and what each provides.")
final class PluginsCommand extends Subcommand {
  /** A bundle with services of several kinds counts as the first of them. */
  private enum Kind {
    DEVICE(Device.class),
    OPS(OpDefinition.class),
    TRANSFORM(Transform.class),
    PATTERN(Pattern.class),
    CORE(Extension.class);

    private final Class<? extends Extension> service;

    Kind(Class<? extends Extension> service) {
      this.service = service;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Listing(Origin origin, Kind kind, List<String> provides) {
    Json toJson() {
      return new Json()
          .with("bundle", origin.bundle())
          .with("version", origin.version())
          .with("kind", kind)
          .with("provides", provides);
    }
  }

  PluginsCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
    Registry registry = host.benday().registry();
    List<Listing> listings =
        host.bundles().stream()
            .map(bundle -> describe(bundle, registry))
            .sorted(Comparator.comparing(Listing::kind).thenComparing(it -> it.origin().bundle()))
            .toList();
    report(() -> listings.stream().map(Listing::toJson).toList(), () -> text(listings));
    return ExitStatus.DONE;
  }

  private static Listing describe(Origin bundle, Registry registry) {
    for (Kind kind : Kind.values()) {
      List<String> names =
          registry.entries().stream()
              .filter(entry -> entry.origin().equals(bundle))
              .map(Registry.Entry::extension)
              .filter(kind.service::isInstance)
              .map(Extension::name)
              .distinct()
              .sorted()
              .toList();
      if (!names.isEmpty()) {
        return new Listing(bundle, kind, names);
      }
    }
    return new Listing(bundle, Kind.CORE, List.of());
  }

  private static String text(List<Listing> listings) {
    Columns table = new Columns("").row("KIND", "BUNDLE", "VERSION", "PROVIDES");
    for (Listing listing : listings) {
      Origin origin = listing.origin();
      table.row(
          listing.kind(), origin.bundle(), origin.version(), String.join(" ", listing.provides()));
    }
    return table.toString();
  }
}
