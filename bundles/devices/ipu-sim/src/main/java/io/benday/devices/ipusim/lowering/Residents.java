package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tile.TileTensor;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The constants, weights and state of a plan, which stay on the tiles from run to run. */
public final class Residents {
  private record Key(Value value, int ipu) {}

  /** One copy of a value. */
  public record Resident(Value value, TileTensor tensor) {}

  private final Map<Key, Resident> residents = new LinkedHashMap<>();
  private final Map<Value, Integer> homes = new HashMap<>();
  private final Workshop workshop;

  Residents(Workshop workshop, Graph graph) {
    this.workshop = workshop;
    Placement placement = new Placement(graph);
    for (Graph.Update update : graph.updates()) {
      Value target = update.target();
      homes.put(target, placement.homeOf(target).map(Placement.Site::ipu).orElse(0));
    }
  }

  public static boolean isResident(Value value) {
    return switch (value.kind()) {
      case CONSTANT, VARIABLE, STATE -> true;
      case INPUT, CAPTURE, RESULT -> false;
    };
  }

  /** Returns the one IPU that keeps a value that the plan updates. Others are on each reader's. */
  Optional<Integer> homeOf(Value value) {
    return Optional.ofNullable(homes.get(value));
  }

  /**
   * Returns whether an IPU keeps a value. Replicas hold the same weights and shared state, and each
   * would make the same update, so only the first one's is simulated.
   */
  boolean isKeptOn(Value value, int ipu) {
    int replicas = Replicas.count(workshop.options());
    return isResident(value) && homeOf(value).orElse(ipu) / replicas == ipu / replicas;
  }

  Resident on(Value value, int ipu) {
    return residents.computeIfAbsent(
        new Key(value, ipu),
        _ -> {
          TileTensor tensor = workshop.create(value, ipu);
          workshop.graph().keepAlive(tensor);
          return new Resident(value, tensor);
        });
  }

  List<Resident> constants() {
    return residents.values().stream()
        .filter(resident -> resident.value.kind() == Value.Kind.CONSTANT)
        .toList();
  }
}
