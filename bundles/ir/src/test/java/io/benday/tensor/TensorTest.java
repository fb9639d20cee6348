package io.benday.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TensorTest {
  /** The expected values are NumPy's, and for bfloat16 follow from its 8 bits of precision. */
  @ParameterizedTest
  @CsvSource({
    "FLOAT16, 0.1, 0.0999755859375",
    "FLOAT16, 2049, 2048",
    "FLOAT16, 2049.0000001, 2050",
    "FLOAT16, 65519, 65504",
    "FLOAT16, 65520, Infinity",
    "FLOAT16, 4e-8, 5.9604644775390625e-8",
    "BFLOAT16, 257, 256",
    "BFLOAT16, 257.0000001, 258",
    "BFLOAT16, 259, 260",
    "BFLOAT16, NaN, NaN",
    "INT32, -2.9, -2",
    "INT8, 200, -56",
    "UINT8, 257, 1",
    "UINT16, 65535, 65535",
    "UINT32, 4294967295, 4294967295",
    "UINT64, 1.8e19, 1.8e19",
    "BOOL, 0.25, 1"
  })
  void roundsOnceToTheElementType(DataType type, double given, Double expected) {
    assertThat((Double) Tensor.scalar(type, given).getDouble(0)).isEqualTo(expected);
  }

  @Test
  void castsIntegersWithoutPassingThroughDoubles() {
    Tensor large = Tensor.of(new long[] {Long.MAX_VALUE - 1, -1});
    assertThat(large.cast(DataType.UINT64).format(0)).isEqualTo("9223372036854775806");
    assertThat(large.cast(DataType.UINT64).format(1)).isEqualTo("18446744073709551615");
    assertThat(large.cast(DataType.INT8).toLongArray()).containsExactly(-2, -1);
  }

  @Property(seed = "1")
  void everyHalfSurvivesATripThroughFloats(@ForAll short bits) {
    Tensor half =
        Tensor.wrap(TensorType.of(DataType.FLOAT16, 1), MemorySegment.ofArray(new short[] {bits}));
    assertThat(half.cast(DataType.FLOAT64).cast(DataType.FLOAT16).toFloatArray())
        .containsExactly(Float.float16ToFloat(bits));
  }

  @Test
  void readsUnalignedBytes() {
    byte[] bytes = {9, 0, 0, (byte) 0x80, 0x3f};
    Tensor one =
        Tensor.wrap(TensorType.of(DataType.FLOAT32), MemorySegment.ofArray(bytes).asSlice(1));
    assertThat(one.toFloatArray()).containsExactly(1);
  }

  @Test
  void rowsAndReshapesShareMemoryButCopiesDoNot() {
    Tensor whole = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 3, 2);
    Tensor copy = whole.copy();
    whole.rows(1, 3).reshape(Shape.of(4)).setDouble(1, 40);
    assertThat(whole.toFloatArray()).containsExactly(1, 2, 3, 40, 5, 6);
    assertThat(copy.getDouble(3)).isEqualTo(4);
    assertThat(copy.contentEquals(whole)).isFalse();
  }

  @Test
  void holdsStrings() {
    Tensor words = Tensor.of(new String[] {"a", "b", "c"});
    assertThat(words.rows(1, 3).copy().contentEquals(Tensor.of(new String[] {"b", "c"}))).isTrue();
  }

  @Test
  void refusesDataThatDoesNotFitItsShape() {
    assertThatThrownBy(() -> Tensor.of(new float[5], 2, 3))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("needs 6 elements, but the data has 5");
    assertThatThrownBy(() -> Tensor.of(new float[5], -1)).hasMessageContaining("negative");
    assertThatThrownBy(() -> Tensor.zeros(TensorType.of(DataType.FLOAT32, 1L << 40)))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("needs 4096 GiB");
  }

  @Test
  void aPartOfAnArrayReachesOnlyItsOwnElements() {
    for (Tensor whole :
        List.of(Tensor.of(new float[] {1, 2, 3, 4}), Tensor.of(new long[] {1, 2, 3, 4}))) {
      Tensor part = whole.rows(1, 3);
      Tensor readOnly = Tensor.wrap(part.type(), part.bytes().asReadOnly());
      part.setDouble(0, 7);
      part.setLong(1, 8);
      whole.copyFrom(3, part, 0, 1);

      assertThat(whole.toDoubleArray()).containsExactly(1, 7, 8, 7);
      assertThat(readOnly.toLongArray()).containsExactly(7, 8);
      assertThatThrownBy(() -> part.getDouble(2)).isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> part.getLong(-1)).isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> readOnly.setDouble(0, 1))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> readOnly.setLong(0, 1)).isInstanceOf(IllegalArgumentException.class);
    }
  }
}
