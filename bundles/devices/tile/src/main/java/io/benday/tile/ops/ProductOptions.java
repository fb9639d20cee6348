package io.benday.tile.ops;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tile.linear.Contraction;

/** How {@link MatMuls} and {@link Convolutions} go about a product. Immutable. */
public final class ProductOptions {
  /** Lets a product take 0.6 of each tile, and rounds its result to the operands' type. */
  public static final ProductOptions DEFAULT = new ProductOptions(0.6, /* unrounded= */ false);

  private final double availableMemory;
  private final boolean unrounded;

  private ProductOptions(double availableMemory, boolean unrounded) {
    this.availableMemory = availableMemory;
    this.unrounded = unrounded;
  }

  /** Returns the share of each tile that exchange buffers and partial sums may take. */
  public double availableMemory() {
    return availableMemory;
  }

  /**
   * Sets {@link #availableMemory}. A smaller share makes a large product take more serial steps.
   *
   * @throws InvalidInputException unless it is above 0 and at most 1
   */
  public ProductOptions withAvailableMemory(double share) {
    if (!(share > 0 && share <= 1)) {
      throw new InvalidInputException(
          "the available memory is a share of a tile, above 0 and at most 1, not " + share);
    }
    return new ProductOptions(share, unrounded);
  }

  /** Has 16-bit floats give a float32 result, so that a bias can be added before rounding. */
  public ProductOptions withUnroundedResult() {
    return new ProductOptions(availableMemory, /* unrounded= */ true);
  }

  DataType resultOf(DataType operands) {
    return unrounded ? Contraction.partialsOf(operands) : operands;
  }
}
