package io.benday.ops.control;

import static io.benday.ops.control.Graphs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.op.Expansion;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopTest {
  private static final String CONSTANTS =
      """
      constant yes: bool[] = [true]
      constant no: bool[] = [false]
      constant minus: int64[] = [-1]
      constant zero: int64[] = [0]
      constant two: int64[] = [2]
      constant five: int64[] = [5]
      constant x: float32[1] = [7]
      """;

  /** Sums the trips' numbers, lists them, and asks to stop in the third trip. */
  private static String counting(String trips, String condition) {
    return CONSTANTS
        + "sum, all = Loop(%s, %s, zero) ".formatted(trips, condition)
        + """
        body=graph {
          input i: int64[]
          input go: bool[]
          input before: int64[]
          capture two: ?
          after = Add(before, i)
          again = Less(i, two)
          output again
          output after
          output i
        } @captures=[two]
        output sum
        output all
        """;
  }

  /** Doubles the length of a carried value in each of two trips. */
  private static String growing(String outputs, String scanned) {
    return CONSTANTS
        + outputs
        + """
         = Loop(two, _, x) body=graph {
          input i: int64[]
          input go: bool[]
          input before: float32[1]
          after = Concat(before, before) axis=0
          output go
          output after
        """
        + scanned
        + "}\n";
  }

  @ParameterizedTest
  @CsvSource({
    "five, _, 5", // a for loop ignores the body's condition
    "_, yes, 3",
    "five, yes, 3",
    "two, yes, 2",
    "five, no, 0",
    "zero, yes, 0",
    "minus, yes, 0"
  })
  void runningAndUnrollingMakeTheTripsThatOnnxLaysDown(String trips, String condition, int made) {
    PlainCompilation unrolled = PlainCompilation.of(counting(trips, condition));
    Graph graph = unrolled.graph();
    assertThat(Expansion.expand(unrolled.ops(), graph, graph.nodes().getLast(), new Loop()::unroll))
        .isPresent();

    for (List<Tensor> results : List.of(run(counting(trips, condition)), run(unrolled))) {
      assertThat(results.get(0).toLongArray()).containsExactly(made * (made - 1L) / 2);
      assertThat(results.get(1).shape()).isEqualTo(Shape.of(made));
      assertThat(results.get(1).toLongArray()).isSorted().doesNotHaveDuplicates();
    }
  }

  @Test
  void aCarriedValueMayOutgrowItsDeclaredShape() {
    assertThat(run(growing("y", "") + "output y").getFirst().toFloatArray())
        .containsExactly(7, 7, 7, 7);
  }

  @Test
  void aScanOutputMustKeepItsShape() {
    assertThatThrownBy(() -> run(growing("y, all", "output before\n") + "output all"))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("scan output 0 is float32[2] in trip 1, but was float32[1]");
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    assertThatThrownBy(() -> run(counting("x", "yes"))).hasMessageContaining("trip count");
    assertThatThrownBy(() -> run(counting("two", "two"))).hasMessageContaining("condition");
    assertThatThrownBy(() -> run(counting("two", "yes, zero")))
        .hasMessageContaining("'body' has 3 inputs, but is given 4");
  }
}
