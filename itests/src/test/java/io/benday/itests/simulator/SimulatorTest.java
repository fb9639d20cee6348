package io.benday.itests.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.device.Simulation;
import io.benday.error.UnsupportedModelException;
import io.benday.itests.DenseStack;
import io.benday.itests.Hosted;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.Test;

/** Whole sessions on {@code ipu-sim}. */
public class SimulatorTest extends Hosted {
  private static final SessionOptions TILES =
      SessionOptions.defaults().withDevice("ipu-sim").with("tilesPerIpu", "4");
  private static final SessionOptions TWO_IPUS =
      TILES.with("ipus", "2").with("virtualGraphMode", "Auto");
  private static final DenseStack SMALL = new DenseStack(4, 12);
  private static final DenseStack DEEP = new DenseStack(12, 64);

  private TrainingSession training(DenseStack net, SessionOptions options) {
    return benday().training(net.model(), Loss.mse("t"), Optimizer.adam(0.01), options);
  }

  /** Trains three steps here and on {@code reference}, and returns what the last one did. */
  private Simulation trainsAsReferenceDoes(SessionOptions options, int accumulation) {
    SessionOptions reference = SessionOptions.defaults().withDevice("reference");
    try (TrainingSession expected = training(SMALL, reference.withAccumulation(accumulation));
        TrainingSession actual = training(SMALL, options.withAccumulation(accumulation))) {
      List<Profile> steps = new ArrayList<>();
      for (int step = 0; step < 3; step++) {
        Map<String, Tensor> batch = SMALL.batch(step, 2L * accumulation);
        steps.add(actual.profile(batch));
        assertThat(steps.getLast().outputs().loss())
            .isCloseTo(expected.step(batch).loss(), within(1e-5));
      }
      Map<String, Tensor> state = actual.state();
      expected
          .state()
          .forEach(
              (name, data) ->
                  assertThat(state.get(name).toDoubleArray())
                      .as(name)
                      .containsExactly(data.toDoubleArray(), within(1e-4)));
      Simulation last = steps.getLast().simulation().orElseThrow();
      assertThat(last.steps()).noneMatch(Simulation.Step::onHost);
      return last;
    }
  }

  private static long linkBytes(Simulation simulation) {
    return simulation.steps().stream().mapToLong(step -> step.cost().linkBytes()).sum();
  }

  @Test
  public void trainsOnOneIpuWithAnyNumberOfTiles() {
    for (String tiles : List.of("1", "4", "1472")) {
      assertThat(linkBytes(trainsAsReferenceDoes(TILES.with("tilesPerIpu", tiles), 1))).isZero();
    }
  }

  @Test
  public void trainsOnTwoIpusWithRecomputation() {
    SessionOptions options = TWO_IPUS.with("autoRecomputation", "Standard");

    assertThat(linkBytes(trainsAsReferenceDoes(options, 1))).isPositive();
  }

  @Test
  public void aPipelinesStagesOverlapAndKeepTheirStashesOnTiles() {
    Simulation run = trainsAsReferenceDoes(TWO_IPUS.with("enablePipelining", "true"), 5);

    assertThat(run.steps().stream().flatMap(step -> step.cost().vertices().keySet().stream()))
        .contains("Stash", "Restore");
    assertThat(linkBytes(run)).isPositive();
    assertThat(run.steps().stream().filter(step -> isTurn(step, 0, 1)))
        .anyMatch(
            first ->
                run.steps().stream()
                    .filter(step -> isTurn(step, 1, 0))
                    .anyMatch(
                        second ->
                            first.startCycle() < second.endCycle()
                                && second.startCycle() < first.endCycle()));
  }

  private static boolean isTurn(Simulation.Step step, int stage, int microBatch) {
    return step.stage().equals(OptionalInt.of(stage))
        && step.microBatch().equals(OptionalInt.of(microBatch));
  }

  private static SessionOptions offChip(SessionOptions options) {
    return options
        .with("weightTensorLocationSettings", "OffChip")
        .with("optimizerStateTensorLocationSettings", "OffChip");
  }

  @Test
  public void trainsWithOffChipTensorsInAPipelineToo() {
    trainsAsReferenceDoes(offChip(TILES), 1);
    trainsAsReferenceDoes(offChip(TWO_IPUS).with("enablePipelining", "true"), 3);
  }

  private long fullestTile(SessionOptions options) {
    try (TrainingSession session = training(DEEP, options)) {
      return session.profile(DEEP.batch(0, 2)).simulation().orElseThrow().tiles().stream()
          .mapToLong(tile -> tile.alwaysLive() + tile.temporary())
          .max()
          .orElseThrow();
    }
  }

  @Test
  public void offChipTensorsLeaveTheTiles() {
    long weightsAndMoments = 3L * DEEP.layers() * DEEP.layerBytes() / 4;

    assertThat(fullestTile(TILES)).isBetween(weightsAndMoments, 3 * weightsAndMoments / 2);
    assertThat(fullestTile(offChip(TILES))).isLessThan(weightsAndMoments / 2);
  }

  @Test
  public void aModelThatDoesNotFitIsRefusedAndFitsOnMoreIpus() {
    DenseStack wide = new DenseStack(12, 256);
    Map<String, Shape> shapes = Map.of("x", Shape.of(2, 256));
    try (InferenceSession one = benday().inference(wide.model(), TILES);
        InferenceSession two = benday().inference(wide.model(), TWO_IPUS)) {
      assertThatThrownBy(() -> one.prepare(shapes))
          .isInstanceOf(UnsupportedModelException.class)
          .hasMessageFindingMatch("tile \\d of IPU 0 needs [\\d,]+ bytes in step '")
          .hasMessageFindingMatch("largest tensors are 'w\\d+'")
          .hasMessageContainingAll("virtualGraphMode=Auto", "autoRecomputation", "float16");
      assertThat(two.prepare(shapes).peakBytes()).isPositive();
    }
  }
}
