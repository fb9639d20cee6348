package io.benday.data;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.ByteArrayInputStream;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "label,a,b\n1,0.5,-2\n0,3,4\n",
        "\ufefflabel,a,b\r\n1,0.5,-2\r\n0,3,4",
        "Label;A;B\n1;0,5;-2\n0;3;4\n",
        "sep=;\nlabel;a;b\n1;0.5;-2\n0;3;4\n",
        "label\ta\tb\n1\t5e-1\t\u22122\n0\t3\t4\n",
        "Export of Monday,,\n\nlabel,a,b,\n1,.5,-2,\n,,,\n0,3,4,\n\n",
        "\"a\", \"label\", \"b\"\n\"0,5\", 1 , -2\n3, 0, +4\n",
        ",label,a,b\n0,1,0.5,-2\n1,0,3,4\n",
        "# label,a,b\nTRUE,0.5,-2\nfalse,3,4\n",
        "label,0,1\n1,0.5,-2\n0,3,4\n"
      })
  void aTableReadsTheSameHoweverItWasSaved(String text) {
    assertIsTheSample(table(text.getBytes(UTF_8)));
  }

  @Test
  void readsUtf16WithItsMark() {
    assertIsTheSample(table("\ufefflabel\ta\tb\r\n1\t0.5\t-2\r\n0\t3\t4\r\n".getBytes(UTF_16LE)));
  }

  static List<Arguments> faults() {
    return List.of(
        arguments("label,a\n1,2\n\n0,n/a\n", "line 4, column 'a': 'n/a' is no number"),
        arguments("label,a,b\n1,2,3\n0,,3\n", "line 3, column 'a': a number is missing"),
        arguments("label,a\n1,2\n0\n1,2\n", "line 3, column 'a': a number is missing"),
        arguments("label,a\n1,2\n0,2,5\n1,2\n1,2\n", "line 3 has 3 cells"),
        arguments("label,a\n1,2,5\n0,2,5\n", "line 2 has 3 cells, but line 1 has 2"),
        arguments("label,a\n1,2\n0.5,2\n", "line 3, column 'label': 0.5 does not fit int64"),
        arguments("label,a\n1,1e60\n", "does not fit float32"),
        arguments("label;a\n1;1.234\n", "'1.234' on line 2 could be a fraction or thousands"),
        arguments("label,a\n1,\"1,234\"\n", "'1,234' on line 2 could be a fraction or thousands"),
        arguments("label;a\n1;0.5\n0;0,5\n", "'0.5' on line 2 has a point and '0,5' on line 3"),
        arguments("digit,a\n1,2\n", "no column is named 'label'; the header has digit, a"),
        arguments("label,label\n1,2\n", "2 columns are named 'label'"),
        arguments("1,2\n3,4\n", "add a header"),
        arguments("label,a\n", "no rows"),
        arguments("label,a\n1,\"2\"x\n", "check its quotes"),
        arguments("\n", "is empty"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsNamedWithItsPlace(String text, String message) {
    assertThatThrownBy(() -> assertIsTheSample(table(text.getBytes(UTF_8))))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("data.csv", message);
  }

  @Test
  void aColumnOfTextDoesNoHarmUnused() {
    Table table = table("label,who,a,b\n1,\"x, y\",0.5,-2\n0,z,3,4\n".getBytes(UTF_8));
    assertThat(table.columnNames()).containsExactly("label", "who", "a", "b");
    assertThat(table.hasColumn("WHO")).isTrue();
    assertIsTheSample(table.without("who"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2,3\n4,5,6",
        "a,b,c\n1,2,3\n4,5,6",
        ",a,b,c,\n,1,2,3,\n,4,5,6,",
        "Title\n1;2;3\n4;5;6",
        " 1  2  3\n 4  5  6"
      })
  void aTensorNeedsNoHeader(String text) {
    assertThat(tensor(text)).hasToString("int64[2,3] {1, 2, 3, 4, 5, 6}");
  }

  @Test
  void readsAFileOfAFewBytes() {
    assertThat(tensor("7")).hasToString("int64[1,1] {7}");
    assertThat(tensor("1,2")).hasToString("int64[1,2] {1, 2}");
  }

  @Test
  void aTensorKeepsLargeIntegersAndSpecialFloats() {
    assertThat(tensor("9007199254740993").getLong(0)).isEqualTo(9007199254740993L);
    assertThat(tensor("1\nnan\n-inf")).hasToString("float64[3,1] {1.0, NaN, -Infinity}");
  }

  @Test
  void aTensorLosesNoRowToBeingTakenForAHeader() {
    assertThatThrownBy(() -> tensor("1,2,x\n4,5,6")).hasMessageContaining("line 1, column 3");
    assertThatThrownBy(() -> tensor("x\n0,5\n1,5")).hasMessageContaining("decimal comma");
  }

  @Test
  void anEmptyLastCellIsMissingWhereAnotherRowHasOne() {
    assertThatThrownBy(() -> tensor("1,2,\n4,5,\n7,8,9"))
        .hasMessage("line 1, column 3: a number is missing");
    assertThatThrownBy(() -> tensor("1,2,3\n4,5,\n7,8,"))
        .hasMessage("line 2, column 3: a number is missing");
  }

  @Test
  void anEmptyColumnIsNotDroppedWithoutAHeader() {
    assertThatThrownBy(() -> tensor("1,2,\n4,5,"))
        .hasMessageContaining("column 3 is empty, from line 1 to the end");
    assertThatThrownBy(() -> tensor("\n;1;2\n;4;5"))
        .hasMessageContaining("column 1 is empty, from line 2 to the end");
  }

  private static void assertIsTheSample(Table table) {
    Tensor labels = table.column("label", DataType.INT64);
    Tensor features = table.without("label").toTensor(DataType.FLOAT32);
    assertThat(labels).hasToString("int64[2] {1, 0}");
    assertThat(features).hasToString("float32[2,2] {0.5, -2.0, 3.0, 4.0}");
  }

  private static Table table(byte[] bytes) {
    return Table.read(new ByteArrayInputStream(bytes), "data.csv");
  }

  private static Tensor tensor(String text) {
    return Csv.read(MemorySegment.ofArray(text.getBytes(UTF_8)));
  }
}
