package io.benday.session;

import io.benday.device.MemorySample;
import io.benday.device.Simulation;
import io.benday.ir.Node;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where the time and memory of one call went. A call may hold several runs: its micro-batches,
 * which are numbered through the whole call, and the update.
 *
 * <p>{@link InferenceSession#profile} and {@link TrainingSession#profile} give one.
 */
public final class Profile {
  /** The kernel of a node that ran on its op's own plain kernel. */
  public static final String PLAIN = "plain";

  /** The kernel of a node that ran on simulated tiles. */
  public static final String TILES = "tiles";

  /** The kernel of a node that a simulated device left to the host. */
  public static final String HOST = "host";

  /**
   * The time of one node of the compiled graph, in one run. Later releases may add components.
   *
   * @param node of the plan's own graph, which must not be edited
   * @param kernel the code that ran it: {@link #PLAIN}, {@link #TILES}, {@link #HOST}, or a name
   *     that the device chose
   * @param microBatch empty where the run was not one of a series, as an update is not
   * @param startNanos counted from the start of the call's first node
   * @param nanos how long it took: measured, or on a simulated device estimated
   */
  public record NodeTime(
      Node node, String kernel, OptionalInt microBatch, long startNanos, long nanos) {
    /** Returns what {@link #nameOf} gives, which other nodes may share. */
    public String name() {
      return nameOf(node);
    }

    /** Returns the op's name, with its domain unless it is a standard op. */
    public String op() {
      return node.op().qualifiedName();
    }
  }

  private final List<NodeTime> nodes;
  private final List<MemorySample> memory;
  private final Optional<Simulation> simulation;
  private final Outputs outputs;

  Profile(
      List<NodeTime> nodes,
      List<MemorySample> memory,
      Optional<Simulation> simulation,
      Outputs outputs) {
    this.nodes = List.copyOf(nodes);
    this.memory = List.copyOf(memory);
    this.simulation = simulation;
    this.outputs = outputs;
  }

  /** Returns a node's name or, if it has none, that of its first output. */
  public static String nameOf(Node node) {
    return node.name().isEmpty() && !node.outputs().isEmpty() ? node.output(0).name() : node.name();
  }

  /**
   * Returns the nodes in the order in which they ran. On a simulated device, their times are
   * estimated cycles at its clock rate.
   */
  public List<NodeTime> nodes() {
    return nodes;
  }

  /** Returns the sum of the nodes' times. */
  public long totalNanos() {
    return nodes.stream().mapToLong(NodeTime::nanos).sum();
  }

  /** Returns the planned memory at each node, of each plan that ran, one plan after another. */
  public List<MemorySample> memoryOverSchedule() {
    return memory;
  }

  /**
   * Returns what a simulated device did, one run after another on one clock. Each tile's memory is
   * that of the run in which it needed most.
   */
  public Optional<Simulation> simulation() {
    return simulation;
  }

  /** Returns the results of the call that was profiled. */
  public Outputs outputs() {
    return outputs;
  }
}
