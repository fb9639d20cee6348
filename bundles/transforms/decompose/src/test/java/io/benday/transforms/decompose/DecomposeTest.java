package io.benday.transforms.decompose;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunFailedException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DecomposeTest {
  private static Rewritten decomposed(String op, String... deviceKernels) {
    String text = "input x: float32[2]\ny = test::" + op + "(x) @stage=1\noutput y";
    return TransformCheck.of(new Decompose())
        .on(
            PlainCompilation.of(
                    text,
                    new Square(),
                    new Composite(
                        "Quadruple",
                        parts -> call(parts, "Twice", call(parts, "Twice", parts.input(0)))),
                    new Composite("Twice", parts -> parts.add(parts.input(0), parts.input(0))),
                    new Composite("Endless", parts -> call(parts, "Endless", parts.input(0))))
                .withDevice("test", node -> List.of(deviceKernels).contains(node.op().type())));
  }

  private static Value call(Expansion parts, String type, Value input) {
    return parts.op(new OpId("test", type, 1), input).output();
  }

  @Test
  void expandsRepeatedlyAndKeepsSettings() {
    decomposed("Quadruple")
        .rewritesTo("a = Add(x, x) @stage=1\ny = Add(a, a) @stage=1")
        .andComputesTheSameValues();
  }

  @Test
  void stopsAtWhatTheDeviceHas() {
    decomposed("Quadruple", "Quadruple").changesNothing();
    decomposed("Quadruple", "Twice")
        .rewritesTo("a = test::Twice(x) @stage=1\ny = test::Twice(a) @stage=1");
  }

  @Test
  void prefersAPlainKernelUnlessTheDeviceHasEveryPart() {
    decomposed("Square").changesNothing();
    decomposed("Square", "Mul").rewritesTo("y = Mul(x, x) @stage=1").andComputesTheSameValues();
  }

  @Test
  void blamesAnOpThatNeverBottomsOut() {
    assertThatThrownBy(() -> decomposed("Endless"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("test::Endless of bundle", "without end");
  }

  private static class Composite implements OpDefinition, Decomposable {
    private final String type;
    private final Function<Expansion, Value> rule;

    Composite(String type, Function<Expansion, Value> rule) {
      this.type = type;
      this.rule = rule;
    }

    @Override
    public OpId id() {
      return new OpId("test", type, 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }

    @Override
    public List<Value> decompose(Expansion expansion) {
      return List.of(rule.apply(expansion));
    }
  }

  private static final class Square extends Composite implements PlainKernel {
    Square() {
      super("Square", parts -> parts.mul(parts.input(0), parts.input(0)));
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), x -> x * x);
    }
  }
}
