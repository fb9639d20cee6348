package io.benday.cli.plugins;

import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Json;
import io.benday.device.DeviceKernel;
import io.benday.ir.OpId;
import io.benday.loader.Plugin;
import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.plugin.Registry.Entry;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The installed bundles, what each provides, and which wins where several provide one thing. */
final class BundleListing {
  private record Row(Plugin plugin, List<Extension> extensions, Optional<String> fault) {
    ServiceKind kind() {
      return ServiceKind.named().stream()
          .filter(kind -> extensions.stream().anyMatch(kind::includes))
          .findFirst()
          .orElse(ServiceKind.CORE);
    }

    List<String> names(ServiceKind kind) {
      return extensions.stream()
          .filter(kind::includes)
          .map(Extension::name)
          .distinct()
          .sorted()
          .toList();
    }
  }

  private final List<Row> rows;
  private final List<Contest> contests;

  BundleListing(List<Plugin> plugins, Registry registry) {
    rows =
        plugins.stream()
            .map(plugin -> rowOf(plugin, registry))
            .sorted(
                Comparator.comparing(Row::kind).thenComparing(it -> it.plugin.origin().bundle()))
            .toList();
    contests = Contest.in(registry);
  }

  private static Row rowOf(Plugin plugin, Registry registry) {
    Origin origin = plugin.origin();
    return new Row(
        plugin,
        registry.entries().stream()
            .filter(entry -> entry.origin().equals(origin))
            .map(Entry::extension)
            .toList(),
        registry.faults().stream()
            .filter(fault -> fault.origin().equals(origin))
            .map(Registry.Fault::problem)
            .findFirst());
  }

  List<Json> toJson() {
    return rows.stream().map(this::toJson).toList();
  }

  private Json toJson(Row row) {
    Origin origin = row.plugin.origin();
    Json json =
        new Json()
            .with("bundle", origin.bundle())
            .with("version", origin.version())
            .with("kind", row.kind())
            .with("provides", row.names(row.kind()));
    if (!row.plugin.isActive()) {
      json.with("stopped", true);
    }
    row.fault.ifPresent(fault -> json.with("fault", fault));
    List<Json> contested =
        contests.stream().flatMap(contest -> partIn(contest, origin).stream()).toList();
    return contested.isEmpty() ? json : json.with("contested", contested);
  }

  private static Optional<Json> partIn(Contest contest, Origin bundle) {
    Entry winner = contest.winner();
    Optional<Entry> own =
        winner.origin().equals(bundle)
            ? Optional.of(winner)
            : contest.losers().stream().filter(it -> it.origin().equals(bundle)).findFirst();
    return own.map(
        entry ->
            new Json()
                .with("name", contest.name())
                .with("ranking", entry.ranking())
                .with("winner", winner.origin().bundle()));
  }

  @Override
  public String toString() {
    Columns table = new Columns("").row("KIND", "BUNDLE", "VERSION", "PROVIDES");
    rows.forEach(row -> addTo(table, row));
    if (contests.isEmpty()) {
      return table.toString();
    }
    Columns winners = new Columns("").row("KIND", "CONTESTED", "WINNER", "OVER");
    for (Contest contest : contests) {
      winners.row(
          contest.kind(),
          contest.name(),
          ranked(contest.winner()),
          contest.losers().stream().map(BundleListing::ranked).collect(Collectors.joining(", ")));
    }
    return table
        + "\n\n"
        + winners
        + (contests.stream().anyMatch(Contest::isTied)
            ? "\nOf equal rankings, an op's later version wins, and then the first bundle by name."
                + " Set service.ranking to choose."
            : "");
  }

  /** A bundle of several kinds has a line for each, and one for each device's kernels. */
  private static void addTo(Columns table, Row row) {
    Origin origin = row.plugin.origin();
    if (!row.plugin.isActive() || row.fault.isPresent()) {
      String state = row.fault.isPresent() ? "faulty" : "stopped";
      table.row(state, origin.bundle(), origin.version(), row.fault.orElse(""));
      return;
    }
    Map<String, Set<String>> kernels = opsByKindOfKernel(row.extensions);
    if (row.kind() == ServiceKind.CORE && kernels.isEmpty()) {
      String names = String.join(" ", row.names(ServiceKind.CORE));
      table.row(ServiceKind.CORE, origin.bundle(), origin.version(), names);
    }
    for (ServiceKind kind : ServiceKind.named()) {
      if (!row.names(kind).isEmpty()) {
        table.row(kind, origin.bundle(), origin.version(), String.join(" ", row.names(kind)));
      }
    }
    kernels.forEach(
        (kind, ops) ->
            table.row(
                "kernels", origin.bundle(), origin.version(), kind + ": " + String.join(" ", ops)));
  }

  private static Map<String, Set<String>> opsByKindOfKernel(List<Extension> extensions) {
    Map<String, Set<String>> ops = new TreeMap<>();
    for (Extension extension : extensions) {
      if (extension instanceof DeviceKernel kernel) {
        ops.computeIfAbsent(kindOf(kernel), _ -> new TreeSet<>()).addAll(opsOf(kernel));
      }
    }
    return ops;
  }

  /** The listing is where users look for a faulty plug-in, so none may end it. */
  private static List<String> opsOf(DeviceKernel kernel) {
    try {
      return kernel.ops().stream().map(OpId::qualifiedName).toList();
    } catch (RuntimeException | LinkageError e) {
      return List.of("(" + kernel.name() + " threw " + e + ")");
    }
  }

  /** Returns the name of the interface by which a device takes its kernels. */
  private static String kindOf(DeviceKernel kernel) {
    Deque<Class<?>> types = new ArrayDeque<>(List.of(kernel.getClass()));
    while (!types.isEmpty()) {
      Class<?> type = types.remove();
      List<Class<?>> parents = Arrays.asList(type.getInterfaces());
      if (parents.contains(DeviceKernel.class)) {
        return type.getSimpleName();
      }
      types.addAll(parents);
      Optional.ofNullable(type.getSuperclass()).ifPresent(types::add);
    }
    throw new AssertionError(kernel.getClass() + " is a DeviceKernel");
  }

  private static String ranked(Entry entry) {
    return entry.origin().bundle() + " (ranking " + entry.ranking() + ")";
  }
}
