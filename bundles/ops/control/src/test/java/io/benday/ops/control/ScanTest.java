package io.benday.ops.control;

import static io.benday.ops.control.Graphs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScanTest {
  private static final String CONSTANTS =
      """
      constant zeros: float32[2] = [0, 0]
      constant x: float32[3,2] = [1, 2, 3, 4, 5, 6]
      constant rows: float32[2,3] = [1, 2, 3, 4, 5, 6]
      constant none: float32[0,2] = []
      constant lengths: int64[2] = [3, 2]
      """;

  /** Returns the total, and the running sums. */
  private static List<Tensor> sums(String node) {
    return run(
        CONSTANTS
            + "total, sums = "
            + node
            + """
             num_scan_inputs=1 body=graph {
              input sum: ?
              input slice: ?
              next = Add(sum, slice)
              output next
              output again = next
            }
            output total
            output sums
            """);
  }

  private static List<Tensor> products(String inputs) {
    return run(
        CONSTANTS
            + "y = Scan(%s) ".formatted(inputs)
            + """
            num_scan_inputs=2 scan_input_directions=[0,1] body=graph {
              input a: ?
              input b: ?
              product = Mul(a, b)
              output product
            }
            output y
            """);
  }

  @Test
  void carriesItsStateAlongTheFirstAxis() {
    List<Tensor> results = sums("Scan(zeros, x)");
    assertThat(results.get(0).toFloatArray()).containsExactly(9, 12);
    assertThat(results.get(1).toFloatArray()).containsExactly(1, 2, 4, 6, 9, 12);
  }

  @Test
  void stacksAlongAnotherAxis() {
    Tensor sums = sums("Scan(zeros, x) scan_output_axes=[-1]").get(1);
    assertThat(sums.shape()).isEqualTo(Shape.of(2, 3));
    assertThat(sums.toFloatArray()).containsExactly(1, 4, 9, 2, 6, 12);
  }

  @Test
  void readsEachInputInItsOwnDirection() {
    assertThat(products("x, x").getFirst().toFloatArray()).containsExactly(5, 12, 9, 16, 5, 12);
  }

  @Test
  void anEmptyInputLeavesTheState() {
    List<Tensor> results = sums("Scan(zeros, none)");
    assertThat(results.get(0).toFloatArray()).containsExactly(0, 0);
    assertThat(results.get(1).shape()).isEqualTo(Shape.of(0, 2));
  }

  @Test
  void opsetEightScansEachRowToItsOwnLength() {
    List<Tensor> results = sums("Scan@8(lengths, zeros, rows) directions=[1]");
    assertThat(results.get(0).toFloatArray()).containsExactly(6, 9);
    assertThat(results.get(1).toFloatArray()).containsExactly(3, 5, 6, 5, 9, 0);
  }

  @Test
  void refusesWhatDoesNotFit() {
    assertThatThrownBy(() -> products("x, zeros")).hasMessageContaining("lengths [3, 2]");
    assertThatThrownBy(() -> sums("Scan(zeros, x) scan_input_directions=[2]"))
        .hasMessageContaining("must be 0 or 1");
    assertThatThrownBy(() -> sums("Scan(zeros, x) scan_input_axes=[0,0]"))
        .hasMessageContaining("scan_input_axes must have 1 entries");
  }
}
