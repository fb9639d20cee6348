package io.benday.ops.elementwise;

import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BroadcastingOpsTest {
  private static final long BIG = (1L << 60) + 1;
  private static final Tensor MATRIX = tensor("float32[2,3]", "1, 2, 3, 4, 5, 6");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Add  | 3, 0, 10, 7
          Sub  | -1, 2, 6, 9
          Mul  | 2, -1, 16, -8
          Div  | 0.5, -1, 4, -8
          Pow  | 1, 1, 64, 0.125
          Max  | 2, 1, 8, 8
          Min  | 1, -1, 2, -1
          Sum  | 3, 0, 10, 7
          Mean | 1.5, 0, 5, 3.5
          """)
  void broadcastsAColumnAgainstARow(String op, String elements) {
    OpCheck.of(op)
        .on(tensor("float32[2,1]", "1, 8"), floats(2, -1))
        .gives(tensor("float32[2,2]", elements));
    OpCheck.of(op).on(tensor("float32[0,1]", ""), floats(2, -1)).gives(tensor("float32[0,2]", ""));
    OpCheck.of(op).on(MATRIX, floats(1, 2)).isRejected("do not broadcast");
  }

  @Test
  void inferenceKeepsWhatIsKnown() {
    OpCheck.of("Add").onTypes("float32[?,1,?]", "float32[4,3]").infers("float32[?,4,3]");
    OpCheck.of("Less").onTypes("int64[*]", "int64[3]").infers("bool[*]");
    OpCheck.of("Add").onTypes("float32[3]", "int64[3]").isRejected("must be of type float32");
  }

  @Test
  void opset6LinesTheSecondInputUpWithAnAxis() {
    OpCheck add = OpCheck.of("Add").opset(6).with("broadcast", 1);
    add.with("axis", 0)
        .on(MATRIX, floats(10, 20))
        .gives(tensor("float32[2,3]", "11, 12, 13, 24, 25, 26"));
    add.on(MATRIX, floats(10, 20, 30)).gives(tensor("float32[2,3]", "11, 22, 33, 14, 25, 36"));
    add.with("axis", 1).on(MATRIX, MATRIX).isRejected("does not fit");
  }

  @Test
  void int64IsExact() {
    OpCheck.of("Add").on(longs(BIG), longs(2)).gives(longs(BIG + 2));
    OpCheck.of("Sub").on(longs(BIG), longs(2)).gives(longs(BIG - 2));
    OpCheck.of("Mul").on(longs(BIG), longs(3)).gives(longs(BIG * 3));
    OpCheck.of("Max").on(longs(BIG), longs(BIG + 1), longs(0)).gives(longs(BIG + 1));
    OpCheck.of("Equal").on(longs(BIG), longs(BIG + 1)).gives(tensor("bool[1]", "false"));
    OpCheck.of("Pow").on(longs(3), longs(39)).gives(longs(4052555153018976267L));
    OpCheck.of("Pow").on(longs(3, 9), floats(39, 0.5)).gives(longs(4052555153018976267L, 3));
  }

  @Test
  void narrowIntegersWrap() {
    OpCheck.of("Add")
        .on(tensor("uint8[1]", "200"), tensor("uint8[1]", "100"))
        .gives(tensor("uint8[1]", "44"));
  }

  @Test
  void integerDivisionTruncates() {
    OpCheck.of("Div").on(longs(7, -7, 7), longs(2, 2, -2)).gives(longs(3, -3, -3));
    OpCheck.of("Pow").on(longs(2, 1, -1, -1), longs(-1, -5, -3, -2)).gives(longs(0, 1, -1, 1));
    OpCheck.of("Div").on(longs(1), longs(0)).isRejected("division by zero");
    OpCheck.of("Mod").on(longs(1), longs(0)).isRejected("division by zero");
  }

  @Test
  void modTakesTheSignThatFmodAsksFor() {
    OpCheck.of("Mod").on(longs(-7, 7), longs(3, -3)).gives(longs(2, -2));
    OpCheck.of("Mod").with("fmod", 1).on(longs(-7, 7), longs(3, -3)).gives(longs(-1, 1));
    OpCheck.of("Mod").with("fmod", 1).on(floats(-7.5), floats(2)).gives(floats(-1.5));
    OpCheck.of("Mod").on(floats(1), floats(2)).isRejected("fmod=1");
  }

  @Test
  void uint64IsUnsigned() {
    Tensor huge = tensor("uint64[1]", "18446744073709551615");
    Tensor ten = tensor("uint64[1]", "10");
    OpCheck.of("Greater").on(huge, ten).gives(tensor("bool[1]", "true"));
    OpCheck.of("Min").on(huge, ten).gives(ten);
    OpCheck.of("Div").on(huge, ten).gives(tensor("uint64[1]", "1844674407370955161"));
    OpCheck.of("Mod").on(huge, ten).gives(tensor("uint64[1]", "5"));
  }

  @Test
  void nanSpreadsAsIeeeSays() {
    Tensor nan = floats(Double.NaN);
    OpCheck.of("Max").on(floats(1), nan).gives(nan);
    OpCheck.of("Min").on(nan, floats(1)).gives(nan);
    OpCheck.of("Pow").on(floats(1), nan).gives(floats(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Equal          | false, true, false, false
          Less           | true, false, false, false
          LessOrEqual    | true, true, false, false
          Greater        | false, false, true, false
          GreaterOrEqual | false, true, true, false
          """)
  void comparesWithZero(String op, String elements) {
    OpCheck.of(op)
        .on(floats(-1, -0.0, 1, Double.NaN), floats(0))
        .gives(tensor("bool[4]", elements));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          And | false, false, false, true
          Or  | false, true, true, true
          Xor | false, true, true, false
          """)
  void followsItsTruthTable(String op, String elements) {
    OpCheck.of(op)
        .on(tensor("bool[2,1]", "false, true"), tensor("bool[2]", "false, true"))
        .gives(tensor("bool[2,2]", elements));
  }

  @Test
  void equalAndWhereTakeStrings() {
    Tensor words = Tensor.of(new String[] {"a", "b"});
    Tensor mask = tensor("bool[2]", "false, true");
    OpCheck.of("Equal").on(words, Tensor.of(new String[] {"b"})).gives(mask);
    OpCheck.of("Where")
        .on(mask, words, Tensor.of(new String[] {"c"}))
        .gives(Tensor.of(new String[] {"c", "b"}));
  }

  @Test
  void whereBroadcastsAllThreeInputs() {
    OpCheck.of("Where")
        .on(tensor("bool[2,1]", "true, false"), longs(1, 2), tensor("int64[]", "9"))
        .gives(tensor("int64[2,2]", "1, 2, 9, 9"));
  }

  @Test
  void preluSlopesArePerChannelBeforeOpset7() {
    Tensor x = tensor("float32[1,2,2]", "-1, -1, -1, 1");
    OpCheck.of("PRelu")
        .opset(6)
        .on(x, floats(2, 3))
        .gives(tensor("float32[1,2,2]", "-2, -2, -3, 1"));
    OpCheck.of("PRelu").on(x, floats(2, 3)).gives(tensor("float32[1,2,2]", "-2, -3, -2, 1"));
    OpCheck.of("PRelu").on(floats(1), floats(2, 3)).isRejected("does not broadcast");
  }
}
