package io.benday.ops.toy;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** Stands in for the op bundles, which this one cannot depend on. */
public record ToyOp(OpId id, Function<Operands, ValueType> type, Consumer<Invocation> kernel)
    implements OpDefinition, PlainKernel {
  /** Returns Add, Mul, Neg, Relu and Loose, whose result's shape is never inferred; and more. */
  public static OpCatalog catalog(Extension... more) {
    Registry registry = Registry.of(List.of());
    ToyOp loose =
        new ToyOp(
            OpId.onnx("Loose").since(1),
            operands -> operands.tensor(0).withShape(Shape.UNRANKED),
            call -> call.setOutput(0, call.input(0)));
    List<Extension> all =
        new ArrayList<>(
            List.of(
                binary("Add", Double::sum),
                binary("Mul", (a, b) -> a * b),
                unary("Neg", x -> -x),
                unary("Relu", x -> Math.max(x, 0)),
                loose));
    all.addAll(List.of(more));
    for (Extension extension : all) {
      registry = registry.with(extension);
    }
    return new OpCatalog(registry);
  }

  public static ToyOp unary(String name, DoubleUnaryOperator function) {
    return new ToyOp(
        OpId.onnx(name).since(1),
        operands -> operands.floating(0),
        call -> call.output(0).mapFrom(call.input(0), function));
  }

  private static ToyOp binary(String name, DoubleBinaryOperator function) {
    return new ToyOp(
        OpId.onnx(name).since(1),
        operands -> operands.floating(0).withShape(operands.shape(0).broadcast(operands.shape(1))),
        call -> {
          for (long i = 0; i < call.output(0).size(); i++) {
            double left = call.input(0).getDouble(i % call.input(0).size());
            double right = call.input(1).getDouble(i % call.input(1).size());
            call.output(0).setDouble(i, function.applyAsDouble(left, right));
          }
        });
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(type.apply(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    kernel.accept(call);
  }
}
