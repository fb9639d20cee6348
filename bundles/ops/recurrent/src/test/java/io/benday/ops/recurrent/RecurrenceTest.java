package io.benday.ops.recurrent;

import static io.benday.internal.testing.TestData.wave;

import io.benday.ir.Attribute;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Expected values are ONNX Runtime's. */
class RecurrenceTest {
  private static final OpCheck RNN = OpCheck.of("RNN");
  private static final OpCheck GRU = OpCheck.of("GRU");
  private static final OpCheck LSTM = OpCheck.of("LSTM");

  private static final OpCheck SMALL_LSTM =
      LSTM.on(wave(2, 1, 3), wave(1, 8, 3), wave(1, 8, 2), wave(1, 16));

  @Test
  void rnnAddsBothBiases() {
    RNN.on(wave(3, 1, 2), wave(1, 2, 2), wave(1, 2, 2), wave(1, 4))
        .gives(
            Tensor.of(
                new float[] {-0.188520f, -0.165832f, 0.718644f, -0.634565f, -0.630690f, 0.615767f},
                3,
                1,
                1,
                2),
            Tensor.of(new float[] {-0.630690f, 0.615767f}, 1, 1, 2));
  }

  @Test
  void readsEachSequenceBackFromItsOwnEndWhateverThePaddingHolds() {
    Tensor x = wave(3, 3, 2);
    x.setDouble(x.size() - 1, Double.NaN);
    RNN.with("direction", "reverse")
        .on(x, wave(1, 1, 2), wave(1, 1, 1), null, lengths(3, 1, 0), wave(1, 3, 1))
        .gives(
            Tensor.of(
                new float[] {-0.452281f, 0.138760f, 0, 0.705334f, 0, 0, 0.334258f, 0, 0},
                3,
                1,
                3,
                1),
            Tensor.of(new float[] {-0.452281f, 0.138760f, 0}, 1, 3, 1));
  }

  @Test
  void gruResetsBeforeOrAfterItsProduct() {
    OpCheck gru =
        GRU.on(wave(2, 1, 3), wave(1, 6, 3), wave(1, 6, 2), wave(1, 12), null, wave(1, 1, 2));
    gru.gives(
        Tensor.of(new float[] {0.106491f, -0.067842f, -0.276297f, 0.060375f}, 2, 1, 1, 2),
        Tensor.of(new float[] {-0.276297f, 0.060375f}, 1, 1, 2));
    gru.with("linear_before_reset", true)
        .gives(
            Tensor.of(new float[] {0.430036f, -0.046213f, -0.105513f, 0.086231f}, 2, 1, 1, 2),
            Tensor.of(new float[] {-0.105513f, 0.086231f}, 1, 1, 2));
  }

  @Test
  void layoutPutsTheBatchFirstInInputsAndOutputs() {
    GRU.with("layout", 1)
        .with("direction", "bidirectional")
        .on(wave(2, 3, 2), wave(2, 3, 2), wave(2, 3, 1), null, lengths(3, 2), wave(2, 2, 1))
        .gives(
            Tensor.of(
                new float[] {
                  -0.443558f,
                  -0.488432f,
                  -0.672563f,
                  -0.503025f,
                  -0.319782f,
                  -0.666428f,
                  -0.284156f,
                  -0.148918f,
                  0.054695f,
                  -0.351591f,
                  0,
                  0
                },
                2,
                3,
                2,
                1),
            Tensor.of(new float[] {-0.319782f, -0.488432f, 0.054695f, -0.148918f}, 2, 2, 1));
  }

  @Test
  void lstmTakesEveryInputInBothDirections() {
    LSTM.with("direction", "bidirectional")
        .on(
            wave(2, 2, 3),
            wave(2, 4, 3),
            wave(2, 4, 1),
            wave(2, 8),
            lengths(1, 2),
            wave(2, 2, 1),
            wave(2, 2, 1),
            wave(2, 3))
        .gives(
            Tensor.of(
                new float[] {
                  -0.080592f, -0.251934f, 0.469843f, 0.154609f, 0, -0.030657f, 0, 0.044058f
                },
                2,
                2,
                2,
                1),
            Tensor.of(new float[] {-0.080592f, -0.030657f, 0.469843f, 0.154609f}, 2, 2, 1),
            Tensor.of(new float[] {-0.636369f, -0.760967f, 0.747009f, 0.194612f}, 2, 2, 1))
        .outputs(3)
        .hasCorrectGradient();
  }

