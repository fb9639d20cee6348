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

class AssemblyTest {
  @Test
  void concatJoinsAlongAnyAxis() {
    OpCheck concat = OpCheck.of("Concat").with("axis", -1);
    concat
        .on(counting(2, 2), counting(2, 0), counting(2, 1))
        .gives(tensor("float32[2,3]", "0, 1, 0, 2, 3, 1"));
    concat.onTypes("float32[?,2]", "float32[4,3]").infers("float32[4,5]");
    concat.onTypes("float32[*]", "float32[4,3]").infers("float32[4,?]");
    concat.on(counting(2, 2), counting(3, 2)).isRejected("cannot be joined");
  }

  @ParameterizedTest
  @CsvSource({
    "constant, 2, 1, '0, 0, 1, 2, 3, 0'",
    "edge, 2, 1, '1, 1, 1, 2, 3, 3'",
    "reflect, 2, 1, '3, 2, 1, 2, 3, 2'",
    "wrap, 2, 1, '2, 3, 1, 2, 3, 1'",
    "reflect, 0, 5, '1, 2, 3, 2, 1, 2, 3, 2'",
    "constant, -1, 1, '2, 3, 0'",
    "wrap, -1, 2, '2, 3, 2, 3'",
    "constant, -4, 2, '0'"
  })
  void padFillsAsItsModeSays(String mode, long before, long after, String elements) {
    long size = before + 3 + after;
    OpCheck pad = OpCheck.of("Pad").with("mode", mode);
    pad.on(floats(1, 2, 3), longs(before, after)).gives(tensor("float32[" + size + "]", elements));
    pad.on(tensor("int8[3,1]", "1, 2, 3"), longs(before, after), null, longs(-2))
        .gives(tensor("int8[" + size + ",1]", elements));
  }

  @Test
  void padTakesItsConstantAsTheOpsetSays() {
    Tensor expected = tensor("float32[2,3]", "9, 9, 9, 0, 1, 9");
    OpCheck.of("Pad").on(counting(1, 2), longs(1, 0, 0, 1), floats(9)).gives(expected);
    OpCheck.of("Pad")
        .opset(10)
        .with("pads", new long[] {1, 0, 0, 1})
        .with("value", 9f)
        .on(counting(1, 2))
        .gives(expected);
    OpCheck.of("Pad").on(counting(1, 2), longs(1, 1)).isRejected("need 4 pads");
    OpCheck.of("Pad")
        .with("mode", "edge")
        .on(counting(0), longs(1, 1))
        .isRejected("too few elements");
  }

  @Test
  void tileRepeatsTheWholeInput() {
    OpCheck.of("Tile")
        .on(counting(2, 2), longs(2, 2))
        .gives(tensor("float32[4,4]", "0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3"));
    OpCheck.of("Tile").on(counting(2), longs(0)).gives(counting(0));
    OpCheck.of("Tile").on(counting(2), longs(1, 1)).isRejected("do not fit");
  }

  @Test
  void triluKeepsOneSideOfADiagonal() {
    OpCheck.of("Trilu")
        .on(counting(2, 2, 2))
        .gives(tensor("float32[2,2,2]", "0, 1, 0, 3, 4, 5, 0, 7"));
    OpCheck.of("Trilu")
        .with("upper", 0)
        .on(counting(2, 3), longs(-1))
        .gives(tensor("float32[2,3]", "0, 0, 0, 3, 0, 0"));
    OpCheck.of("Trilu")
        .with("upper", 0)
        .on(counting(2, 3), longs(Long.MAX_VALUE))
        .gives(counting(2, 3));
    OpCheck.of("Trilu").on(counting(3, 0)).gives(counting(3, 0));
  }

  @Test
  void channelsAndBlocksTradePlaces() {
    Tensor deep = counting(1, 8, 1, 1);
    Tensor wide = tensor("float32[1,2,2,2]", "0, 2, 4, 6, 1, 3, 5, 7");
    OpCheck.of("DepthToSpace").with("blocksize", 2).on(deep).gives(wide);
    OpCheck.of("DepthToSpace")
        .with("blocksize", 2)
        .with("mode", "CRD")
        .on(deep)
        .gives(counting(1, 2, 2, 2));
    OpCheck.of("SpaceToDepth").with("blocksize", 2).on(wide).gives(deep);
    OpCheck.of("SpaceToDepth").with("blocksize", 3).on(wide).isRejected("not a multiple of 3");
  }
}
