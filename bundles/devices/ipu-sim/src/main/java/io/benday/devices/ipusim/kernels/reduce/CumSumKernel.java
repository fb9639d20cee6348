package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.Reductions;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** CumSum along a constant axis. */
@Component(service = TileKernel.class)
public final class CumSumKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("CumSum");
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.findKnown(1).isPresent();
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    Shape shape = growth.shape(0);
    int axis = shape.axis(growth.known(1).getLong(0));
    ElementMap order = ElementMap.dense(shape);
    if (growth.attributes().getFlag("reverse", false) && shape.size() > 0) {
      order = order.slice(axis, shape.dim(axis) - 1, shape.dim(axis), -1);
    }
    boolean exclusive = growth.attributes().getFlag("exclusive", false);
    TileTensor x = growth.input(0).view(order);
    return List.of(
        Reductions.cumulativeSum(
                growth.graph(), x, axis, exclusive, growth.program(), growth.name())
            .view(order));
  }
}
