package io.benday.devices.ipusim.lowering;

import io.benday.ir.Node;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes views for the ops that only repeat, move or blank input 0's elements, in ways that no one
 * strided map describes. Running the op on the elements' positions shows where each goes.
 */
final class Rearrangements {
  private static final List<String> OPS =
      List.of("DepthToSpace", "Pad", "SpaceToDepth", "Tile", "Trilu");

  /** The one other input that has the data's type. */
  private static final int PAD_VALUE = 2;

  private Rearrangements() {}

  static boolean covers(Node node) {
    return OPS.stream().anyMatch(node::is)
        && node.reads().stream().skip(1).allMatch(input -> input.constant().isPresent());
  }

  static TileTensor view(OpCatalog ops, TileGraph graph, Node node, TileTensor source) {
    Tensor first = evaluate(ops, node, counting(source.shape(), 0));
    Tensor second = evaluate(ops, node, counting(source.shape(), 1));
    Indices.Builder positions = new Indices.Builder();
    long blank = -1;
    for (long index = 0; index < first.size(); index++) {
      boolean isBlank = Double.compare(first.getDouble(index), second.getDouble(index)) == 0;
      positions.add(isBlank ? source.size() : first.getLong(index));
      blank = isBlank ? index : blank;
    }
    List<TileTensor> pool = new ArrayList<>(List.of(source.flatten()));
    if (blank >= 0) {
      Tensor filler = Tensor.zeros(TensorType.of(source.dataType(), 1));
      filler.copyFrom(0, evaluate(ops, node, Tensor.zeros(source.type())), blank, 1);
      pool.add(graph.addConstant(node.output(0).name() + "/padding", filler));
      graph.mapLinearlyInTurn(pool.getLast());
    }
    return TileTensor.concat(0, pool).select(positions.build()).reshape(first.shape());
  }

  private static Tensor counting(Shape shape, long from) {
    double[] numbers = LongStream.range(from, from + shape.size()).asDoubleStream().toArray();
    return Tensor.of(numbers, numbers.length).reshape(shape);
  }

  private static Tensor evaluate(OpCatalog ops, Node node, Tensor data) {
    List<@Nullable Datum> inputs = new ArrayList<>(List.of(data));
    for (int index = 1; index < node.inputCount(); index++) {
      Tensor given = node.hasInput(index) ? node.input(index).constant().orElseThrow() : null;
      boolean isPadValue = node.is("Pad") && index == PAD_VALUE;
      inputs.add(given != null && isPadValue ? given.cast(data.dataType()) : given);
    }
    return (Tensor) new Evaluator(ops).evaluate(node, inputs).getFirst();
  }
}
