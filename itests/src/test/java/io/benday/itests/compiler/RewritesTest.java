package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.pass.Patterns;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The optional rewrites in whole sessions: they change no result, and save what they promise. */
class RewritesTest {
  private static final Benday BENDAY = Benday.onClassPath();
  private static final SessionOptions DEFAULTS = SessionOptions.defaults().withThreads(1);
  private static final SessionOptions PLAIN =
      DEFAULTS.withDevice("reference").withPatterns(Patterns.parse("none"));
  private static final String FACTOR = "batchSerializationFactor";

  /** Something for each pattern and for each of the simplifying transforms. */
  private static final String REDUNDANT =
      """
      input x: float32[5,6]
      input t: int64[5]
      input w: float32[6,6]
      constant zero: int64[1] = [0]
      constant one: int64[1] = [1]
      constant three: int64[1] = [3]
      constant four: int64[1] = [4]
      constant wide: int64[2] = [5, 3]
      constant picks: int64[3] = [0, 2, 4]
      h = MatMul(x, w)
      left, right = Split(h) axis=1 num_outputs=2
      outer = Slice(h, one, four, one)
      inner = Slice(outer, zero, three, one)
      picked = Gather(h, picks) axis=1
      a = Tanh(left)
      b = Tanh(left)
      minus = ai.graphcore::Scale@1(right) scale=-1.0
      pair = Sum(a, minus)
      column = Unsqueeze(t, one)
      spread = Expand(column, wide)
      floats = Cast(spread) to=1
      sum = Sum(pair, b, inner, picked, floats)
      same = Max(sum)
      deep = Unsqueeze(same, one)
      turned = Transpose(deep) perm=[1,0,2]
      flat = Squeeze(turned, zero)
      two = Concat(flat, a) axis=1
      scores = Concat(two, b) axis=1
      p = Softmax(scores)
      loss = ai.graphcore::Nll@1(p, t)
      output loss
      """;

  private static final String CONVOLUTIONAL =
      """
      input x: float32[5,2,6,6]
      input t: int64[5]
      input w: float32[4,2,3,3]
      input wScale: float32[4]
      input wBias: float32[4]
      input wOut: float32[3,4]
      constant mean: float32[4] = [0, 0, 0, 0]
      constant variance: float32[4] = [1, 1, 1, 1]
      constant ratio: float32[] = [0.3]
      constant on: bool[] = [true]
      c = Conv(x, w) pads=[1,1,1,1]
      n, m, v = BatchNormalization(c, wScale, wBias, mean, variance) training_mode=1
      d = Dropout(n, ratio, on)
      p = MaxPool(d) kernel_shape=[2,2] strides=[2,2]
      q = AveragePool(p) kernel_shape=[3,3]
      f = Flatten(q)
      scores = Gemm(f, wOut) transB=1
      loss = SoftmaxCrossEntropyLoss(scores, t) ignore_index=1
      output loss
      output d
      """;

  private static String twoLayers(
      int rows, int hidden, String firstMarks, String between, String secondMarks) {
    return """
        input x: float32[%1$d,8]
        input t: int64[%1$d]
        input w: float32[8,%2$d]
        input wOut: float32[%2$d,4]
        constant ratio: float32[] = [0.3]
        constant on: bool[] = [true]
        p = MatMul(x, w) %3$s
        h = %4$s
        scores = MatMul(h, wOut) %5$s
        loss = SoftmaxCrossEntropyLoss(scores, t) ignore_index=1
        output loss
        """
        .formatted(rows, hidden, firstMarks, between, secondMarks);
  }

  private static String marks(String mode, int factor) {
    return "__serialize_matmul_mode=\"%s\" __serialize_matmul_factor=%d".formatted(mode, factor);
  }

  /** Floats are small, and integers are 0, 1 and 2 in turn. */
  private static Tensor sample(Value value) {
    Random random = new Random(value.name().hashCode());
    Tensor data = Tensor.zeros(value.tensorType());
    for (long i = 0; i < data.size(); i++) {
      data.setDouble(i, data.dataType().isFloating() ? random.nextDouble(-1, 1) : i % 3);
    }
    return data;
  }

  /** The inputs whose names start with w become weights. */
  private static Model model(String text) {
    Graph graph = GraphText.parse(text);
    graph.inputs().stream()
        .filter(input -> input.name().startsWith("w"))
        .forEach(weight -> graph.redefine(weight, Value.Kind.CONSTANT, sample(weight)));
    return Model.of(graph);
  }

  private static Map<String, Tensor> batch(Model model) {
    return model.graph().inputs().stream()
        .collect(Collectors.toMap(Value::name, RewritesTest::sample));
  }

  private static TrainingSession training(Model model, SessionOptions options) {
    return BENDAY.training(model, Loss.tensor("loss"), Optimizer.sgd(0.1), options);
  }

  /** Returns the outputs of inference, and the weights after two steps of training. */
  private static Map<String, Tensor> results(String text, SessionOptions options) {
    Model model = model(text);
    Map<String, Tensor> results = new HashMap<>();
    try (InferenceSession inference = BENDAY.inference(model, options);
        TrainingSession training = training(model, options)) {
      Outputs outputs = inference.run(batch(model));
      model
          .graph()
          .outputs()
          .forEach(output -> results.put(output.name(), outputs.tensor(output.name())));
      training.step(batch(model));
      training.step(batch(model));
      results.putAll(training.weights());
    }
    return results;
  }

