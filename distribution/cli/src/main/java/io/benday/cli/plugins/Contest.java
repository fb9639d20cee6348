package io.benday.cli.plugins;

import io.benday.ir.OpId;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.plugin.Registry.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One name that several bundles provide.
 *
 * @param name for an op, with the first version at which they contend
 * @param losers one entry for each other bundle
 */
record Contest(ServiceKind kind, String name, Entry winner, List<Entry> losers) {
  static List<Contest> in(Registry registry) {
    List<Contest> contests = new ArrayList<>();
    OpCatalog catalog = new OpCatalog(registry);
    for (ServiceKind kind : ServiceKind.named()) {
      Map<String, List<Entry>> byName =
          registry.entries().stream()
              .filter(entry -> kind.includes(entry.extension()))
              .collect(
                  Collectors.groupingBy(
                      entry -> entry.extension().name(), TreeMap::new, Collectors.toList()));
      byName.forEach(
          (name, rivals) ->
              contests.addAll(
                  kind == ServiceKind.OPS
                      ? atEachVersion(rivals, catalog)
                      : List.of(among(kind, name, rivals.getFirst(), rivals))));
    }
    return contests.stream().filter(contest -> !contest.losers.isEmpty()).toList();
  }

  /** A definition covers its version and later ones, so the winner may change with the version. */
  private static List<Contest> atEachVersion(List<Entry> rivals, OpCatalog catalog) {
    List<Contest> contests = new ArrayList<>();
    for (int version : rivals.stream().mapToInt(it -> idOf(it).version()).sorted().toArray()) {
      OpId op = idOf(rivals.getFirst()).since(version);
      List<Entry> covering = rivals.stream().filter(it -> idOf(it).version() <= version).toList();
      OpDefinition chosen = catalog.find(op).orElse(null);
      for (Entry entry : covering) {
        if (entry.extension().equals(chosen)) {
          Contest contest = among(ServiceKind.OPS, op.toString(), entry, covering);
          if (contests.isEmpty() || !contests.getLast().order().equals(contest.order())) {
            contests.add(contest);
          }
        }
      }
    }
    return contests;
  }

  private static Contest among(ServiceKind kind, String name, Entry winner, List<Entry> rivals) {
    Set<Origin> seen = new HashSet<>(Set.of(winner.origin()));
    return new Contest(
        kind, name, winner, rivals.stream().filter(it -> seen.add(it.origin())).toList());
  }

  private static OpId idOf(Entry entry) {
    return ((OpDefinition) entry.extension()).id();
  }

  private List<Origin> order() {
    List<Origin> order = new ArrayList<>(List.of(winner.origin()));
    losers.forEach(loser -> order.add(loser.origin()));
    return order;
  }

  boolean isTied() {
    return losers.getFirst().ranking() == winner.ranking();
  }
}
