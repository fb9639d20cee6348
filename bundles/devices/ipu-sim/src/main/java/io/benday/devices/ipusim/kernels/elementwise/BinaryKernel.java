package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.plugin.Option;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.UnaryFunction;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The ops on two or more tensors that broadcast against each other. */
@Component(service = TileKernel.class)
public final class BinaryKernel extends RuleKernel {
  public BinaryKernel() {
    pair("Add", BinaryOp.ADD);
    pair("And", BinaryOp.LOGICAL_AND);
    pair("BitwiseAnd", BinaryOp.BITWISE_AND);
    pair("BitwiseOr", BinaryOp.BITWISE_OR);
    pair("BitwiseXor", BinaryOp.BITWISE_XOR);
    pair("Div", BinaryOp.DIVIDE);
    pair("Equal", BinaryOp.EQUAL);
    pair("Greater", BinaryOp.GREATER_THAN);
    pair("GreaterOrEqual", BinaryOp.GREATER_THAN_EQUAL);
    pair("Less", BinaryOp.LESS_THAN);
    pair("LessOrEqual", BinaryOp.LESS_THAN_EQUAL);
    pair("Mul", BinaryOp.MULTIPLY);
    pair("Or", BinaryOp.LOGICAL_OR);
    pair("Pow", BinaryOp.POWER);
    pair("Sub", BinaryOp.SUBTRACT);
    pair("Xor", BinaryOp.NOT_EQUAL);
    rule(OpId.graphcore("Atan2"), (steps, node) -> apply(steps, node, BinaryOp.ATAN2));
    rule("BitShift", BinaryKernel::shift);
    rule("Mod", BinaryKernel::mod);
    rule("Max", (steps, node) -> fold(steps, node, BinaryOp.MAXIMUM, node.dataType(0)));
    rule("Min", (steps, node) -> fold(steps, node, BinaryOp.MINIMUM, node.dataType(0)));
    rule("Sum", BinaryKernel::sum);
    rule("Where", (steps, _) -> steps.select(steps.read(1), steps.read(2), steps.read(0)));
    rule("Clip", BinaryKernel::clip);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(BroadcastOption.OPTIMISES);
  }

  private void pair(String type, BinaryOp op) {
    rule(type, (steps, node) -> apply(steps, node, op));
  }

  /** Before opset 7, an attribute may line the second input up with any axis of the first. */
  private static TileTensor apply(ThriftySteps steps, Operands node, BinaryOp op) {
    boolean byAxis =
        node.opset() < 7
            && node.attributes().getFlag("broadcast", false)
            && node.attributes().has("axis")
            && node.shape(1).rank() > 0;
    if (!byAxis) {
      return steps.map(op, steps.take(0), steps.take(1));
    }
    Shape left = node.shape(0);
    int end = left.axis(node.attributes().getInt("axis")) + node.shape(1).rank();
    return steps.map(op, steps.take(0), steps.read(1, left.rank() - end));
  }

  private static TileTensor shift(ThriftySteps steps, Operands node) {
    boolean left = node.attributes().getString("direction").equals("LEFT");
    return apply(steps, node, left ? BinaryOp.SHIFT_LEFT : BinaryOp.SHIFT_RIGHT);
  }

  private static TileTensor mod(ThriftySteps steps, Operands node) {
    boolean truncates = node.attributes().getFlag("fmod", false);
    return apply(steps, node, truncates ? BinaryOp.REMAINDER : BinaryOp.MODULO);
  }

  /** Partial sums of halves are kept as floats, so that the result is rounded once. */
  private static TileTensor sum(ThriftySteps steps, Operands node) {
    DataType type = node.dataType(0);
    boolean widens = node.inputCount() > 2 && type.isFloating() && type.byteSize() == 2;
    return steps.cast(fold(steps, node, BinaryOp.ADD, widens ? DataType.FLOAT32 : type), type);
  }

  private static TileTensor fold(ThriftySteps steps, Operands node, BinaryOp op, DataType type) {
    TileTensor result = steps.cast(steps.read(0), type);
    for (int input = 1; input < node.inputCount(); input++) {
      result = steps.map(op, result, steps.cast(steps.read(input), type));
    }
    return result;
  }

  private static TileTensor clip(ThriftySteps steps, Operands node) {
    if (node.opset() < 11) {
      double min = node.attributes().getFloat("min", -Float.MAX_VALUE);
      double max = node.attributes().getFloat("max", Float.MAX_VALUE);
      return steps.map(UnaryFunction.simple(x -> Math.min(max, Math.max(min, x))), steps.take(0));
    }
    // The upper bound is read after the first step, which so must not overwrite it.
    TileTensor max = node.has(2) ? steps.read(2).reshape(Shape.SCALAR) : null;
    TileTensor x = max != null && max.intersects(steps.read(0)) ? steps.read(0) : steps.take(0);
    if (node.has(1)) {
      x = steps.map(BinaryOp.MAXIMUM, x, steps.read(1).reshape(Shape.SCALAR));
    }
    return max == null ? x : steps.map(BinaryOp.MINIMUM, x, max);
  }
}