  private static void assertSameOnBothDevices(
      String plainText, String text, SessionOptions options) {
    Map<String, Tensor> expected = results(plainText, PLAIN);
    for (String device : List.of("reference", "cpu")) {
      Map<String, Tensor> actual = results(text, options.withDevice(device));
      assertThat(actual).containsOnlyKeys(expected.keySet());
      expected.forEach(
          (name, data) ->
              assertThat(actual.get(name).toFloatArray())
                  .as("%s on %s", name, device)
                  .containsExactly(data.toFloatArray(), within(1e-4f)));
    }
  }

  private static long inferencePeak(String text, SessionOptions options) {
    try (InferenceSession session = BENDAY.inference(model(text), options)) {
      return session.prepare(Map.of()).peakBytes();
    }
  }

  private static long trainingPeak(String text, SessionOptions options) {
    try (TrainingSession session = training(model(text), options)) {
      return session.prepare(Map.of()).peakBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"minimal", "default", "all"})
  void eachLevelComputesTheSame(String level) {
    assertSameOnBothDevices(REDUNDANT, REDUNDANT, DEFAULTS.withPatterns(Patterns.parse(level)));
  }

  @Test
  void theMinimalLevelChangesNoBit() {
    Map<String, Tensor> minimal = results(REDUNDANT, PLAIN.withPatterns(Patterns.parse("minimal")));
    results(REDUNDANT, PLAIN)
        .forEach(
            (name, data) -> assertThat(minimal.get(name).contentEquals(data)).as(name).isTrue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "default"})
  void slicesOfABatchKeepMasksStatisticsAndIgnoredLabels(String level) {
    SessionOptions options = DEFAULTS.withPatterns(Patterns.parse(level)).with(FACTOR, "3");
    assertSameOnBothDevices(CONVOLUTIONAL, CONVOLUTIONAL, options);
    assertSameOnBothDevices(REDUNDANT, REDUNDANT, options);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tanh(p)", "Dropout(p, ratio, on)"})
  void eightSlicesNeedAQuarterOfTheMemory(String between) {
    String text = twoLayers(8192, 256, "", between, "");
    assertThat(inferencePeak(text, DEFAULTS.with(FACTOR, "8")))
        .isLessThan(inferencePeak(text, DEFAULTS) / 4);
    assertThat(trainingPeak(text, DEFAULTS.with(FACTOR, "8")))
        .isLessThan(trainingPeak(text, DEFAULTS) / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"input_channels", "reducing_dim", "output_channels"})
  void serialisedProductsHaveSerialisedGradients(String mode) {
    String plain = twoLayers(6, 4, "", "Tanh(p)", "");
    String marked = twoLayers(6, 4, marks(mode, 2), "Tanh(p)", marks(mode, 2));
    assertSameOnBothDevices(plain, marked, DEFAULTS);
    assertThat(gradientProducts(marked)).isEqualTo(2 * gradientProducts(plain));
  }

  private static int gradientProducts(String text) {
    return BENDAY
        .prepare(model(text), Loss.tensor("loss"), Optimizer.sgd(0.1), PLAIN)
        .nodesOfType("Gemm")
        .size();
  }

  @Test
  void aSerialisedHiddenLayerNeedsLessMemory() {
    String plain = twoLayers(512, 4096, "", "Tanh(p)", "");
    String marked =
        twoLayers(512, 4096, marks("output_channels", 8), "Tanh(p)", marks("reducing_dim", 8));
    assertThat(inferencePeak(marked, DEFAULTS)).isLessThan(inferencePeak(plain, DEFAULTS) / 4);
    assertThat(trainingPeak(marked, DEFAULTS)).isLessThan(trainingPeak(plain, DEFAULTS) * 3 / 4);
  }

  /** Each reader gives a term, or a gradient, that is as large as all else together. */
  private static String manyReaders(int count, String reader) {
    StringBuilder text =
        new StringBuilder(
            "input x: float32[512,8]\ninput w: float32[8,512]\ninput wShared: float32[512,512]\nh = MatMul(x, w)\n");
    for (int index = 0; index < count; index++) {
      text.append(
          "input w%1$d: float32[512,2]\ninput i%1$d: int64[2]\ninput all%1$d: int64[512]\n"
              .formatted(index));
      text.append("r%d = %s\n".formatted(index, reader.replace("#", Integer.toString(index))));
    }
    String terms =
        IntStream.range(0, count).mapToObj(index -> "r" + index).collect(Collectors.joining(", "));
    return text
        + "sum = Sum("
        + terms
        + ")\nsquares = Mul(sum, sum)\nloss = ReduceMean(squares)\noutput loss";
  }

  @ParameterizedTest
  @ValueSource(strings = {"MatMul(h, w#)", "Gather(h, i#)", "Gather(wShared, i#)"})
  void partialGradientsAreFreedAsTheyAreSummed(String reader) {
    assertThat(trainingPeak(manyReaders(24, reader), DEFAULTS))
        .isLessThan(8L * 512 * 512 * Float.BYTES);
  }

  @Test
  void theTermsOfALongSumAreFreedAsTheyAreAdded() {
    String text = manyReaders(24, "Gather(h, all#)");
    SessionOptions whole = DEFAULTS.withPatterns(Patterns.parse("default,-DecomposeSum"));
    assertThat(inferencePeak(text, DEFAULTS)).isLessThan(inferencePeak(text, whole) / 3);
  }
}
