package io.benday.tile.ops;

import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.linear.Contraction;
import io.benday.tile.linear.Layouts;
import io.benday.tile.linear.MatrixShapes;
import io.benday.tile.linear.Multiplication;
import io.benday.tile.linear.Operand;
import io.benday.tile.linear.Partition;
import io.benday.tile.linear.Planner;
import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Matrix products by NumPy's rule: leading axes broadcast, and a vector acts as a row or a column.
 * A whole batch is planned together. Operands may have any layout, but those that the {@code
 * create} methods give need the least exchange.
 */
public final class MatMuls {
  private MatMuls() {}

  /** Returns the product, planned with {@link ProductOptions#DEFAULT}. */
  public static TileTensor multiply(
      TileGraph graph, TileTensor left, TileTensor right, Sequence program, String name) {
    return multiply(graph, left, right, ProductOptions.DEFAULT, program, name);
  }

  /**
   * Returns the product of {@code [..., m, k]} and {@code [..., k, n]}, which have one element
   * type, as {@code [..., m, n]}.
   */
  public static TileTensor multiply(
      TileGraph graph,
      TileTensor left,
      TileTensor right,
      ProductOptions options,
      Sequence program,
      String name) {
    MatrixShapes shapes = new MatrixShapes(left.type(), right.type());
    Partition plan = Planner.plan(graph, shapes.sum, options.availableMemory());
    boolean swapLeft = liesTransposed(graph, left);
    boolean swapRight = liesTransposed(graph, right);
    Contraction sum = swapLeft ? shapes.sum.transposing(Operand.LEFT) : shapes.sum;
    sum = swapRight ? sum.transposing(Operand.RIGHT) : sum;
    return new Multiplication(graph, sum, plan, program, name)
        .of(
            shapes.grouped(Operand.LEFT, left, swapLeft),
            shapes.grouped(Operand.RIGHT, right, swapRight),
            options.resultOf(sum.type()))
        .reshape(shapes.result);
  }

  /** Returns the plan that {@link #multiply} follows for operands of these types. */
  public static ProductPlan plan(
      TileGraph graph, TensorType left, TensorType right, ProductOptions options) {
    return ProductPlan.of(graph, new MatrixShapes(left, right).sum, options);
  }

  /** Adds a variable to be the left operand, spread over the tiles that read it. */
  public static TileTensor createLeft(
      TileGraph graph, TensorType left, TensorType right, ProductOptions options, String name) {
    TileTensor variable = graph.addVariable(name, left);
    map(graph, new MatrixShapes(left, right), options, Operand.LEFT, variable, false);
    return variable;
  }

  /** Adds a variable to be the right operand, spread over the tiles that read it. */
  public static TileTensor createRight(
      TileGraph graph, TensorType left, TensorType right, ProductOptions options, String name) {
    TileTensor variable = graph.addVariable(name, right);
    map(graph, new MatrixShapes(left, right), options, Operand.RIGHT, variable, false);
    return variable;
  }

  /** Adds a variable whose {@link #transpose} is to be the left operand, of type {@code left}. */
  public static TileTensor createTransposedLeft(
      TileGraph graph, TensorType left, TensorType right, ProductOptions options, String name) {
    TileTensor variable = graph.addVariable(name, transposed(left));
    map(graph, new MatrixShapes(left, right), options, Operand.LEFT, transpose(variable), true);
    return variable;
  }

  /** Adds a variable whose {@link #transpose} is to be the right operand, of type {@code right}. */
  public static TileTensor createTransposedRight(
      TileGraph graph, TensorType left, TensorType right, ProductOptions options, String name) {
    TileTensor variable = graph.addVariable(name, transposed(right));
    map(graph, new MatrixShapes(left, right), options, Operand.RIGHT, transpose(variable), true);
    return variable;
  }

  /** Returns the view with the last two axes swapped. A vector stays as it is. */
  public static TileTensor transpose(TileTensor matrices) {
    return matrices.dimShuffle(swappedAxes(matrices.rank()));
  }

  private static TensorType transposed(TensorType type) {
    Shape shape = type.shape();
    return TensorType.of(
        type.dataType(),
        LongStream.of(swappedAxes(shape.rank())).map(axis -> shape.dim((int) axis)).toArray());
  }

  private static long[] swappedAxes(int rank) {
    return LongStream.range(0, rank)
        .map(axis -> rank < 2 || axis < rank - 2 ? axis : 2L * rank - 3 - axis)
        .toArray();
  }

  private static void map(
      TileGraph graph,
      MatrixShapes shapes,
      ProductOptions options,
      Operand operand,
      TileTensor tensor,
      boolean swapped) {
    if (shapes.result.size() == 0) {
      graph.mapLinearlyInTurn(tensor);
      return;
    }
    Layouts.map(
        graph,
        swapped ? shapes.sum.transposing(operand) : shapes.sum,
        Planner.plan(graph, shapes.sum, options.availableMemory()),
        operand,
        shapes.grouped(operand, tensor, swapped),
        shapes.repeats(operand));
  }

  /** Returns whether memory runs down the columns. Fetching it in that order keeps runs long. */
  private static boolean liesTransposed(TileGraph graph, TileTensor matrices) {
    return matrices.rank() >= 2
        && matrices.size() > 0
        && matrices.dim(-2) > 1
        && matrices.dim(-1) > 1
        && !startsWithARun(graph, matrices)
        && startsWithARun(graph, transpose(matrices));
  }

  private static boolean startsWithARun(TileGraph graph, TileTensor matrices) {
    TileTensor pair = matrices;
    for (int axis = 0; axis < matrices.rank(); axis++) {
      pair = pair.slice(axis, 0, axis == matrices.rank() - 1 ? 2 : 1);
    }
    Collection<List<Indices>> regions = graph.regions(pair).values();
    return regions.size() == 1 && regions.iterator().next().size() == 1;
  }
}
