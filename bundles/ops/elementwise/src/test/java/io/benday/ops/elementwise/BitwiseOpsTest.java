package io.benday.ops.elementwise;

import static io.benday.internal.testing.TestData.tensor;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class BitwiseOpsTest {
  private static final OpCheck LEFT = OpCheck.of("BitShift").with("direction", "LEFT");
  private static final OpCheck RIGHT = OpCheck.of("BitShift").with("direction", "RIGHT");

  @Test
  void combineBitsAndBroadcast() {
    Tensor a = tensor("int8[2]", "12, -1");
    Tensor b = tensor("int8[]", "10");
    OpCheck.of("BitwiseAnd").on(a, b).gives(tensor("int8[2]", "8, 10"));
    OpCheck.of("BitwiseOr").on(a, b).gives(tensor("int8[2]", "14, -1"));
    OpCheck.of("BitwiseXor").on(a, b).gives(tensor("int8[2]", "6, -11"));
    OpCheck.of("BitwiseNot").on(tensor("uint8[2]", "0, 5")).gives(tensor("uint8[2]", "255, 250"));
  }

  @Test
  void bitsThatAreShiftedOutAreLost() {
    LEFT.on(tensor("uint8[3]", "129, 1, 1"), tensor("uint8[3]", "1, 8, 64"))
        .gives(tensor("uint8[3]", "2, 0, 0"));
    RIGHT
        .on(tensor("uint64[]", "18446744073709551615"), tensor("uint64[2]", "63, 64"))
        .gives(tensor("uint64[2]", "1, 0"));
  }

  @Test
  void refuseWhatHasNoMeaning() {
    Tensor signed = tensor("int32[]", "1");
    LEFT.on(signed, signed).isRejected("only unsigned integers");
    LEFT.with("direction", "UP").on(signed, signed).isRejected("LEFT or RIGHT");
    OpCheck.of("BitwiseNot").on(tensor("float32[]", "1")).isRejected("integer type");
  }
}
