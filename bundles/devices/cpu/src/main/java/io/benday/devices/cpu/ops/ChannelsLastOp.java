package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * A windowed op on images whose channels are the last axis, so that a pixel is one run of memory.
 * It has the attributes of the ordinary op that it stands for.
 */
abstract class ChannelsLastOp implements OpDefinition, Decomposable {
  private final OpId id;

  ChannelsLastOp(OpId id) {
    this.id = id;
  }

  abstract Shape outputShape(Operands operands);

  /** Emits the ordinary op, whose result has its channels first. */
  abstract Value spellOrdinary(Expansion node);

  @Override
  public final OpId id() {
    return id;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(operands.tensor(0).withShape(outputShape(operands)));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value ordinary = spellOrdinary(node);
    return List.of(node.transpose(ordinary, CpuOps.toChannelsLast(ordinary.shape().rank())));
  }

  static Value channelsFirst(Expansion node, int input) {
    return node.transpose(node.input(input), CpuOps.toChannelsFirst(node.shape(input).rank()));
  }

  /** Returns the shape that sliding a window over input 0 gives. */
  static Shape windowed(Operands operands, long[] kernel, long channels) {
    Shape x = operands.shape(0);
    Window window = Window.of(operands.attributes(), x.slice(1, x.rank() - 1).dims(), kernel);
    long[] dims = x.withDim(-1, channels).dims();
    for (int axis = 0; axis < window.rank(); axis++) {
      dims[1 + axis] = window.output(axis);
    }
    return Shape.of(dims);
  }

  static Shape pooled(Operands operands) {
    return windowed(
        operands, operands.attributes().getInts("kernel_shape"), operands.shape(0).dim(-1));
  }

  /**
   * Returns the shape that an input holds as data, channels first, with the channels moved last.
   */
  static Shape statedShape(Operands operands, int input) {
    Shape stated = Shape.of(operands.known(input).toLongArray());
    return ElementMap.dense(stated).permute(CpuOps.toChannelsLast(stated.rank())).shape();
  }
}
