package io.benday.devices.ipusim.kernels.elementwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Cost;
import io.benday.devices.ipusim.OnIpuSim;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.op.Elementwise;
import io.benday.op.OpDefinition;
import io.benday.plugin.Registry;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.PlainCompilation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElementwiseKernelsTest {
  private static final List<DataType> TYPES =
      List.of(
          DataType.FLOAT16,
          DataType.FLOAT32,
          DataType.FLOAT64,
          DataType.INT8,
          DataType.INT64,
          DataType.UINT64,
          DataType.BOOL);

  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double[] FLOATS = {
    -INFINITY,
    -1e30,
    -9,
    -2.5,
    -1,
    -0.7,
    -1e-9,
    0,
    0.3,
    0.5,
    1,
    1.5,
    3,
    12,
    1e30,
    INFINITY,
    Double.NaN
  };

  /** None is a zero in any type, so all may divide. */
  private static final long[] INTEGERS = {
    Long.MIN_VALUE + 1, -(1L << 55) - 1, -7, -2, -1, 1, 2, 3, 100, (1L << 53) + 1, Long.MAX_VALUE
  };

  /** The calls of the ops that take more than x, or x and y. */
  private static final Map<String, List<String>> CALLS =
      Map.of(
          "Where", List.of("(c, x, y)"),
          "Clip", List.of("(x)", "(x, s)", "(x, _, s)", "(x, s, s)"),
          "Mod", List.of("(x, y)", "(x, y) fmod=1"),
          "Cast", List.of("(x) to=1", "(x) to=7", "(x) to=9", "(x) to=10", "(x) to=2"),
          "Gelu", List.of("(x)", "(x) approximate=\"tanh\""),
          "IsInf", List.of("(x)", "(x) detect_negative=0", "(x) detect_positive=0"),
          "PRelu", List.of("(x, s)", "(x, x)"),
          "BitShift", List.of("(x, y) direction=\"LEFT\"", "(x, y) direction=\"RIGHT\""),
          "ai.graphcore::IncrementMod@1", List.of("(x) increment=1.0 modulus=3.0"),
          "Max", List.of("(x)", "(x, y, s)"));

  /** A variable on tiles has one type for good, so BitCast is left to the host. */
  static Stream<String> installedOps() {
    return Registry.discover(OnIpuSim.class.getClassLoader()).all(OpDefinition.class).stream()
        .filter(Elementwise.class::isInstance)
        .filter(definition -> !definition.name().equals("BitCast"))
        .map(definition -> definition.id().toString().replaceFirst("^(\\w+)@.*", "$1@24"));
  }

  /** Every pair of awkward numbers meets, in each of the types that the op takes. */
  @ParameterizedTest
  @MethodSource("installedOps")
  void everyInstalledOpHasATileFormThatAgreesWithItsPlainKernel(String op) {
    List<String> calls = CALLS.getOrDefault(op.replace("@24", ""), List.of("(x)", "(x, y)"));
    List<String> checked = new ArrayList<>();
    for (DataType type : TYPES) {
      for (String call : calls) {
        Tensor samples = (type.isFloating() ? Tensor.of(FLOATS) : Tensor.of(INTEGERS)).cast(type);
        if (type == DataType.BOOL) {
          samples = Tensor.of(new boolean[] {false, true});
        }
        String text =
            """
            input x: %1$s[%2$d,1]
            input y: %1$s[%2$d]
            input c: bool[%2$d]
            input s: %1$s[]
            z = %3$s%4$s
            output z
            """
                .formatted(type, samples.size(), op, call);
        if (isValid(text)) {
          assertAgreesElementByElement(
              OnIpuSim.of("%s", text)
                  .feeding("x", samples.reshape(Shape.of(samples.size(), 1)))
                  .feeding("y", samples)
                  .feeding("s", Tensor.scalar(type, 2)),
              text);
          checked.add(text);
        }
      }
    }
    assertThat(checked).as("valid calls; add one to CALLS").isNotEmpty();
  }

  private static boolean isValid(String text) {
    try {
      return PlainCompilation.of(text).graph().value("z").type().isStatic();
    } catch (InvalidModelException _) {
      return false;
    }
  }

  private static void assertAgreesElementByElement(OnIpuSim graph, String text) {
    OnIpuSim.Result result = graph.run();
    Tensor actual = result.outputs().getFirst();
    Tensor expected = graph.expected().getFirst();
    assertThat(result.onHost()).as(text).isEmpty();
    assertThat(actual.type()).as(text).isEqualTo(expected.type());
    double share = expected.dataType() == DataType.FLOAT64 ? 1e-12 : 2e-7;
    for (long i = 0; i < expected.size(); i++) {
      double wanted = expected.getDouble(i);
      boolean close =
          expected.dataType().isFloating()
              && Double.isFinite(wanted)
              && Math.abs(actual.getDouble(i) - wanted) <= share * Math.abs(wanted);
      if (!close) {
        assertThat(actual.format(i)).as("element %d of%n%s", i, text).isEqualTo(expected.format(i));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Celu(x) alpha=2.0",
        "Elu(x) alpha=0.3",
        "Selu(x) alpha=2.0 gamma=3.0",
        "HardSigmoid(x) alpha=0.7 beta=0.1",
        "LeakyRelu(x) alpha=0.2",
        "Shrink(x) lambd=1.0 bias=0.4",
        "Swish@24(x) alpha=2.0",
        "ThresholdedRelu(x) alpha=0.2",
        "IsInf(x) detect_negative=0 detect_positive=0",
        "ai.graphcore::Scale@1(x) scale=0.3",
        "Clip@6(x) min=-0.5 max=0.25",
        "Sub@6(x, v) broadcast=1 axis=1",
        "PRelu@6(x, v)",
        "Pow(x, n)",
        "CastLike(x, n)",
        "Sum(x, x, x)"
      })
  void attributesAndOldOpsetsCount(String call) {
    OnIpuSim.of(
            """
            input x: float32[2,5,30]
            input v: float32[5]
            constant n: int32[] = [3]
            y = %s
            output y
            """,
            call)
        .agreesOnTiles();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void aSumOfHalvesIsRoundedOnce(DataType type) {
    OnIpuSim.of("input x: %1$s[1]\ninput y: %1$s[1]\nz = Sum(x, y, y, y, y)\noutput z", type)
        .feeding("x", Tensor.filled(TensorType.of(type, 1), 2048))
        .feeding("y", Tensor.filled(TensorType.of(type, 1), type == DataType.FLOAT16 ? 1 : 8))
        .within(0)
        .agreesOnTiles();
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "[0,3]", "[1]"})
  void emptyTensorsAndScalarsWork(String shape) {
    OnIpuSim.of(
            """
            input x: float32%s
            constant one: float32[1,1] = [1]
            a = Exp(x)
            b = Less(a, one)
            y = Where(b, x, one)
            output y
            """,
            shape)
        .agreesOnTiles();
  }

  @Test
  void anIntegerDivisorOfZeroIsBadInput() {
    OnIpuSim graph =
        OnIpuSim.of("input x: int32[1]\ny = Div(x, x)\noutput y")
            .feeding("x", Tensor.of(new int[] {0}));

    assertThatThrownBy(graph::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("division by zero");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Add(x, v) @inplace=AddLhsInplace(0)",
        "Mul(v, x) @inplace=MulRhsInplace(1)",
        "Pow(x, two) @inplace=PowLhsInplace(0)",
        "Clip(x, _, two) @inplace=ClipInplace(0)",
        "Elu(x) @inplace=EluInplace(0)"
      })
  void anInPlaceMarkIsFollowed(String call) {
    OnIpuSim.Result result =
        OnIpuSim.of(
                """
                input x: float32[40,8]
                input v: float32[1,1,8]
                constant two: float32[] = [2]
                y = %s
                output y
                """,
                call)
            .agreesOnTiles();

    assertThat(result.vertices()).isNotEmpty().allMatch(kind -> kind.endsWith("InPlace"));
  }

  @Test
  void aConstantScalarNeedsNoExchange() {
    OnIpuSim.Result result =
        OnIpuSim.of("input x: float32[999]\nconstant c: float32[] = [2]\ny = Div(c, x)\noutput y")
            .agreesOnTiles();

    assertThat(result.total(Cost::exchangeBytes)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"FLOAT8E4M3FN, 1e6, 448", "FLOAT8E5M2, -1e6, -57344", "INT4, 2.75, 3"})
  void aCastToANarrowTypeSaturatesAndRounds(DataType type, double x, double expected) {
    OnIpuSim cast =
        OnIpuSim.of("input x: float32[]\ny = Cast(x) to=%d\noutput y", type.onnxCode())
            .feeding("x", Tensor.scalar(DataType.FLOAT32, x));

    assertThat(cast.run().outputs().getFirst().getDouble(0)).isEqualTo(expected);
  }

  @Test
  void theBroadcastVerticesCanBeSwitchedOff() {
    OnIpuSim graph =
        OnIpuSim.of("input x: float32[16,64]\ninput v: float32[16,1]\ny = Sub(x, v)\noutput y");

    assertThat(graph.agreesOnTiles().vertices()).containsExactly("BroadcastScalar1D");
    assertThat(graph.option("enableVectorBroadcastOptimisations", false).agreesOnTiles().vertices())
        .containsExactly("BinaryOp1D");
  }

  @Test
  void theSwitchAlsoCoversTheBiasOfAProduct() {
    OnIpuSim graph =
        OnIpuSim.of(
                """
                input a: float32[16,4]
                input b: float32[4,64]
                input c: float32[16,1]
                y = Gemm(a, b, c)
                output y
                """)
            .option("tilesPerIpu", 1);

    assertThat(graph.agreesOnTiles().vertices()).anyMatch(kind -> kind.startsWith("Broadcast"));
    assertThat(graph.option("enableVectorBroadcastOptimisations", false).agreesOnTiles().vertices())
        .noneMatch(kind -> kind.startsWith("Broadcast"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 1472})
  void noiseIsTheSameOnAnyNumberOfTiles(int tiles) {
    OnIpuSim.of(
            """
            input key: int64[3]
            constant shape: int64[2] = [37, 11]
            y = io.benday::UniformNoise@1(key, shape) first=5
            output y
            """)
        .feeding("key", Tensor.of(new long[] {42, -1, 1L << 40}))
        .tiles(tiles)
        .within(0)
        .agreesOnTiles();
  }
}
