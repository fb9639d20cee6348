package io.benday.ops.elementwise;

import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class CastTest {
  private static OpCheck castTo(DataType type) {
    return OpCheck.of("Cast").with("to", type.onnxCode());
  }

  @Test
  void truncatesFloatsAndWrapsIntegers() {
    castTo(DataType.INT64).on(floats(1.9, -1.9)).gives(longs(1, -1));
    castTo(DataType.INT8).on(longs(200, -1)).gives(tensor("int8[2]", "-56, -1"));
    castTo(DataType.BOOL)
        .on(floats(0, 0.1, Double.NaN))
        .gives(tensor("bool[3]", "false, true, true"));
    castTo(DataType.FLOAT16).on(floats(1e6)).gives(tensor("float16[1]", "Infinity"));
    castTo(DataType.FLOAT32).on(floats(1.5)).gives(floats(1.5));
  }

  @Test
  void readsAndWritesStrings() {
    Tensor text = Tensor.of(new String[] {"0.5", "-INF", "NaN"});
    Tensor numbers = tensor("float32[3]", "0.5, -Infinity, NaN");
    castTo(DataType.FLOAT32).on(text).gives(numbers);
    castTo(DataType.STRING).on(numbers).gives(text);
    castTo(DataType.INT64)
        .on(Tensor.of(new String[] {"9007199254740993", "1e2"}))
        .gives(longs(9007199254740993L, 100));
    castTo(DataType.FLOAT32)
        .on(Tensor.of(new String[] {"many"}))
        .isRejected("'many' cannot be cast");
  }

  @Test
  void castLikeTakesOnlyTheOthersType() {
    OpCheck.of("CastLike").on(floats(2.5, 3), longs()).gives(longs(2, 3));
    OpCheck.of("CastLike").on(floats(2.5), floats(1, 2)).gives(floats(2.5));
  }

  @Test
  void refusesATypeThatBendayLacks() {
    long complex64 = 14;
    OpCheck.of("Cast").with("to", complex64).on(floats(1)).isRejected("not supported");
  }
}
