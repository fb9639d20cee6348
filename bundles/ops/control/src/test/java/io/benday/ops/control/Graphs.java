package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.Scheduler;
import io.benday.op.Evaluator;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import java.util.Map;

final class Graphs {
  private Graphs() {}

  /** Returns the outputs of a graph that has no inputs. */
  static List<Tensor> run(String text) {
    return run(PlainCompilation.of(text));
  }

  static List<Tensor> run(PlainCompilation compilation) {
    Graph graph = compilation.graph();
    return new Evaluator(compilation.ops())
            .evaluate(
                Scheduler.quickSchedule(graph),
                Map.of(),
                graph.outputs().stream().map(Graph.Output::value).toList())
            .stream()
            .map(Tensor.class::cast)
            .toList();
  }
}
