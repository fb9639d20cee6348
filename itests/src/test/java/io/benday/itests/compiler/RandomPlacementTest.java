package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.session.DataFlow;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random graphs with skips, dropout and batch norm give the same results wherever they lie. */
class RandomPlacementTest {
  private static final int WIDTH = 3;
  private static final int DEPTH = 9;
  private static final Benday BENDAY = Benday.onClassPath();
  private static final List<String> DEVICES = List.of("cpu", "reference", "ipu-sim");
  private static final List<String> RECOMPUTATION = List.of("None", "Standard", "Pipeline");

  @Property(seed = "41", tries = 15, shrinking = ShrinkingMode.OFF)
  void inferenceGivesTheUnplacedOutputs(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = model(random, false);
    Map<String, Tensor> fed = Map.of("x", noise(random, DEPTH, 2, WIDTH));
    SessionOptions plain = base(random).withDataFlow(DataFlow.batchesPerStep(DEPTH));
    try (InferenceSession expected = BENDAY.inference(model, plain);
        InferenceSession placed = BENDAY.inference(model, placed(plain, random))) {
      requireClose(placed.run(fed).asMap(), expected.run(fed).asMap());
    }
  }

  @Property(seed = "43", tries = 15, shrinking = ShrinkingMode.OFF)
  void accumulationGivesTheUnplacedState(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = model(random, true);
    Optimizer optimizer = Optimizer.sgd(0.05).withMomentum(0.5).withClipNorm(1).withLossScale(4);
    SessionOptions plain = base(random).withAccumulation(DEPTH);
    SessionOptions options = placed(plain, random);
    try (TrainingSession expected = BENDAY.training(model, Loss.mse("t"), optimizer, plain);
        TrainingSession placed = BENDAY.training(model, Loss.mse("t"), optimizer, options)) {
      for (int rows : new int[] {2 * DEPTH + random.nextInt(DEPTH), 1 + random.nextInt(DEPTH)}) {
        Map<String, Tensor> fed =
            Map.of("x", noise(random, rows, WIDTH), "t", noise(random, rows, WIDTH));
        requireClose(placed.step(fed).asMap(), expected.step(fed).asMap());
      }
      requireClose(placed.state(), expected.state());
    }
  }

  private static SessionOptions base(Random random) {
    return SessionOptions.defaults().withDevice(DEVICES.get(random.nextInt(DEVICES.size())));
  }

  private static SessionOptions placed(SessionOptions plain, Random random) {
    boolean pipelined = random.nextInt(4) > 0;
    return plain
        .with("autoRecomputation", RECOMPUTATION.get(random.nextInt(pipelined ? 3 : 2)))
        .with("ipus", "3")
        .with("virtualGraphMode", random.nextInt(3) == 0 ? "Auto" : "Manual")
        .with("enablePipelining", Boolean.toString(pipelined));
  }

  /** Has up to five stages on three IPUs, so later stages come back to the first ones. */
  private static Model model(Random random, boolean training) {
    Builder builder = BENDAY.builder();
    Value x = builder.input("x", DataType.FLOAT32, "batch", WIDTH);
    List<Value> values = new ArrayList<>(List.of(place(builder, builder.apply("Tanh", x), 0)));
    int stages = 2 + random.nextInt(4);
    for (int stage = 0; stage < stages; stage++) {
      Value weight = builder.weight("w" + stage, noise(random, WIDTH, WIDTH));
      values.add(place(builder, builder.apply("MatMul", values.getLast(), weight), stage));
      for (int count = random.nextInt(5); count > 0; count--) {
        Value next = layer(builder, random, values, training);
        values.add(random.nextInt(5) == 0 ? next : place(builder, next, stage));
      }
    }
    builder.output("y", values.getLast());
    builder.output("inner", values.get(random.nextInt(values.size())));
    return builder.build();
  }

  private static Value layer(Builder builder, Random random, List<Value> values, boolean training) {
    Value last = values.getLast();
    Value skip = values.get(random.nextInt(values.size()));
    String id = "_" + values.size();
    return switch (random.nextInt(training ? 8 : 7)) {
      case 0 -> builder.add(last, skip);
      case 1 -> builder.mul(builder.apply("Sigmoid", skip), last);
      case 2 -> builder.apply("Tanh", last);
      case 3 -> builder.apply("Sin", last);
      case 4 -> builder.add(last, builder.weight("bias" + id, noise(random, WIDTH)));
      case 5 -> builder.reshape(builder.apply("Relu", builder.reshape(last, -1)), -1, WIDTH);
      case 6 ->
          builder.apply(
              "Dropout",
              last,
              builder.scalarLike(last, 0.25),
              builder.constant(Tensor.scalar(DataType.BOOL, 1)));
      default -> {
        Tensor ones = Tensor.filled(TensorType.of(DataType.FLOAT32, WIDTH), 1);
        Value[] operands =
            Stream.concat(
                    Stream.of(last),
                    Stream.of("scale", "shift", "mean", "variance")
                        .map(name -> builder.weight(name + id, ones.copy())))
                .toArray(Value[]::new);
        yield builder
            .op("BatchNormalization", operands)
            .with("training_mode", true)
            .with("epsilon", 0.1f)
            .outputs(3)
            .getFirst();
      }
    };
  }

  private static Value place(Builder builder, Value value, int stage) {
    return builder.pipelineStage(builder.virtualGraph(value, stage % 3), stage);
  }

  private static Tensor noise(Random random, long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    tensor.mapFrom(tensor, _ -> random.nextDouble(-1, 1));
    return tensor;
  }

  private static void requireClose(
      Map<String, ? extends Datum> actual, Map<String, ? extends Datum> expected) {
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    expected.forEach(
        (name, datum) ->
            assertThat(((Tensor) actual.get(name)).toDoubleArray())
                .as(name)
                .containsExactly(((Tensor) datum).toDoubleArray(), within(1e-4)));
  }
}
