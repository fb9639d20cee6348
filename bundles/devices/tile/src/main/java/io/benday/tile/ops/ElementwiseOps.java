package io.benday.tile.ops;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.elementwise.Formula;
import io.benday.tile.elementwise.Mapper;
import io.benday.tile.elementwise.Shortcuts;
import java.util.List;

/**
 * Ops that work element by element, on operands that broadcast by NumPy's rule. A new result has
 * the layout of the best-spread operand that holds no element twice, and else a linear one.
 *
 * <p>An op in place writes over its first operand, which must be {@linkplain TileTensor#isWritable
 * writable} and have the result's type and shape. Other operands may overlap it.
 */
public final class ElementwiseOps {
  private ElementwiseOps() {}

  /** Returns a constant of rank 0. Element-wise vertices hold it themselves, with no exchange. */
  public static TileTensor scalar(TileGraph graph, DataType type, double value) {
    return scalar(graph, Tensor.scalar(type, value));
  }

  /** Returns a constant with the shape and the one element of the data. */
  public static TileTensor scalar(TileGraph graph, Tensor data) {
    if (data.size() != 1) {
      throw new IllegalArgumentException(data.type() + " is no scalar");
    }
    TileTensor constant = graph.addConstant("scalar " + data.format(0), data);
    graph.mapLinearlyInTurn(constant);
    return constant;
  }

  /** Returns a new tensor with the op's result for each element. */
  public static TileTensor map(
      TileGraph graph, UnaryOp op, TileTensor x, Sequence program, String name) {
    return new Mapper(graph, op.formula(x.dataType()), program, name).toNew(List.of(x));
  }

  /** Replaces each element by the op's result for it. */
  public static void mapInPlace(
      TileGraph graph, UnaryOp op, TileTensor x, Sequence program, String name) {
    new Mapper(graph, op.formula(x.dataType()), program, name).inPlace(List.of(x));
  }

  /** Returns a new tensor of the same type, with the function's result for each element. */
  public static TileTensor map(
      TileGraph graph, UnaryFunction function, TileTensor x, Sequence program, String name) {
    return new Mapper(graph, function.formula(x.dataType()), program, name).toNew(List.of(x));
  }

  /** Replaces each element by the function's result for it. */
  public static void mapInPlace(
      TileGraph graph, UnaryFunction function, TileTensor x, Sequence program, String name) {
    new Mapper(graph, function.formula(x.dataType()), program, name).inPlace(List.of(x));
  }

  /** Returns a new tensor of {@code a op b}, planned with the default options. */
  public static TileTensor map(
      TileGraph graph, BinaryOp op, TileTensor a, TileTensor b, Sequence program, String name) {
    return map(graph, op, a, b, program, name, ElementwiseOptions.DEFAULT);
  }

  /**
   * Returns a new tensor of {@code a op b}, in the shape that the two broadcast to.
   *
   * @throws IllegalArgumentException if the op does not take their element types
   */
  public static TileTensor map(
      TileGraph graph,
      BinaryOp op,
      TileTensor a,
      TileTensor b,
      Sequence program,
      String name,
      ElementwiseOptions options) {
    Formula formula = op.formula(a.dataType(), b.dataType());
    return new Mapper(graph, formula, shortcuts(op, options), program, name).toNew(List.of(a, b));
  }

  /** Replaces {@code a} by {@code a op b}, planned with the default options. */
  public static void mapInPlace(
      TileGraph graph, BinaryOp op, TileTensor a, TileTensor b, Sequence program, String name) {
    mapInPlace(graph, op, a, b, program, name, ElementwiseOptions.DEFAULT);
  }

  /** Replaces {@code a} by {@code a op b}. Only {@code b} may need broadcasting. */
  public static void mapInPlace(
      TileGraph graph,
      BinaryOp op,
      TileTensor a,
      TileTensor b,
      Sequence program,
      String name,
      ElementwiseOptions options) {
    Formula formula = op.formula(a.dataType(), b.dataType());
    new Mapper(graph, formula, shortcuts(op, options), program, name).inPlace(List.of(a, b));
  }

  private static Shortcuts shortcuts(BinaryOp op, ElementwiseOptions options) {
    Shortcuts.Vectors vectors =
        switch (op) {
          case ADD, SUBTRACT, MULTIPLY -> Shortcuts.Vectors.ARITHMETIC;
          case DIVIDE -> Shortcuts.Vectors.DIVISION;
          default -> Shortcuts.Vectors.NONE;
        };
    return new Shortcuts(options.usesVectorBroadcasts(), op.isCommutative(), vectors);
  }

  /** Takes the first tensor's element where the condition holds, and else the second's. */
  public static TileTensor select(
      TileGraph graph,
      TileTensor ifTrue,
      TileTensor ifFalse,
      TileTensor condition,
      Sequence program,
      String name) {
    if (ifTrue.dataType() != ifFalse.dataType() || condition.dataType() != DataType.BOOL) {
      throw new IllegalArgumentException(
          "select takes two tensors of one type and then a condition of bools, not %s, %s and %s"
              .formatted(ifTrue, ifFalse, condition));
    }
    return new Mapper(graph, Formula.select(ifTrue.dataType()), program, name)
        .toNew(List.of(ifTrue, ifFalse, condition));
  }

  /** Returns a new tensor, even of the same type. Floats round, and integers truncate and wrap. */
  public static TileTensor cast(
      TileGraph graph, TileTensor x, DataType type, Sequence program, String name) {
    return new Mapper(graph, Formula.cast(x.dataType(), type), program, name).toNew(List.of(x));
  }

  /** Sets every element of a writable tensor. */
  public static void fill(
      TileGraph graph, TileTensor x, double value, Sequence program, String name) {
    new Mapper(graph, Formula.fill(x.dataType(), value), program, name).over(x);
  }
}
