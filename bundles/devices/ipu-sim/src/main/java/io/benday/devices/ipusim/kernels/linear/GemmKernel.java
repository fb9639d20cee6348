package io.benday.devices.ipusim.kernels.linear;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.MatMuls;
import io.benday.tile.ops.ProductOptions;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lowers Gemm to a product, which is then scaled and added to. */
@Component(service = TileKernel.class)
public final class GemmKernel extends ProductKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.onnx("Gemm"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    float alpha = growth.attributes().getFloat("alpha", 1);
    float beta = growth.attributes().getFloat("beta", 1);
    boolean adds = growth.has(2) && beta != 0;
    ProductOptions options = optionsOf(growth);
    TileTensor y =
        MatMuls.multiply(
            growth.graph(),
            factor(growth, 0),
            factor(growth, 1),
            adds || alpha != 1 ? options.withUnroundedResult() : options,
            growth.program(),
            growth.name());
    Epilogue steps = new Epilogue(growth);
    if (y.dataType().isInteger() && (alpha % 1 != 0 || beta % 1 != 0)) {
      y = steps.cast(y, DataType.FLOAT64);
    }
    y = steps.scale(y, alpha);
    if (adds) {
      steps.add(y, steps.scale(steps.cast(growth.input(2), y.dataType()), beta));
    }
    return List.of(steps.cast(y, growth.dataType(0)));
  }

  @Override
  public TileTensor createInput(Site site, int input) {
    TileGraph graph = site.graph();
    TensorType left = factorType(site, 0);
    TensorType right = factorType(site, 1);
    ProductOptions options = optionsOf(site);
    if (isTransposed(site, input)) {
      return input == 0
          ? MatMuls.createTransposedLeft(graph, left, right, options, site.name())
          : MatMuls.createTransposedRight(graph, left, right, options, site.name());
    }
    return input == 0
        ? MatMuls.createLeft(graph, left, right, options, site.name())
        : MatMuls.createRight(graph, left, right, options, site.name());
  }

  private static TileTensor factor(Growth growth, int input) {
    TileTensor given = growth.input(input);
    return isTransposed(growth, input) ? MatMuls.transpose(given) : given;
  }

  private static TensorType factorType(Operands operands, int input) {
    TensorType given = operands.tensor(input);
    return isTransposed(operands, input)
        ? given.withShape(Shape.of(given.shape().dim(1), given.shape().dim(0)))
        : given;
  }

  private static boolean isTransposed(Operands operands, int input) {
    return operands.attributes().getFlag(input == 0 ? "transA" : "transB", false);
  }
}
