package io.benday.itests.api;

import static io.benday.itests.api.Fixtures.on;
import static io.benday.itests.api.Fixtures.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.RunCancelledException;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.tensor.DataType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ControlFlowTest {
  /** Doubles h and adds x, and gives each h that it met. */
  private static final String DOUBLING =
      """
      input n: int64[]
      input x: float32[2]
      h, all = Loop(n, _, x) body=graph {
        input i: int64[]
        input go: bool[]
        input before: float32[2]
        capture x: ?
        twice = Add(before, before)
        after = Add(twice, x)
        output go
        output after
        output before
      } @captures=[x]
      output h
      output all
      """;

  private static final Tensor X = Tensor.of(new float[] {1, -2});

  private static InferenceSession open(String text, String device) {
    return InferenceSession.open(parse(text), on(device));
  }

  private static Tensor count(double value) {
    return Tensor.scalar(DataType.INT64, value);
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void aLoopCarriesValuesAndStacksItsScans(String device) {
    try (InferenceSession session = open(DOUBLING, device)) {
      Outputs three = session.run(Map.of("n", count(3), "x", X));
      assertThat(three.floats("h")).containsExactly(15, -30);
      assertThat(three.floats("all")).containsExactly(1, -2, 3, -6, 7, -14);

      Outputs none = session.run(Map.of("n", count(0), "x", X));
      assertThat(none.floats("h")).containsExactly(1, -2);
      assertThat(none.tensor("all").shape()).isEqualTo(Shape.of(0, 2));
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void branchesMayDifferInShapeAndGiveWhatTheyCapture(String device) {
    String text =
        """
        input c: bool[]
        input x: float32[2]
        r = Relu(x)
        a = If(c) then_branch=graph {
          capture r: ?
          output r
        } else_branch=graph {
          capture r: ?
          both = Concat(r, r) axis=0
          output both
        } @captures=[r]
        n = Neg(r)
        y = Concat(a, n) axis=0
        output y
        """;
    try (InferenceSession session = open(text, device)) {
      assertThat(session.run(Map.of("c", Tensor.scalar(DataType.BOOL, 1), "x", X)).floats())
          .containsExactly(1, 0, -1, -0f);
      assertThat(session.run(Map.of("c", Tensor.scalar(DataType.BOOL, 0), "x", X)).floats())
          .containsExactly(1, 0, 1, 0, -1, -0f);
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void aScanFollowsItsAxesAndDirections(String device) {
    String text =
        """
        input x: float32[2,3]
        constant zero: float32[2] = [0, 0]
        last, sums = Scan(zero, x) num_scan_inputs=1 scan_input_axes=[-1] scan_input_directions=[1] scan_output_axes=[1] scan_output_directions=[1] body=graph {
          input sum: ?
          input column: ?
          next = Add(sum, column)
          output next
          output again = next
        }
        output sums
        """;
    try (InferenceSession session = open(text, device)) {
      assertThat(session.run(new float[] {1, 2, 3, 4, 5, 6}).floats())
          .containsExactly(6, 5, 3, 15, 11, 6);
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void aDeadlineStopsAnEndlessLoopAndTheSessionStillWorks(String device) {
    try (InferenceSession session = open(DOUBLING, device)) {
      session.run(Map.of("n", count(1), "x", X));
      assertThatThrownBy(() -> session.run(Map.of("n", count(1e18), "x", X), Duration.ofMillis(50)))
          .isInstanceOf(RunCancelledException.class);
      assertThat(session.run(Map.of("n", count(1), "x", X)).floats("h")).containsExactly(3, -6);
    }
  }

  @Test
  void anEndlessLoopOfConstantsCompilesAndThenMeetsTheTimeLimit() {
    String text =
        """
        constant yes: bool[] = [true]
        all = Loop(_, yes) body=graph {
          input i: int64[]
          input go: bool[]
          output go
          output i
        }
        output all
        """;
    try (InferenceSession session =
        InferenceSession.open(parse(text), on("cpu").with("maxLoopSeconds", "1"))) {
      assertThatThrownBy(() -> session.run(Map.of()))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("maxLoopSeconds");
    }
  }

  @Test
  void aBodyDrawsAnewInEachTripAndRunAndAlikeOnEveryDevice() {
    String text =
        """
        input x: float32[4,2]
        noise = Scan(x) num_scan_inputs=1 body=graph {
          input row: ?
          drawn = RandomUniformLike(row)
          output drawn
        }
        output noise
        """;
    List<float[]> firstRuns = new ArrayList<>();
    for (String device : Fixtures.devices()) {
      try (InferenceSession session = open(text, device)) {
        firstRuns.add(session.run(new float[8]).floats());
        assertThat(firstRuns.getLast()).doesNotHaveDuplicates().isEqualTo(firstRuns.getFirst());
        assertThat(session.run(new float[8]).floats()).doesNotContain(firstRuns.getFirst());
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Fixtures.DEVICES)
  void sequencesAndOptionalsGoInAndOut(String device) {
    String text =
        """
        input list: sequence<float32[?]>
        input extra: optional<float32[2]>
        given = OptionalHasElement(extra)
        longer = If(given) then_branch=graph {
          capture list: ?
          capture extra: ?
          element = OptionalGetElement(extra)
          with = SequenceInsert(list, element)
          output with
        } else_branch=graph {
          capture list: ?
          capture extra: ?
          output list
        } @captures=[list, extra]
        negated = SequenceMap(longer) body=graph {
          input element: ?
          minus = Neg(element)
          output minus
        }
        joined = ConcatFromSequence(negated) axis=0
        output joined
        output negated
        """;
    SequenceDatum list =
        SequenceDatum.of(List.of(Tensor.of(new float[] {7}), Tensor.of(new float[] {8, 9, 10})));
    try (InferenceSession session = open(text, device)) {
      assertThat(session.run(Map.of("list", list)).floats()).containsExactly(-7, -8, -9, -10);
      Outputs outputs = session.run(Map.of("list", list, "extra", X));
      assertThat(outputs.floats()).containsExactly(-7, -8, -9, -10, -1, 2);
      assertThat(((SequenceDatum) outputs.datum("negated")).elements()).hasSize(3);
    }
  }

  @Test
  void aPositionOutOfRangeIsRefused() {
    String text =
        """
        input x: float32[2]
        input at: int64[]
        pieces = SplitToSequence(x)
        y = SequenceAt(pieces, at)
        output y
        """;
    try (InferenceSession session = open(text, "cpu")) {
      assertThat(session.run(Map.of("x", X, "at", count(-1))).floats()).containsExactly(-2);
      assertThatThrownBy(() -> session.run(Map.of("x", X, "at", count(2))))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("position 2 is out of range");
    }
  }
}
