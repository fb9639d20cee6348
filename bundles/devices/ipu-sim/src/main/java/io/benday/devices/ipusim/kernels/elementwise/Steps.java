package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.tensor.DataType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.UnaryFunction;
import io.benday.tile.ops.UnaryOp;
import java.util.Locale;

/** Adds element-wise tile ops to the program of one node. Each step has the node's name. */
public class Steps {
  private final Growth growth;

  protected Steps(Growth growth) {
    this.growth = growth;
  }

  public final Growth growth() {
    return growth;
  }

  public final TileGraph graph() {
    return growth.graph();
  }

  public final Sequence program() {
    return growth.program();
  }

  /** Returns what a profile calls the step that does this part of the node's work. */
  public String name(String part) {
    return growth.name();
  }

  protected final String name(Enum<?> op) {
    return name(op.name().toLowerCase(Locale.ROOT));
  }

  public final TileTensor scalar(DataType type, double value) {
    return ElementwiseOps.scalar(graph(), type, value);
  }

  /** Returns the tensor itself if it has that type. */
  public final TileTensor cast(TileTensor x, DataType type) {
    return x.dataType() == type
        ? x
        : ElementwiseOps.cast(graph(), x, type, program(), name("cast"));
  }

  public final TileTensor map(UnaryOp op, TileTensor x) {
    return ElementwiseOps.map(graph(), op, x, program(), name(op));
  }

  final TileTensor map(UnaryFunction function, TileTensor x) {
    return ElementwiseOps.map(graph(), function, x, program(), name("map"));
  }

  public final TileTensor map(BinaryOp op, TileTensor a, TileTensor b) {
    return ElementwiseOps.map(graph(), op, a, b, program(), name(op), BroadcastOption.of(growth));
  }

  /** Works in place on a tensor that the node may overwrite, and returns it. */
  public final TileTensor update(UnaryOp op, TileTensor own) {
    ElementwiseOps.mapInPlace(graph(), op, own, program(), name(op));
    return own;
  }

  final TileTensor update(UnaryFunction function, TileTensor own) {
    ElementwiseOps.mapInPlace(graph(), function, own, program(), name("map"));
    return own;
  }

  public final TileTensor update(BinaryOp op, TileTensor own, TileTensor other) {
    ElementwiseOps.mapInPlace(
        graph(), op, own, other, program(), name(op), BroadcastOption.of(growth));
    return own;
  }

  public final TileTensor select(TileTensor ifTrue, TileTensor ifFalse, TileTensor condition) {
    return ElementwiseOps.select(graph(), ifTrue, ifFalse, condition, program(), name("select"));
  }
}
