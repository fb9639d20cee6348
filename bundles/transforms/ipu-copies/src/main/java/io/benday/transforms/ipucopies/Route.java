package io.benday.transforms.ipucopies;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Placement.Site;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The copies of one value. In a pipeline they form one chain, which moves a stage in each cycle.
 */
final class Route {
  /** A pipeline's copies run together, when the stages have done their other work. */
  private static final double LAST_IN_ITS_STAGE = -1e9;

  private final Compilation compilation;
  private final Map<Integer, Integer> ipusByStage;
  private final Value value;
  private final Site home;

  /** The first form of the value that reaches each IPU. Later stages there take it from a stash. */
  private final Map<Integer, Value> arrivals = new HashMap<>();

  private Value head;
  private Site headSite;

  Route(Compilation compilation, Map<Integer, Integer> ipusByStage, Value value, Site home) {
    this.compilation = compilation;
    this.ipusByStage = ipusByStage;
    this.value = value;
    this.home = home;
    this.head = value;
    this.headSite = home;
  }

  void serveReaders() {
    for (Value.Use use : List.copyOf(value.uses())) {
      int ipu = Placement.ipuReading(use);
      if (ipu != home.ipu() && use.node().settings().ipu().isPresent()) {
        use.node().setInput(use.index(), arrivalOn(ipu, use.node()));
      }
    }
  }

  private Value arrivalOn(int ipu, Node reader) {
    if (!compilation.graph().isPipelined()) {
      return arrivals.computeIfAbsent(ipu, _ -> copy(value, home, ipu, reader));
    }
    int lastStage = Site.of(reader).stage();
    while (!arrivals.containsKey(ipu)) {
      int stage = headSite.stage() + 1;
      if (stage > lastStage) {
        throw new InvalidInputException(
            "%s reads '%s' from IPU %d, so it needs a pipeline stage after %d"
                .formatted(reader, value.name(), home.ipu(), home.stage()));
      }
      int next = stage == lastStage ? ipu : ipusByStage.getOrDefault(stage, headSite.ipu());
      head = copy(head, headSite, next, reader);
      headSite = new Site(stage, next);
      arrivals.putIfAbsent(next, head);
    }
    return Objects.requireNonNull(arrivals.get(ipu));
  }

  private Value copy(Value source, Site from, int destination, Node reader) {
    Graph graph = compilation.graph();
    Role role = value.producer().orElse(reader).settings().role();
    Settings settings = Settings.DEFAULT.withRole(role).withIpu(from.ipu());
    if (graph.isPipelined()) {
      settings = settings.withStage(from.stage()).withPriority(LAST_IN_ITS_STAGE);
    }
    Value copy =
        compilation
            .emitter(settings)
            .op(Placement.IPU_COPY, source)
            .with(Placement.SOURCES, new long[] {from.ipu()})
            .with(Placement.DESTINATION, destination)
            .output();
    graph.rename(copy, graph.freshName(value.name() + "_c" + destination));
    return copy;
  }
}
