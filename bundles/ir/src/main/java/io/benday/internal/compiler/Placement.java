package io.benday.internal.compiler;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.plugin.Option;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says where the values of a placed graph live, and names the ops that move them. */
public final class Placement {
  /** How many IPUs a graph may be placed on; 0 where the user does not say. */
  public static final Option<Long> IPUS = Option.integer("ipus", 0, 1);

  /**
   * Moves each input from its entry of {@link #SOURCES} to the IPU {@link #DESTINATION}. The node
   * has the place that it sends from; in a pipeline, its results arrive in the next stage.
   */
  public static final OpId IPU_COPY = OpId.graphcore("IpuCopy");

  public static final String SOURCES = "sources";
  public static final String DESTINATION = "destination";

  /** Keeps a value for later stages, in a ring of {@link #RING_SIZE} entries. */
  public static final OpId STASH = OpId.graphcore("Stash");

  public static final String RING_SIZE = "size";

  /** Takes a micro-batch's entry back from a ring. */
  public static final OpId RESTORE = OpId.graphcore("Restore");

  /** A stage and an IPU, ordered by the stage first. What a node does not give is 0. */
  public record Site(int stage, int ipu) implements Comparable<Site> {
    public static Site of(Node node) {
      return new Site(node.settings().stage().orElse(0), node.settings().ipu().orElse(0));
    }

    @Override
    public int compareTo(Site other) {
      return stage == other.stage
          ? Integer.compare(ipu, other.ipu)
          : Integer.compare(stage, other.stage);
    }
  }

  private final boolean pipelined;
  private final Map<Value, Value> updates = new HashMap<>();

  public Placement(Graph graph) {
    pipelined = graph.isPipelined();
    graph.updates().forEach(update -> updates.put(update.target(), update.value()));
  }

  /** Returns the IPU of each variable by its name, and nothing where the graph is not placed. */
  public static Map<String, Integer> variableIpus(Graph graph) {
    if (graph.nodes().stream().allMatch(node -> node.settings().ipu().isEmpty())) {
      return Map.of();
    }
    Placement placement = new Placement(graph);
    Map<String, Integer> ipus = new HashMap<>();
    for (Value variable : graph.sources(Value.Kind.VARIABLE)) {
      placement.homeOf(variable).ifPresent(home -> ipus.put(variable.name(), home.ipu()));
    }
    return Map.copyOf(ipus);
  }

  /** Returns the IPU that a node expects one of its operands on. */
  public static int ipuReading(Value.Use use) {
    Node node = use.node();
    if (Replicas.isCollective(node)) {
      return ipuOfReplica(node, use.index());
    }
    return node.is(IPU_COPY)
        ? (int) node.attributes().getInts(SOURCES)[use.index()]
        : Site.of(node).ipu();
  }

  private static int ipuOfReplica(Node collective, int operand) {
    long[] ipus = Replicas.ipusOf(collective);
    return (int) ipus[operand % ipus.length];
  }

  /**
   * Returns where a value first is. For one that no node computes, that is where it is first read
   * or updated. Constants, and state that only the host writes, have no home: every IPU has them.
   */
  public Optional<Site> homeOf(Value value) {
    if (value.producer().isPresent()) {
      return value.producer().map(producer -> arrival(producer, value));
    }
    if (value.kind() == Value.Kind.CONSTANT
        || (value.kind() == Value.Kind.STATE && !updates.containsKey(value))) {
      return Optional.empty();
    }
    Optional<Node> writer = Optional.ofNullable(updates.get(value)).flatMap(Value::producer);
    return Stream.concat(
            value.uses().stream().map(use -> new Site(Site.of(use.node()).stage, ipuReading(use))),
            writer.stream().map(Site::of))
        .min(Comparator.naturalOrder());
  }

  private Site arrival(Node producer, Value value) {
    Site site = Site.of(producer);
    if (Replicas.isCollective(producer)) {
      return new Site(site.stage, ipuOfReplica(producer, producer.outputs().indexOf(value)));
    }
    return producer.is(IPU_COPY)
        ? new Site(
            pipelined ? site.stage + 1 : site.stage,
            (int) producer.attributes().getInt(DESTINATION))
        : site;
  }
}
