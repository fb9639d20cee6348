package io.benday.transforms.serialisematmuls;

import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.op.Operands;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * What a product's attributes ask for. In PopART's terms, a product is [input channels, reducing
 * dimension] times [reducing dimension, output channels].
 *
 * @param keepsPrecision whether partial sums of 16-bit floats are kept in float32
 */
record Request(Mode mode, int factor, boolean keepsPrecision) {
  private static final String MODE = "__serialize_matmul_mode";
  private static final String FACTOR = "__serialize_matmul_factor";
  private static final String PRECISION = "__serialize_matmul_precision";

  enum Mode {
    INPUT_CHANNELS,
    REDUCING_DIM,
    OUTPUT_CHANNELS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static boolean isOn(Node node) {
    return (node.is("MatMul") || node.is("Gemm")) && node.attributes().has(MODE);
  }

  /** Returns nothing where the attributes ask for one piece. */
  static Optional<Request> of(Operands product) {
    Attributes attributes = product.attributes();
    String name = attributes.getString(MODE);
    if (name.equals("none")) {
      return Optional.empty();
    }
    Mode mode =
        Arrays.stream(Mode.values())
            .filter(each -> each.toString().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    product.invalid(
                        "%s must be none, input_channels, reducing_dim or output_channels, but is '%s'"
                            .formatted(MODE, name)));
    long factor = attributes.getInt(FACTOR, 1);
    if (factor < 1 || factor > Integer.MAX_VALUE) {
      throw product.invalid(FACTOR + " must be a number of pieces, 1 or more, but is " + factor);
    }
    return factor == 1
        ? Optional.empty()
        : Optional.of(new Request(mode, (int) factor, attributes.getFlag(PRECISION, false)));
  }

  /** Returns the attributes of a piece, which is not to be cut again. */
  static Attributes removedFrom(Attributes attributes) {
    return attributes.without(MODE).without(FACTOR).without(PRECISION);
  }
}
