package io.benday.itests.api;

import static io.benday.itests.api.Fixtures.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.device.Simulation;
import io.benday.device.TileMemory;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.pass.Patterns;
import io.benday.pass.TrainingGoal;
import io.benday.session.AnchorReturnType;
import io.benday.session.Builder;
import io.benday.session.DataFlow;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReplicasTest {
  private static final long IGNORED = -100;
  private static final Loss LOSS = Loss.crossEntropy("y", IGNORED);
  private static final Optimizer ADAM = Optimizer.adam(0.05).withEps(1e-2);
  private static final String SHARDING = "replicatedTensorSharding";
  private static final List<Optimizer> OPTIMIZERS =
      List.of(
          Optimizer.sgd(0.1).withMomentum(0.9).withDampening(0.1).withWeightDecay(0.1),
          ADAM.withClipNorm(0.05).withLossScale(64),
          Optimizer.named("lamb").withEps(1e-2).withLearningRate(0.05).withWeightDecay(0.1),
          Optimizer.named("adamax").withEps(1e-2),
          Optimizer.named("adagrad").withEps(1e-2).withInitialAccumulator(0.1),
          Optimizer.named("rmsprop").withEps(1e-2).withMomentum(0.5),
          Optimizer.named("adadelta"));

  private static final Model DROPPING =
      Fixtures.parse(
          """
          input x: float32[n,3]
          constant v: float32[3,4] = [1, 0, 0.5, 1, -1, 1, 0.5, 0, 1, 1, -0.5, 2]
          constant w: float32[4,2] = [1, 0, 0, 1, 1, -1, 0.5, 1]
          constant ratio: float32[] = [0.5]
          constant on: bool[] = [true]
          h = MatMul(x, v) @ipu=0
          d = Dropout(h, ratio, on) @ipu=0
          e = Dropout(d, ratio, on) @ipu=1
          out = MatMul(e, w) @ipu=1
          output out
          """);

  private static SessionOptions on(String device) {
    return Fixtures.on(device).with("tilesPerIpu", "4");
  }

  private static SessionOptions pipelined(SessionOptions options) {
    return options
        .with("virtualGraphMode", "Auto")
        .with("ipus", "2")
        .with("enablePipelining", "true");
  }

  private static TrainingSession open(Model model, Optimizer optimizer, SessionOptions options) {
    return Fixtures.BENDAY.training(model, LOSS, optimizer, options);
  }

  private static Map<String, Tensor> randomBatch(Random random, int rows) {
    return batch(random.longs(rows, 0, 3).map(label -> label == 2 ? IGNORED : label).toArray());
  }

  private static void assertSameStep(
      TrainingSession actual, TrainingSession expected, Map<String, Tensor> batch) {
    Outputs got = actual.step(batch);
    Outputs wanted = expected.step(batch);
    assertThat(got.lossWeight()).isEqualTo(wanted.lossWeight());
    assertSame(got.asMap(), wanted.asMap());
    assertSame(actual.state(), expected.state());
  }

  private static void assertSame(
      Map<String, ? extends Datum> actual, Map<String, ? extends Datum> expected) {
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    expected.forEach(
        (name, wanted) -> {
          assertThat(actual.get(name).type()).as(name).isEqualTo(wanted.type());
          assertThat(((Tensor) actual.get(name)).toDoubleArray())
              .as(name)
              .containsExactly(((Tensor) wanted).toDoubleArray(), within(1e-5));
        });
  }

  @Property(tries = 24, seed = "9", shrinking = ShrinkingMode.OFF)
  void stepsAreThoseOfOneReplica(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> devices = Fixtures.devices();
    Optimizer optimizer = OPTIMIZERS.get(random.nextInt(OPTIMIZERS.size()));
    int replicas = random.nextInt(2, 5);
    boolean pipelines = random.nextInt(3) == 0;
    int accumulation = pipelines ? 3 : random.nextInt(1, 3);
    SessionOptions options =
        on(devices.get(random.nextInt(devices.size())))
            .withReplicas(replicas)
            .withAccumulation(accumulation)
            .with(SHARDING, Boolean.toString(random.nextBoolean()));
    if (random.nextInt(4) == 0) {
      for (String kind : List.of("weight", "optimizerState", "accumulator")) {
        options = options.with(kind + "TensorLocationSettings", "OffChip");
      }
    }
    try (TrainingSession one = open(Fixtures.mlp(), optimizer, on("reference"));
        TrainingSession many =
            open(Fixtures.mlp(), optimizer, pipelines ? pipelined(options) : options)) {
      int parts = replicas * accumulation;
      for (int rows : new int[] {random.nextInt(parts, 3 * parts), random.nextInt(1, replicas)}) {
        assertSameStep(many, one, randomBatch(random, rows));
      }
    }
  }

  @Test
  void everyOptimizerCanBeSharded() {
    for (Optimizer optimizer : OPTIMIZERS) {
      try (TrainingSession one = open(Fixtures.mlp(), optimizer, on("cpu"));
          TrainingSession many =
              open(Fixtures.mlp(), optimizer, on("cpu").withReplicas(3).with(SHARDING, "true"))) {
        assertSameStep(many, one, batch(0, 1, 1));
        assertSameStep(many, one, batch(IGNORED, IGNORED, IGNORED));
        assertSameStep(many, one, batch(IGNORED, 1, 0));
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void eachReplicaHasTheMasksOfAMicroBatchOfItsOwn(String device) {
    SessionOptions options = pipelined(on(device)).with("virtualGraphMode", "Manual");
    try (TrainingSession one = open(DROPPING, ADAM, on("reference").withAccumulation(6));
        TrainingSession two = open(DROPPING, ADAM, options.withReplicas(2).withAccumulation(3))) {
      assertSameStep(two, one, batch(0, 1, 1, 0, 1, 0, 0, 1, 1));
      assertSameStep(two, one, batch(0, 1, 1, 0, 1, 0));
      assertThat(two.state()).containsKey(TrainingGoal.RANDOM_RUNS);
    }
  }

  @Test
  void shardedStateOpensWithAnotherNumberOfReplicas() {
    SessionOptions sharded = on("cpu").with(SHARDING, "true");
    try (TrainingSession two = open(Fixtures.mlp(), ADAM, sharded.withReplicas(2));
        TrainingSession three = open(Fixtures.mlp(), ADAM, sharded.withReplicas(3))) {
      two.step(batch(0, 1, 1, 0));
      three.restoreState(two.state());
      three.moveTo("reference");
      assertSameStep(three, two, batch(1, 1, 0, 0, 1, 0));
    }
  }

  @Test
  void runningStatisticsAreTheFirstReplicasAndAFailedStepChangesNothing() {
    Model model = Fixtures.batchNorm();
    SessionOptions options = on("cpu").withReplicas(2).withAccumulation(2);
    try (TrainingSession troubled = open(model, ADAM, options);
        TrainingSession calm = open(model, ADAM, options)) {
      assertThatThrownBy(() -> troubled.step(batch(0, 1, 0, 1, 2, 2, 0, 7)))
          .hasMessageContaining("label 7");
      Map<String, Tensor> batch = batch(2, 1, 0, 1, 0, 0, 1, 2);
      assertSameStep(troubled, calm, batch);

      double[] x = batch.get("x").toDoubleArray();
      double expected = 0.9 * 0.1 * (x[0] + x[3]) / 2 + 0.1 * (x[12] + x[15]) / 2;
      assertThat(calm.weights().get("mean").getDouble(0)).isCloseTo(expected, within(1e-6));
    }
  }

  @Test
  void inputsAndAnchorsHaveAnAxisForTheReplicas() {
    DataFlow flow =
        DataFlow.batchesPerStep(1)
            .withAnchor("out", AnchorReturnType.ALL)
            .withAnchor(DataFlow.gradientOf("w1"), AnchorReturnType.SUM);
    Tensor x = Fixtures.wave(0, 12, 3);
    SessionOptions options = on("cpu").withAccumulation(3).withReplicas(2).withDataFlow(flow);
    try (TrainingSession session = open(Fixtures.mlp(), ADAM, options)) {
      float[] expected = session.evaluate(Map.of("x", x)).floats("out");
      Outputs outputs =
          session.step(
              Map.of("x", x.reshape(Shape.of(3, 2, 2, 3)), "y", Tensor.of(new long[12], 3, 2, 2)));

      assertThat(outputs.tensor("out").shape()).isEqualTo(Shape.of(3, 2, 2, 2));
      assertThat(outputs.floats("out")).containsExactly(expected, within(1e-6f));
      assertThat(outputs.tensor(DataFlow.gradientOf("w1")).shape()).isEqualTo(Shape.of(2, 3, 2));
    }
  }

  @Test
  void collectivesMergeAndTheIrRuns() {
    Map<String, Shape> shapes = Map.of("x", Shape.of(4, 3), "y", Shape.of(4));
    SessionOptions options = on("cpu").withReplicas(2).with(SHARDING, "true");
    Ir ir = Fixtures.BENDAY.prepare(Fixtures.mlp(), LOSS, ADAM, options, shapes);

    Ir update = ir.update().orElseThrow();
    for (String type : List.of("ReplicatedReduceScatter", "ReplicatedAllGather")) {
      assertThat(update.nodesOfType(type)).extracting(Node::inputCount).containsExactly(4 * 2);
    }
    try (TrainingSession one = open(Fixtures.mlp(), ADAM, on("cpu"));
        TrainingSession two = TrainingSession.fromIr(ir)) {
      assertSameStep(two, one, batch(0, 1, 1, 0));
      assertThatThrownBy(() -> two.step(batch(0, 1, 1))).hasMessageContaining("splits evenly");
    }
  }

  private static Simulation simulate(int rows, int replicas, boolean sharded) {
    Builder b = Fixtures.BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, "batch", 32);
    b.output("out", b.apply("MatMul", x, b.weight("w", Fixtures.wave(1, 32, 32))));
    SessionOptions options =
        on("ipu-sim").withReplicas(replicas).with(SHARDING, Boolean.toString(sharded));
    try (TrainingSession session = open(b.build(), ADAM, options)) {
      return session
          .profile(Map.of("x", Fixtures.wave(0, rows, 32), "y", Tensor.of(new long[rows])))
          .simulation()
          .orElseThrow();
    }
  }

  @Test
  void theSimulatorOverlapsReplicasAndCountsTheirTraffic() {
    long weightBytes = 32 * 32 * Float.BYTES;
    long scalars = 512;
    Simulation one = simulate(512, 1, false);

    for (Simulation four : List.of(simulate(512, 4, false), simulate(512, 4, true))) {
      assertThat(four.machine().ipus()).isEqualTo(4);
      assertThat(four.cycles()).isLessThan(one.cycles());
      assertThat(four.steps().stream().mapToLong(step -> step.cost().cycles()).sum())
          .isGreaterThan(3 * four.cycles());
      assertThat(four.steps().stream().mapToLong(step -> step.cost().linkBytes()).sum())
          .isBetween(2 * 3 * weightBytes, 2 * 3 * weightBytes + scalars);
    }
    // Adam's two tensors shrink to a quarter. With few rows, a profile shows the update's memory.
    assertThat(keptOnFirstIpu(simulate(4, 4, false)) - keptOnFirstIpu(simulate(4, 4, true)))
        .isGreaterThan(2 * weightBytes * 3 / 4 - scalars);
  }

  private static long keptOnFirstIpu(Simulation simulation) {
    return simulation.tiles().stream()
        .limit(simulation.machine().tilesPerIpu())
        .mapToLong(TileMemory::alwaysLive)
        .sum();
  }

  @Test
  void saysWhatCannotBeReplicated() {
    SessionOptions two = on("cpu").withReplicas(2);
    assertThatThrownBy(() -> Fixtures.BENDAY.inference(Fixtures.mlp(), two))
        .hasMessageContaining("for training");
    for (String transform : List.of("Replicate", "ReduceGradients")) {
      SessionOptions without = two.withPatterns(Patterns.parse("default,-" + transform));
      try (TrainingSession session = open(Fixtures.mlp(), ADAM, without)) {
        assertThatThrownBy(() -> session.step(batch(0, 1))).hasMessageContaining(transform);
      }
    }
    try (TrainingSession session = open(Fixtures.mlp(), ADAM, pipelined(two))) {
      assertThatThrownBy(() -> session.step(batch(0, 1)))
          .hasMessageContaining("accumulationFactor");
    }
  }
}
