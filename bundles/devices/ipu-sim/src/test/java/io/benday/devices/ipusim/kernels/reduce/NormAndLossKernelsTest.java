package io.benday.devices.ipusim.kernels.reduce;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.devices.ipusim.OnIpuSim;
import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NormAndLossKernelsTest {
  @Property(seed = "1", tries = 50)
  void normalisesAlongAnyAxis(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(1 + draw.random.nextInt(4), 0);
    draw.graph(
            """
            %s
            y = %s axis=%d
            output y
            """,
            draw.view("x", draw.oneOf("float32", "float16", "float64"), dims),
            draw.oneOf(
                "Softmax(x)",
                "Softmax@11(x)",
                "LogSoftmax(x)",
                "Hardmax(x)",
                "Hardmax@11(x)",
                "LpNormalization(x)",
                "LpNormalization(x) p=1"),
            draw.axis(dims))
        .agreesOnTiles();
  }

  @Property(seed = "2", tries = 25)
  void standardisesTheLastAxes(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(1 + draw.random.nextInt(4), 3);
    String type = draw.oneOf("float32", "float16");
    draw.graph(
            """
            %1$s
            input scale: %2$s[%3$d]
            input bias: %2$s[%3$d]
            y, mean, inverse = LayerNormalization(x, scale, bias) axis=%4$d
            z = RMSNormalization@23(x, scale) axis=%4$d epsilon=0.1
            output y
            output mean
            output inverse
            output z
            """,
            draw.view("x", type, dims), type, dims[dims.length - 1], draw.axis(dims))
        .agreesOnTiles();
  }

  @Test
  void theOtherNormsDecomposeIntoTileOps() {
    OnIpuSim.of(
            """
            input x: float32[3,4,5,6]
            input s: float32[4]
            input b: float32[4]
            input m: float32[4]
            v = Abs(m)
            inferred = BatchNormalization(x, s, b, m, v)
            trained, mean, variance = BatchNormalization(x, s, b, m, v) training_mode=1
            instance = InstanceNormalization(x, s, b)
            group = GroupNormalization(x, s, b) num_groups=2
            standard = MeanVarianceNormalization(x)
            local = LRN(x) size=3
            output inferred
            output trained
            output mean
            output variance
            output instance
            output group
            output standard
            output local
            """)
        .agreesOnTiles();
  }

  @Property(seed = "3", tries = 40)
  void lossesTakeWeightsAndIgnoredLabels(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    Shape scores = Shape.of(draw.dims(2 + draw.random.nextInt(3), 1));
    boolean ignoring = draw.random.nextBoolean();
    Shape samples = scores.slice(0, 1).concat(scores.slice(2, scores.rank()));
    Tensor labels = draw.integers(ignoring ? -1 : 0, scores.dim(1), samples.dims());
    String type = draw.oneOf("float32", "float16");
    draw.graph(
            """
            %1$s
            input labels: %2$s
            input signed: %3$s[%4$d]
            w = Abs(signed)
            a = NegativeLogLikelihoodLoss(x, labels%5$s) reduction="%6$s" %7$s
            b, logarithms = SoftmaxCrossEntropyLoss(x, labels%5$s) reduction="%6$s" %7$s
            output a
            output b
            output logarithms
            """,
            draw.view("x", type, scores.dims()),
            labels.type(),
            type,
            scores.dim(1),
            draw.oneOf("", ", w"),
            draw.oneOf("none", "sum", "mean"),
            ignoring ? "ignore_index=-1" : "")
        .feeding("labels", labels)
        .agreesOnTiles();
  }

  @Test
  void aNegativeLabelDoesNotCountFromTheEnd() {
    OnIpuSim loss =
        OnIpuSim.of(
                """
                input x: float32[2,5]
                input labels: int64[2]
                y = SoftmaxCrossEntropyLoss(x, labels)
                output y
                """)
            .feeding("labels", Tensor.of(new long[] {4, -1}, 2));

    assertThatThrownBy(loss::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("label -1 at position 1 is out of range");
  }
}
