package io.benday.ops.shape;

import io.benday.op.Decomposable;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;

/** Trades an image's channels against square blocks of its pixels. */
abstract class BlockShuffle extends Rearrangement implements Decomposable {
  /** Returns the output's shape for an input's, which is [batch, channels, height, width]. */
  abstract Shape shuffled(long[] image, long block);

  @Override
  final Shape outputShape(Operands operands) {
    Shape image = Dims.orRank(operands.shape(0), 4);
    if (image.rank() != 4) {
      throw operands.invalid("the input needs rank 4, but has shape " + image);
    }
    return shuffled(image.dimsOrUnknown(), block(operands));
  }

  /** Returns where each element of the wide image lies in the deep one. */
  static ElementMap wideInDeep(Operands operands, Shape deep) {
    return ElementMap.dense(inBlocks(operands, deep)).permute(toWide(operands));
  }

  /** Returns the deep image's shape with the two axes of a block split off its channels. */
  static Shape inBlocks(Operands operands, Shape deep) {
    long block = block(operands);
    long channels = deep.dim(1) / block / block;
    return isBlockMajor(operands)
        ? Shape.of(deep.dim(0), block, block, channels, deep.dim(2), deep.dim(3))
        : Shape.of(deep.dim(0), channels, block, block, deep.dim(2), deep.dim(3));
  }

  /** Returns the permutation that puts those six axes in the wide image's order. */
  static long[] toWide(Operands operands) {
    return isBlockMajor(operands) ? new long[] {0, 3, 4, 1, 5, 2} : new long[] {0, 1, 4, 2, 5, 3};
  }

  /** Returns whether the deep image's channels are ordered by place in the block first. */
  static boolean isBlockMajor(Operands operands) {
    String mode = operands.attributes().getString("mode", "DCR");
    if (!mode.equals("DCR") && !mode.equals("CRD")) {
      throw operands.invalid("mode must be DCR or CRD, but is '" + mode + "'");
    }
    return mode.equals("DCR");
  }

  static long block(Operands operands) {
    long block = operands.attributes().getInt("blocksize");
    if (block < 1) {
      throw operands.invalid("blocksize must be positive, but is " + block);
    }
    return block;
  }
}
