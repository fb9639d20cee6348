package io.benday.devices.ipusim.lowering;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Copies each update into its state's place as soon as nothing reads the old data, so that a step
 * does not hold all of its weights twice.
 */
final class Updates {
  private final Workshop workshop;
  private final Values values;
  private final Map<Value, List<Graph.Update>> uncomputed = new LinkedHashMap<>();
  private final List<Graph.Update> computed = new ArrayList<>();
  private final List<Residents.Resident> written = new ArrayList<>();
  private final List<Graph.Update> onHost = new ArrayList<>();

  Updates(Workshop workshop, Values values, List<Graph.Update> updates) {
    this.workshop = workshop;
    this.values = values;
    for (Graph.Update update : updates) {
      values.aliases().expectRead(update.value());
      uncomputed.computeIfAbsent(update.value(), _ -> new ArrayList<>()).add(update);
    }
  }

  /** Makes the updates that have become safe, now that these values are there. */
  void after(List<Value> results, Sequence program) {
    for (Value result : results) {
      computed.addAll(Objects.requireNonNullElse(uncomputed.remove(result), List.of()));
    }
    Map<Boolean, List<Graph.Update>> bySafety =
        computed.stream().collect(Collectors.partitioningBy(update -> isSafe(update, program)));
    computed.clear();
    computed.addAll(bySafety.getOrDefault(false, List.of()));
    make(bySafety.getOrDefault(true, List.of()), program);
  }

  /** Makes the rest in one exchange, so that two states can swap their data. */
  void finish(Sequence program) {
    uncomputed.values().forEach(computed::addAll);
    make(computed, program);
  }

  /** Returns the places that hold new state when the program ends. */
  List<Residents.Resident> written() {
    return List.copyOf(written);
  }

  /** Returns the updates of state that tiles cannot hold. */
  List<Graph.Update> onHost() {
    return List.copyOf(onHost);
  }

  private boolean isSafe(Graph.Update update, Sequence program) {
    return Forms.fitsTiles(update.target())
        && values.aliases().readsLeft(update.target()) == 0
        && !values.aliases().hasViewsInUse(placeOf(update, program));
  }

  private Aliases.Held placeOf(Graph.Update update, Sequence program) {
    int home = workshop.residents().homeOf(update.target()).orElseThrow();
    return values.held(update.target(), home, program);
  }

  private void make(List<Graph.Update> updates, Sequence program) {
    List<TileTensor> sources = new ArrayList<>();
    List<TileTensor> places = new ArrayList<>();
    Sequence uploads = new Sequence();
    for (Graph.Update update : updates) {
      if (!Forms.fitsTiles(update.target())) {
        onHost.add(update);
        continue;
      }
      TileTensor place = placeOf(update, program).tensor();
      if (values.isOnlyOnHost(update.value())) {
        uploads.add(values.upload(update.value(), place));
      } else {
        sources.add(values.anywhere(update.value(), program));
        places.add(place);
      }
      written.add(new Residents.Resident(update.target(), place));
      values.aliases().noteRead(update.value());
    }
    if (!updates.isEmpty()) {
      String first = "update of '" + updates.getFirst().target().name() + "'";
      String label = updates.size() == 1 ? first : first + " and others";
      program.add(Program.labelled(label, new Sequence(Program.copy(sources, places), uploads)));
    }
  }
}
