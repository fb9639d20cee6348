package io.benday.ops.shape;

import static io.benday.internal.testing.TestData.counting;
import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.ir.Attribute;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class SourcesTest {
  @Test
  void constantTakesEveryFormOfValue() {
    OpCheck constant = OpCheck.of("Constant");
    constant.with("value", counting(2, 2)).gives(counting(2, 2));
    constant.with("value_int", 7).gives(tensor("int64[]", "7"));
    constant.with("value_ints", new long[] {7, 8}).gives(longs(7, 8));
    constant.with("value_float", 0.5f).gives(tensor("float32[]", "0.5"));
    constant.with("value_floats", new Attribute.OfFloats(List.of(0.5f))).gives(floats(0.5));
    constant.with("value_string", "a").gives(tensor("string[]", "\"a\""));
    constant
        .with("value_strings", new Attribute.OfStrings(List.of("a")))
        .gives(tensor("string[1]", "\"a\""));
    constant.isRejected("exactly one value");
  }

  @Test
  void constantOfShapeFillsItsShape() {
    OpCheck.of("ConstantOfShape").on(longs(2)).gives(floats(0, 0));
    OpCheck.of("ConstantOfShape")
        .with("value", longs(7))
        .on(longs(1, 2))
        .gives(tensor("int64[1,2]", "7, 7"));
    OpCheck.of("ConstantOfShape").on(longs()).gives(counting());
    OpCheck.of("ConstantOfShape").onTypes("int64[2]").infers("float32[?,?]");
  }

  @Test
  void shapeAndSizeReadOnlyTheType() {
    OpCheck.of("Shape").on(counting(2, 0, 4)).gives(longs(2, 0, 4));
    OpCheck.of("Shape").with("start", -2).with("end", 9).on(counting(2, 3, 4)).gives(longs(3, 4));
    OpCheck.of("Shape").with("start", 2).with("end", 1).on(counting(2, 3, 4)).gives(longs());
    OpCheck.of("Shape").onTypes("float32[?,?]").infers("int64[2]");
    OpCheck.of("Size").on(counting(2, 3)).gives(tensor("int64[]", "6"));
  }

  @Test
  void rangeStopsShortOfItsLimit() {
    OpCheck range = OpCheck.of("Range");
    long big = 1L << 60;
    range.on(longs(10), longs(3), longs(-3)).gives(longs(10, 7, 4));
    range.on(longs(5), longs(1), longs(1)).gives(longs());
    range.on(longs(big), longs(big + 2), longs(1)).gives(longs(big, big + 1));
    range.on(floats(0), floats(1), floats(0.4)).gives(floats(0, 0.4, 0.8));
    range.on(longs(0), longs(1), longs(0)).isRejected("has no end");
    range.onTypes("int64[]", "int64[]", "int64[]").infers("int64[?]");
  }
}