  @Test
  void lstmCouplesAndClipsItsGates() {
    SMALL_LSTM
        .with("input_forget", true)
        .with("clip", 0.4f)
        .gives(Tensor.of(new float[] {0.090586f, -0.082294f, 0.168173f, -0.046103f}, 2, 1, 1, 2));
  }

  @Test
  void onlyActivationsWithParametersConsumeThem() {
    SMALL_LSTM
        .with("activations", names("HardSigmoid", "Softsign", "ScaledTanh"))
        .with("activation_alpha", new Attribute.OfFloats(List.of(0.3f, 1.5f)))
        .with("activation_beta", new Attribute.OfFloats(List.of(0.4f, 0.7f)))
        .gives(Tensor.of(new float[] {0.094873f, 0, 0.270530f, -0.002531f}, 2, 1, 1, 2));
  }

  @Test
  void takesAThousandSteps() {
    Tensor one = Tensor.of(new float[] {1}, 1, 1, 1);
    Tensor sums = Tensor.of(LongStream.rangeClosed(1, 1000).toArray(), 1000, 1, 1, 1);
    RNN.with("activations", names("Relu"))
        .on(Tensor.filled(TensorType.of(DataType.FLOAT32, 1000, 1, 1), 1), one, one)
        .gives(sums.cast(DataType.FLOAT32));
  }

  @Test
  void takesNoStepsOrNoSequences() {
    RNN.on(wave(0, 1, 3), wave(1, 2, 3), wave(1, 2, 2))
        .gives(wave(0, 1, 1, 2), Tensor.of(new float[2], 1, 1, 2));
    RNN.on(wave(2, 0, 3), wave(1, 2, 3), wave(1, 2, 2)).gives(wave(2, 1, 0, 2), wave(1, 0, 2));
  }

  @Test
  void infersAllButTheLength() {
    LSTM.with("direction", "bidirectional")
        .onTypes("float32[?,5,3]", "float32[2,16,3]", "float32[2,16,4]")
        .infers("float32[?,2,5,4]", "float32[2,5,4]", "float32[2,5,4]");
    GRU.with("layout", 1)
        .with("hidden_size", 4)
        .onTypes("float32[*]", "float32[*]", "float32[*]")
        .infers("float32[?,?,1,4]", "float32[?,1,4]");
  }

  @Test
  void refusesLengthsOutsideTheInput() {
    for (int length : new int[] {-1, 3}) {
      RNN.on(wave(2, 1, 3), wave(1, 2, 3), wave(1, 2, 2), null, lengths(length))
          .isRejected("lengths must be 0 to 2");
    }
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    SMALL_LSTM.with("direction", "both").isRejected("forward, reverse or bidirectional");
    SMALL_LSTM.with("direction", "bidirectional").isRejected("W must have shape [2,8,3]");
    SMALL_LSTM.with("hidden_size", 3).isRejected("W must have shape [1,12,3]");
    SMALL_LSTM.with("clip", -1f).isRejected("clip must be positive");
    SMALL_LSTM.with("activations", names("Tanh")).isRejected("must name 3 functions");
    SMALL_LSTM.with("activations", names("Tanh", "Gelu", "Tanh")).isRejected("'Gelu' is none of");
    RNN.on(wave(2, 3), wave(1, 2, 3), wave(1, 2, 2)).isRejected("X must have 3 dimensions");
  }

  private static Attribute names(String... names) {
    return new Attribute.OfStrings(List.of(names));
  }

  private static Tensor lengths(int... lengths) {
    return Tensor.of(lengths);
  }
}
