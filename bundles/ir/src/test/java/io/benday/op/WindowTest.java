package io.benday.op;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.tensor.Shape;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowTest {
  @ParameterizedTest
  @CsvSource({
    // auto_pad, input, kernel, stride, dilation, pad, ceil_mode: before, after, output
    "NOTSET,     224, 7, 2, 1, 3, false, 3, 3, 112",
    "NOTSET,       7, 3, 1, 2, 0, false, 0, 0, 3",
    "NOTSET,       4, 3, 2, 1, 0, true,  0, 0, 2",
    "NOTSET,       5, 2, 2, 1, 1, true,  1, 1, 3",
    "NOTSET,       2, 3, 2, 1, 0, true,  0, 0, 1",
    "VALID,        6, 3, 2, 1, 1, false, 0, 0, 2",
    "SAME_UPPER,   6, 3, 2, 1, 0, false, 0, 1, 3",
    "SAME_LOWER,   6, 3, 2, 1, 0, false, 1, 0, 3",
    "SAME_UPPER,   5, 3, 1, 2, 0, false, 2, 2, 5",
    "SAME_LOWER,   6, 1, 3, 1, 0, false, 0, 0, 2",
  })
  void padsAndCountsWindows(
      String autoPad,
      long input,
      long kernel,
      long stride,
      long dilation,
      long pad,
      boolean ceilMode,
      long before,
      long after,
      long output) {
    Attributes attributes =
        Attributes.NONE
            .with("auto_pad", autoPad)
            .with("strides", longs(stride))
            .with("dilations", longs(dilation))
            .with("pads", longs(pad, pad))
            .with("ceil_mode", ceilMode);

    Window window = Window.of(attributes, longs(input), longs(kernel));

    assertThat(longs(window.padBefore(0), window.padAfter(0), window.output(0)))
        .containsExactly(before, after, output);
  }

  @Test
  void anUnknownSizeLeavesOnlyItsOwnAxisOpen() {
    Attributes attributes = Attributes.NONE.with("pads", longs(0, 1, 0, 2));

    Window window = Window.of(attributes, longs(Shape.UNKNOWN, 5), longs(3, 3));

    assertThat(longs(window.output(0), window.output(1))).containsExactly(Shape.UNKNOWN, 6);
  }

  @Test
  void rejectsAKernelThatDoesNotFit() {
    assertThatThrownBy(() -> Window.of(Attributes.NONE, longs(2, 8), longs(3, 3)))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("kernel [3,3]", "[2,8]");
  }

  @Test
  void rejectsBadAttributes() {
    assertRejected(Attributes.NONE.with("strides", longs(0)), "'strides'");
    assertRejected(Attributes.NONE.with("pads", longs(1)), "'pads' must be 2 values");
    assertRejected(Attributes.NONE.with("auto_pad", "SAME"), "but is SAME");
  }

  private static void assertRejected(Attributes attributes, String message) {
    assertThatThrownBy(() -> Window.of(attributes, longs(8), longs(3)))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining(message);
  }

  private static long[] longs(long... values) {
    return values;
  }
}
