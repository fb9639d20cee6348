package io.benday.ops.shape;

import static io.benday.internal.testing.TestData.counting;
import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest {
  private static final Tensor MATRIX = counting(2, 3);

  @Test
  void reshapeResolvesZeroAndMinusOne() {
    OpCheck reshape = OpCheck.of("Reshape");
    reshape.on(counting(2, 3, 4), longs(0, -1, 2)).gives(counting(2, 6, 2));
    reshape.on(counting(1, 1), longs()).gives(counting());
    reshape.on(counting(0, 2, 3), longs(0, -1)).gives(counting(0, 6));
    reshape.with("allowzero", 1).on(counting(3, 0), longs(0, 5)).gives(counting(0, 5));
    reshape.on(MATRIX, longs(4, -1)).isRejected("cannot reshape [2,3] to [4, -1]");
    reshape.on(MATRIX, longs(-1, -1)).isRejected("one -1");
    reshape.on(MATRIX, longs(1, 6, 0)).isRejected("cannot reshape");
  }

  @Test
  void inferenceKeepsWhatIsKnown() {
    OpCheck.of("Reshape")
        .onTypes("float32[?,?,384]", "int64[4] = [0, 0, 12, -1]")
        .infers("float32[?,?,12,32]");
    OpCheck.of("Reshape").onTypes("float32[*]", "int64[3]").infers("float32[?,?,?]");
    OpCheck.of("Expand").onTypes("bool[5,1]", "int64[3]").infers("bool[?,5,?]");
    OpCheck.of("Flatten").onTypes("float32[?,3,4]").infers("float32[?,12]");
    OpCheck.of("Squeeze").onTypes("float32[?,1]").infers("float32[*]");
    OpCheck.of("Unsqueeze").onTypes("float32[3]", "int64[2]").infers("float32[?,?,?]");
    OpCheck.of("Slice")
        .onTypes("float32[2,9]", "int64[1]", "int64[1]", "int64[1] = [1]")
        .infers("float32[2,?]");
    OpCheck.of("Split").onTypes("float32[2,?]").infers("float32[1,?]", "float32[1,?]");
  }

  @Test
  void flattenCutsAtAnyAxis() {
    OpCheck.of("Flatten").with("axis", 0).on(MATRIX).gives(counting(1, 6));
    OpCheck.of("Flatten").with("axis", 2).on(MATRIX).gives(counting(6, 1));
    OpCheck.of("Flatten").with("axis", -1).on(counting(2, 3, 4)).gives(counting(6, 4));
  }

  @Test
  void squeezeAndUnsqueezeTakeAxesAsTheOpsetSays() {
    OpCheck.of("Squeeze").on(counting(1, 2, 1)).gives(counting(2));
    OpCheck.of("Squeeze").on(counting(1, 2, 1), longs(-1)).gives(counting(1, 2));
    OpCheck.of("Squeeze")
        .opset(11)
        .with("axes", new long[] {0})
        .on(counting(1, 2, 1))
        .gives(counting(2, 1));
    OpCheck.of("Squeeze")
        .with("axes", new long[] {0})
        .on(counting(1, 1))
        .isRejected("before opset 13");
    OpCheck.of("Squeeze").on(MATRIX, longs(0)).isRejected("does not have size 1");
    OpCheck.of("Unsqueeze").on(counting(0, 3), longs(-1, 1)).gives(counting(0, 1, 3, 1));
    OpCheck.of("Unsqueeze")
        .opset(11)
        .with("axes", new long[] {0})
        .on(counting())
        .gives(counting(1));
    OpCheck.of("Unsqueeze").on(MATRIX, longs(3, -1)).isRejected("repeated");
    OpCheck.of("Unsqueeze").on(MATRIX, longs(3)).isRejected("out of range");
  }

  @Test
  void transposePermutesAxes() {
    OpCheck.of("Transpose").on(MATRIX).gives(tensor("float32[3,2]", "0, 3, 1, 4, 2, 5"));
    OpCheck.of("Transpose")
        .with("perm", new long[] {1, 2, 0})
        .on(counting(2, 1, 3))
        .gives(tensor("float32[1,3,2]", "0, 3, 1, 4, 2, 5"));
    OpCheck.of("Transpose").with("perm", new long[] {0, 0}).on(MATRIX).isRejected("repeated");
    OpCheck.of("Transpose").with("perm", new long[] {0}).on(MATRIX).isRejected("does not fit");
  }

  @Test
  void expandBroadcastsBothWays() {
    OpCheck.of("Expand")
        .on(counting(2, 1), longs(1, 1, 2))
        .gives(tensor("float32[1,2,2]", "0, 0, 1, 1"));
    OpCheck.of("Expand").on(MATRIX, longs(2)).isRejected("do not broadcast");
    OpCheck.of("Expand").on(MATRIX, longs(-1, 3)).isRejected("negative");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 4, 1, 3, '1, 2, 3'",
    "-2, 9223372036854775807, 1, 2, '3, 4'",
    "0, 5, 3, 2, '0, 3'",
    "-1, -9223372036854775808, -1, 5, '4, 3, 2, 1, 0'",
    "99, 0, -2, 2, '4, 2'",
    "4, 0, -9223372036854775808, 1, '4'",
    "1, 5, 9223372036854775807, 1, '1'",
    "3, 1, 1, 0, ''",
    "7, 9, 1, 0, ''"
  })
  void sliceClampsItsBounds(long start, long end, long step, int count, String elements) {
    OpCheck slice = OpCheck.of("Slice");
    slice
        .on(counting(5), longs(start), longs(end), null, longs(step))
        .gives(tensor("float32[" + count + "]", elements));
    slice.on(counting(0), longs(start), longs(end), null, longs(step)).gives(counting(0));
  }

  @Test
  void sliceTakesAxesAsTheOpsetSays() {
    Tensor expected = tensor("float32[2,1]", "1, 4");
    OpCheck.of("Slice").on(MATRIX, longs(1), longs(2), longs(-1)).gives(expected);
    OpCheck.of("Slice")
        .opset(9)
        .with("starts", new long[] {0, 1})
        .with("ends", new long[] {9, -1})
        .on(MATRIX)
        .gives(expected);
    OpCheck.of("Slice")
        .on(MATRIX, longs(0), longs(1), longs(0), longs(0))
        .isRejected("a step is 0");
    OpCheck.of("Slice").on(MATRIX, longs(0), longs(1, 1)).isRejected("equally long");
  }

  @Test
  void splitCutsBySizesOrEqually() {
    OpCheck.of("Split").on(counting(3), longs(1, 0, 2)).gives(floats(0), floats(), floats(1, 2));
    OpCheck.of("Split").with("num_outputs", 2).on(counting(3)).gives(floats(0, 1), floats(2));
    OpCheck.of("Split")
        .opset(11)
        .with("axis", -1)
        .with("split", new long[] {2, 1})
        .on(MATRIX)
        .gives(tensor("float32[2,2]", "0, 1, 3, 4"), tensor("float32[2,1]", "2, 5"));
    OpCheck.of("Split").opset(13).outputs(2).on(counting(3)).isRejected("not a multiple of 2");
    OpCheck.of("Split").outputs(2).on(counting(3), longs(1, 1)).isRejected("do not split");
  }

  @Test
  void identityPassesStringsOn() {
    Tensor words = Tensor.of(new String[] {"a", "b"});
    OpCheck.of("Identity").on(words).gives(words);
  }
}
