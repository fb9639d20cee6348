package io.benday.devices.ipusim.lowering;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the output of a concatenation or a padding as a view. */
final class Assemblies {
  /** The output's elements from {@code target} on are a run of the joined parts' elements. */
  private record Run(long target, long source, long count) {}

  private Assemblies() {}

  static TileTensor assemble(
      OpCatalog ops,
      TileGraph graph,
      Node node,
      List<ElementMap> placements,
      List<TileTensor> parts) {
    Value output = node.output(0);
    List<Run> runs = runsOf(placements);
    List<TileTensor> pool = new ArrayList<>(parts.stream().map(TileTensor::flatten).toList());
    long covered = parts.stream().mapToLong(TileTensor::size).sum();
    long size = output.shape().size();
    runs.add(new Run(size, 0, 0));

    int paddingStep = 0;
    if (covered < size) {
      Tensor padding = paddingOf(ops, node, parts.size(), runs, size - covered);
      TileTensor constant = graph.addConstant(output.name() + "/padding", padding);
      graph.mapLinearlyInTurn(constant);
      pool.add(constant);
      paddingStep = padding.size() == 1 ? 0 : 1;
    }

    Indices.Builder positions = new Indices.Builder();
    long filled = 0;
    long nextPadding = covered;
    for (Run run : runs) {
      long gap = run.target - filled;
      positions.add(nextPadding, gap, paddingStep).add(run.source, run.count, 1);
      nextPadding += gap * paddingStep;
      filled = run.target + run.count;
    }
    return TileTensor.concat(0, pool).select(positions.build()).reshape(output.shape());
  }

  /** Returns the runs in the output's order. */
  private static List<Run> runsOf(List<ElementMap> placements) {
    List<Run> runs = new ArrayList<>();
    for (ElementMap placement : placements) {
      Indices.of(placement)
          .forEachRun(
              (first, count, step) -> {
                long length = step == 1 ? count : 1;
                for (long done = 0; done < count; done += length) {
                  long source = runs.isEmpty() ? 0 : runs.getLast().source + runs.getLast().count;
                  runs.add(new Run(first + done * step, source, length));
                }
              });
    }
    runs.sort(Comparator.comparingLong(Run::target));
    return runs;
  }

  /** Asks the op what lies between the runs. Where that is all alike, returns one element. */
  private static Tensor paddingOf(OpCatalog ops, Node node, int parts, List<Run> runs, long size) {
    List<@Nullable Datum> inputs = new ArrayList<>();
    for (Value input : node.inputs()) {
      inputs.add(
          input == null
              ? null
              : inputs.size() < parts
                  ? Tensor.zeros(input.tensorType())
                  : input.constant().orElseThrow());
    }
    Tensor whole = (Tensor) new Evaluator(ops).evaluate(node, inputs).getFirst();
    Tensor padding = Tensor.zeros(TensorType.of(whole.dataType(), size));
    long filled = 0;
    long taken = 0;
    for (Run run : runs) {
      padding.copyFrom(taken, whole, filled, run.target - filled);
      taken += run.target - filled;
      filled = run.target + run.count;
    }
    boolean alike = padding.rows(1, size).contentEquals(padding.rows(0, size - 1));
    return alike ? padding.rows(0, 1).copy() : padding;
  }
}
