package io.benday.devices.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.pass.Compilation;
import io.benday.plugin.Options;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceDeviceTest {
  private static final String SWAP =
      """
      state a: float32[1] = [1]
      state b: float32[1] = [2]
      sum = Add(a, b)
      output sum
      update a = b
      update b = a
      """;

  private static final class Context implements RunContext {
    final State state = new State();
    final List<String> timed = new ArrayList<>();
    boolean cancelAfterFirstNode;

    @Override
    public State state() {
      return state;
    }

    @Override
    public void checkCancelled() {
      if (cancelAfterFirstNode && !timed.isEmpty()) {
        throw new RunCancelledException("stop");
      }
    }

    @Override
    public boolean isProfiling() {
      return true;
    }

    @Override
    public void record(Node node, String kernel, long nanos) {
      timed.add(node.op().type() + " " + kernel);
    }

    List<Double> values() {
      return state.asMap().values().stream().map(tensor -> tensor.getDouble(0)).toList();
    }
  }

  private final Context context = new Context();

  private static Plan lower(String text) {
    Compilation compilation = PlainCompilation.of(text);
    return new ReferenceDevice()
        .open(compilation.ops(), Options.NONE)
        .lower(compilation.graph(), Scheduler.quickSchedule(compilation.graph()));
  }

  @Test
  void updatesReadTheStateFromBeforeTheRun() {
    lower(SWAP).run(List.of(), context);
    assertThat(context.values()).containsExactly(2.0, 1.0);
    assertThat(context.timed).containsExactly("Add plain");
  }

  @Test
  void aCancelledRunUpdatesNothing() {
    context.cancelAfterFirstNode = true;
    assertThatThrownBy(() -> lower(SWAP).run(List.of(), context))
        .isInstanceOf(RunCancelledException.class);
    assertThat(context.values()).containsExactly(1.0, 2.0);
  }

  @Test
  void outputsShareMemoryWithNothing() {
    Plan plan = lower("input x: float32[1]\nconstant c: float32[1] = [5]\noutput x\noutput c");
    float[] x = {3};
    plan.run(List.of(Tensor.of(x)), context).forEach(output -> ((Tensor) output).setDouble(0, 0));
    assertThat(plan.run(List.of(Tensor.of(x)), context))
        .extracting(output -> ((Tensor) output).getDouble(0))
        .containsExactly(3.0, 5.0);
  }

  @Test
  void aChainHoldsTwoResultsAtItsPeak() {
    Plan plan = lower("input x: float32[10]\na = Neg(x)\nb = Neg(a)\nc = Neg(b)\noutput c");
    assertThat(plan.peakBytes()).isEqualTo(80);
  }

  @Test
  void aChainInPlaceHoldsOneResult() {
    Plan plan =
        lower(
            """
            input x: float32[2,5]
            a = Relu(x) @inplace=ReluInplace(0)
            b = Transpose(a) @inplace=TransposeInplace
            c = Exp(b) @inplace=ExpInplace(0)
            output c
            """);

    assertThat(plan.peakBytes()).isEqualTo(40);
  }

  @Test
  void aWriteThroughAViewSpoilsThoseElementsAlone() {
    String text =
        """
        input x: float32[4]
        left, right = Split(x) @inplace=SplitInplace
        a = Relu(left) @inplace=ReluInplace(0)
        both = Concat(right, a) axis=0 @inplace=ConcatInplace
        output both
        """;
    float[] x = {-1, 2, -3, 4};
    List<Datum> inputs = List.of(Tensor.of(x));

    assertThat(((Tensor) lower(text).run(inputs, context).getFirst()).toFloatArray())
        .containsExactly(-3, 4, 0, 2);
    assertThatThrownBy(() -> lower(text + "output x").run(inputs, context))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("'x' is needed after Relu node for 'a' has written over it");
    assertThat(x).containsExactly(-1, 2, -3, 4);
  }

  @Test
  void aMarkNeverWritesTheState() {
    lower("state s: float32[1] = [-1]\ny = Relu(s) @inplace=ReluInplace(0)\noutput y\noutput s")
        .run(List.of(), context);

    assertThat(context.values()).containsExactly(-1.0);
  }
}
