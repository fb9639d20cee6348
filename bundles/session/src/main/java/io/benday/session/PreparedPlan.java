package io.benday.session;

import io.benday.device.InputLayout;
import io.benday.device.MemorySample;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.remote.RemoteBuffer;
import io.benday.session.compile.Compiled;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/**
 * What compiling for one set of input shapes gave: a report, and nothing to run or close. The
 * session keeps the plan itself. See {@link InferenceSession#prepare} and {@link
 * TrainingSession#prepare}.
 */
public final class PreparedPlan {
  /** What a node has in common with its twin in a copy of the graph. */
  private record Identity(String op, List<String> reads, List<String> outputs) {
    static Identity of(Node node) {
      return new Identity(
          node.op().qualifiedName(),
          node.reads().stream().map(Value::name).toList(),
          node.outputs().stream().map(Value::name).toList());
    }
  }

  private final long peakBytes;
  private final SortedMap<Integer, RemoteBuffer> remoteBuffers;
  private final List<MemorySample> memory;
  private final Optional<Map<String, InputLayout>> inputLayouts;
  private final Set<Identity> onHost;

  /** Takes the plan that is fed and, with accumulation, then that of the update. */
  PreparedPlan(List<Compiled> parts) {
    this.peakBytes = parts.getFirst().plan().peakBytes();
    this.remoteBuffers = parts.getFirst().plan().remoteBuffers();
    this.inputLayouts = parts.getFirst().plan().inputLayouts();
    this.memory = parts.stream().flatMap(it -> it.plan().memoryOverSchedule().stream()).toList();
    this.onHost =
        parts.stream()
            .flatMap(part -> part.hostNodes().stream())
            .map(Identity::of)
            .collect(Collectors.toUnmodifiableSet());
  }

  /** Returns the planned peak of activations, gradients and scratch, without weights and state. */
  public long peakBytes() {
    return peakBytes;
  }

  /** Returns the remote buffers that the plan loads or stores, by id. */
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return remoteBuffers;
  }

  /**
   * Returns the planned memory at each node that does work. With accumulation, the update's nodes
   * follow those of one micro-batch.
   */
  public List<MemorySample> memoryOverSchedule() {
    return memory;
  }

  /** Returns the layout of each fed input by its name, if the device has tiles. */
  public Optional<Map<String, InputLayout>> inputLayouts() {
    return inputLayouts;
  }

  /**
   * Returns whether the device has no form of a node, and leaves it to the host.
   *
   * @param node of the {@link Ir} that the session runs, or of one that was prepared in the same
   *     way
   */
  public boolean runsOnHost(Node node) {
    return onHost.contains(Identity.of(node));
  }
}
