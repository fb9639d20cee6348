package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.itests.Hosted;
import io.benday.pass.Patterns;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.SessionOptions;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.Test;

/** Five scaled windows of one matrix compete for its memory. {@link InPlacingIT} runs in Felix. */
public class InPlacingTest extends Hosted {
  private static final int SIDE = 10;

  private record Window(String name, int top, int bottom, int left, int right, float factor) {}

  /** Of these, only c and d meet. */
  private static final List<Window> BLOCKS =
      List.of(
          new Window("a", 0, 3, 0, 3, 1.1f),
          new Window("b", 3, 6, 1, 5, 2.2f),
          new Window("c", 6, 9, 0, 5, 3.3f),
          new Window("d", 7, 10, 1, 4, 4.4f));

  /** It meets every block. */
  private static final Window BAND = new Window("band", 0, 10, 1, 4, 7.7f);

  @Test
  public void aWindowThatMeetsAllOthersShutsThemOutIfItChoosesFirst() {
    check(1, "band");
  }

  @Test
  public void disjointWindowsAreAllWrittenInPlaceIfTheyChooseFirst() {
    check(-1, "a", "b", "c");
  }

  private void check(int sign, String... inPlace) {
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      SessionOptions options =
          SessionOptions.defaults()
              .withDevice(device)
              .withPatterns(Patterns.parse("none,+InPlace"));
      Ir ir = benday().prepare(model(sign), options);

      assertThat(ir.nodesOfType("Concat")).hasSize(1);
      assertThat(ir.nodesOfType("ConcatInplace")).isEmpty();
      assertThat(ir.nodesOfType("Slice")).isEmpty();
      assertThat(ir.nodesOfType("SliceInplace")).hasSize(5);
      assertThat(ir.nodesOfType("Scale")).hasSize(5 - inPlace.length);
      assertThat(ir.nodesOfType("ScaleInplace").stream().map(node -> node.name()).toList())
          .containsExactlyInAnyOrder(inPlace);
      try (InferenceSession session = InferenceSession.fromIr(ir)) {
        float[] x = matrix();

        assertThat(session.run(Tensor.of(x, SIDE, SIDE)).floats())
            .containsExactly(product(), Offset.offset(1e-4f));
        assertThat(x).containsExactly(matrix());
      }
    }
  }

  private Model model(int sign) {
    Builder builder = benday().builder(9);
    Value x = builder.input("x", DataType.FLOAT32, SIDE, SIDE);
    List<Value> blocks = BLOCKS.stream().map(block -> scaled(builder, x, block, sign)).toList();
    Value joined = builder.op(OpId.onnx("Concat").since(9), blocks).with("axis", 1).output();
    builder.inPlacePreferences(joined, Map.of("ConcatInplace", -10.0));
    builder.output("y", builder.apply("MatMul", scaled(builder, x, BAND, sign), joined));
    return builder.build();
  }

  private static Value scaled(Builder builder, Value x, Window window, int sign) {
    Value slice =
        builder
            .op("Slice", x)
            .with("starts", new long[] {window.top, window.left})
            .with("ends", new long[] {window.bottom, window.right})
            .output();
    builder.inPlacePreferences(slice, Map.of("SliceInplace", 1000.0));
    float factor = sign * window.factor;
    Value scaled =
        builder.op(OpId.graphcore("Scale"), List.of(slice)).with("scale", factor).output();
    scaled.producer().orElseThrow().setName(window.name);
    return builder.inPlacePreferences(scaled, Map.of("ScaleInplace", 10.0 + factor));
  }

  private static float[] matrix() {
    float[] x = new float[SIDE * SIDE];
    for (int index = 0; index < x.length; index++) {
      x[index] = (float) Math.sin(index);
    }
    return x;
  }

  /** The band times the row of blocks. Each term has two factors, so their sign cancels. */
  private static float[] product() {
    float[] x = matrix();
    float[] y = new float[SIDE * 15];
    int at = 0;
    for (int row = 0; row < SIDE; row++) {
      for (Window block : BLOCKS) {
        for (int column = block.left; column < block.right; column++) {
          double sum = 0;
          for (int k = 0; k < 3; k++) {
            sum += (double) x[row * SIDE + BAND.left + k] * x[(block.top + k) * SIDE + column];
          }
          y[at++] = (float) (sum * BAND.factor * block.factor);
        }
      }
    }
    return y;
  }
}
