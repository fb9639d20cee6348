package io.benday.internal.compiler;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.List;

/**
 * One stage of a pipelined graph, as a plain graph for one micro-batch. Of each ring it sees that
 * micro-batch's entry alone, as a ring of size 1.
 *
 * @param arguments for each input of {@code graph}, the whole graph's value that it stands for
 * @param results for each output of {@code graph}, likewise
 */
public record PipelineStage(
    Graph graph, List<Node> schedule, List<Value> arguments, List<Value> results) {
  /** Returns the number of stages, those of the backward pass included. */
  public static int count(Graph pipelined) {
    return 1
        + pipelined.nodes().stream()
            .mapToInt(node -> Placement.Site.of(node).stage())
            .max()
            .orElse(0);
  }

  /**
   * Returns a graph's stages in rising order.
   *
   * @throws InvalidModelException if a value reaches a later stage other than by a copy from the
   *     stage before, or a ring that is large enough
   */
  public static List<PipelineStage> split(Graph pipelined, List<Node> schedule) {
    return new StageSplitter(pipelined).split(schedule);
  }
}
