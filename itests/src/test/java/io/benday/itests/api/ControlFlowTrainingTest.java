package io.benday.itests.api;

import static io.benday.itests.api.Fixtures.on;
import static io.benday.itests.api.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.UnsupportedModelException;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A step of SGD at rate 1 moves each weight by its gradient, which differences of the loss check.
 */
class ControlFlowTrainingTest {
  private static final String HEAD =
      """
      input x: float64[3,2]
      constant w: float64[2,2] = [0.3, -0.2, 0.5, 0.1]
      constant start: float64[2] = [0.1, -0.4]
      """;
  private static final String TAIL =
      """
      squares = Mul(y, y)
      loss = ReduceSum(squares) keepdims=0
      output loss
      """;

  /** A branch has a weight of its own, and holds a Scan that captures from two graphs up. */
  private static final String BRANCHES =
      """
      input c: bool[]
      y = If(c) then_branch=graph {
        capture x: ?
        capture w: ?
        capture start: ?
        constant own: float64[2] = [0.7, -0.3]
        last, all = Scan(start, x) num_scan_inputs=1 scan_input_directions=[1] body=graph {
          input h: ?
          input row: ?
          capture w: ?
          mixed = MatMul(h, w)
          sum = Add(mixed, row)
          next = Tanh(sum)
          output next
          output h
        } @captures=[w]
        scaled = Mul(all, own)
        result = Add(scaled, last)
        output result
      } else_branch=graph {
        capture x: ?
        capture w: ?
        capture start: ?
        result = MatMul(x, w)
        output result
      } @captures=[x, w, start]
      """;

  /** It counts for itself, as TensorFlow's loops do, and gathers a list, as PyTorch's do. */
  private static final String COUNTED =
      """
      constant yes: bool[] = [true]
      constant zero: int64[] = [0]
      empty = SequenceEmpty() dtype=11
      count, last, list = Loop(_, yes, zero, start, empty) body=graph {
        input i: int64[]
        input go: bool[]
        input at: int64[]
        input h: ?
        input sofar: ?
        capture x: ?
        capture w: ?
        constant one: int64[] = [1]
        constant three: int64[] = [3]
        constant bias: float64[2] = [0.2, 0.6]
        row = Gather(x, at)
        mixed = MatMul(h, w)
        sum = Sum(mixed, row, bias)
        next = Tanh(sum)
        more = SequenceInsert(sofar, next)
        further = Add(at, one)
        again = Less(further, three)
        output again
        output further
        output next
        output more
      } @captures=[x, w]
      stacked = ConcatFromSequence(list) axis=0 new_axis=1
      y = MatMul(stacked, w)
      """;

  private static final Tensor X = Fixtures.wave(1, 3, 2).cast(DataType.FLOAT64);

  private static TrainingSession open(String middle, String device) {
    return TrainingSession.open(
        parse(HEAD + middle + TAIL), Loss.tensor("loss"), Optimizer.sgd(1), on(device));
  }

  private static void assertStepFollowsTheSlopes(
      TrainingSession session, Map<String, Tensor> batch) {
    Map<String, Tensor> before = session.weights();
    session.step(batch);
    Map<String, Tensor> after = session.weights();
    session.setWeights(before);
    before.forEach(
        (name, weight) -> {
          for (long at = 0; at < weight.size(); at++) {
            double rise =
                lossWith(session, batch, name, at, 1e-6)
                    - lossWith(session, batch, name, at, -1e-6);
            assertThat(weight.getDouble(at) - after.get(name).getDouble(at))
                .as("%s[%d]", name, at)
                .isCloseTo(rise / 2e-6, within(1e-6));
          }
        });
  }

  private static double lossWith(
      TrainingSession session, Map<String, Tensor> batch, String name, long at, double shift) {
    Tensor weight = session.weights().get(name);
    Tensor shifted = weight.copy();
    shifted.setDouble(at, weight.getDouble(at) + shift);
    session.setWeights(Map.of(name, shifted));
    double loss = session.evaluate(batch).tensor("loss").getDouble(0);
    session.setWeights(Map.of(name, weight));
    return loss;
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void gradientsFollowTheBranchThatIsTaken(String device) {
    try (TrainingSession session = open(BRANCHES, device)) {
      assertThat(session.weights()).containsOnlyKeys("w", "start", "own");
      assertStepFollowsTheSlopes(session, Map.of("x", X, "c", Tensor.scalar(DataType.BOOL, 1)));
      assertStepFollowsTheSlopes(session, Map.of("x", X, "c", Tensor.scalar(DataType.BOOL, 0)));
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void gradientsFlowThroughALoopOfFixedLength(String device) {
    try (TrainingSession session = open(COUNTED, device)) {
      assertThat(session.weights()).containsOnlyKeys("w", "start", "bias");
      assertStepFollowsTheSlopes(session, Map.of("x", X));
    }
  }

  @Test
  void theSavedModelHasTheTrainedWeightsOfItsSubgraphs() {
    Map<String, Tensor> batch = Map.of("x", X, "c", Tensor.scalar(DataType.BOOL, 1));
    try (TrainingSession session = open(BRANCHES, "cpu")) {
      double first = session.step(batch).loss();
      try (InferenceSession saved = InferenceSession.open(Onnx.toBytes(session.model()))) {
        assertThat(saved.run(batch).first().getDouble(0))
            .isNotCloseTo(first, within(1e-3))
            .isCloseTo(session.evaluate(batch).tensor("loss").getDouble(0), within(1e-9));
      }
    }
  }

  @Test
  void aLoopWhoseLengthDependsOnDataIsRefused() {
    String fed = COUNTED.replace("constant zero: int64[] = [0]", "input zero: int64[]");
    assertThatThrownBy(() -> open(fed, "cpu"))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("only a loop of fixed length");
  }
}
