package io.benday.tile.ops;

import static io.benday.tensor.DataType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Attributes;
import io.benday.op.Window;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.TileTensor;
import org.junit.jupiter.api.Test;

/** Worked examples. The device's tests compare random windows with the plain kernels. */
class PoolingTest {
  /** Over five elements: {pad, 0, 1}, {1, 2, 3} and {3, 4, pad}. */
  private static final Window WINDOW =
      Window.of(
          Attributes.NONE.with("strides", new long[] {2}).with("pads", new long[] {1, 1}),
          new long[] {5},
          new long[] {3});

  private final ScatteredOperands on = new ScatteredOperands(Target.mk2());
  private final TileTensor x = on.add(Tensor.of(new float[] {-4, -2, -7, -2, 8}, 1, 1, 5));
  private final TileTensor dy = on.add(Tensor.of(new float[] {6, 12, 24}, 1, 1, 3));

  @Test
  void paddingIsNeverTheMaximumAndTheFirstOfEqualOnesWins() {
    assertThat(on.run(Pooling.max(on.graph, x, WINDOW, on.program, "p")).toFloatArray())
        .containsExactly(-2, -2, 8);
    assertThat(on.run(Pooling.argMax(on.graph, x, WINDOW, false, on.program, "p")).toLongArray())
        .containsExactly(1, 1, 4);
    assertThat(on.run(Pooling.maxGradient(on.graph, dy, x, WINDOW, on.program, "p")).toFloatArray())
        .containsExactly(0, 18, 0, 0, 24);
  }

  @Test
  void paddingCountsInAMeanOnlyIfAskedFor() {
    assertThat(on.run(Pooling.average(on.graph, x, WINDOW, false, on.program, "p")).toFloatArray())
        .containsExactly(-3, -11f / 3, 3);
    assertThat(on.run(Pooling.average(on.graph, x, WINDOW, true, on.program, "p")).toFloatArray())
        .containsExactly(-2, -11f / 3, 2);
    TileTensor dx = Pooling.averageGradient(on.graph, dy, WINDOW, false, on.program, "p");
    assertThat(on.run(dx).toFloatArray()).containsExactly(3, 7, 4, 16, 12);
  }

  @Test
  void oneLongChannelIsSharedByTilesWhoseBlocksOverlap() {
    Tensor data = on.numbers(FLOAT32, 0, 1000, 1, 1, 1000);
    Window window = Window.of(Attributes.NONE, new long[] {1000}, new long[] {2});
    Tensor y = on.run(Pooling.max(on.graph, on.add(data), window, on.program, "p"));

    assertThat(on.trace.total().vertices().get("MaxPool")).isGreaterThan(10);
    for (int i = 0; i < 999; i++) {
      assertThat(y.getLong(i)).isEqualTo(Math.max(data.getLong(i), data.getLong(i + 1)));
    }
  }
}
