package io.benday.devices.ipusim.kernels.linear;

import io.benday.devices.ipusim.kernels.elementwise.BroadcastOption;
import io.benday.tensor.DataType;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;

/** The element-wise steps that follow a product. Those that would change nothing are left out. */
record Epilogue(Growth growth) {
  TileTensor cast(TileTensor x, DataType type) {
    return x.dataType() == type
        ? x
        : ElementwiseOps.cast(growth.graph(), x, type, growth.program(), growth.name() + "/cast");
  }

  TileTensor scale(TileTensor x, float factor) {
    if (factor == 1) {
      return x;
    }
    TileTensor scalar = ElementwiseOps.scalar(growth.graph(), x.dataType(), factor);
    return ElementwiseOps.map(
        growth.graph(), BinaryOp.MULTIPLY, x, scalar, growth.program(), growth.name() + "/scale");
  }

  /** Writes over the product. */
  void add(TileTensor product, TileTensor bias) {
    ElementwiseOps.mapInPlace(
        growth.graph(),
        BinaryOp.ADD,
        product,
        cast(bias, product.dataType()),
        growth.program(),
        growth.name() + "/bias",
        BroadcastOption.of(growth));
  }
}
