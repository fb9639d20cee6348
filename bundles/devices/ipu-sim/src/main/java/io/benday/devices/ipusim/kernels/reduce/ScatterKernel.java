package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.TensorType;
import io.benday.tile.Program;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.Slicing;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The scatters, and Gather's gradient. The result is a table that is then updated in place. */
@Component(service = TileKernel.class)
public final class ScatterKernel implements TileKernel {
  private static final OpId GATHER_GRAD = OpId.benday("GatherGrad");

  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.onnx("ScatterElements"), OpId.onnx("ScatterND"), GATHER_GRAD);
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    TensorType type = Nodes.outputType(growth, 0);
    Indexing indexing = Indexing.of(growth, type.shape());
    TileTensor result = indexing.create(growth.graph(), type, growth.name());
    boolean isGradient = growth.node().op().isSameOp(GATHER_GRAD);
    if (isGradient) {
      ElementwiseOps.fill(growth.graph(), result, 0, growth.program(), growth.name() + "/zero");
    } else {
      growth.program().add(Program.copy(growth.input(0), result));
    }
    Slicing.multiUpdate(
        growth.graph(),
        indexing.table(result),
        indexing.lookups(growth.input(1)),
        indexing.rows(growth.input(isGradient ? 0 : 2)),
        isGradient ? Slicing.Update.ADD : update(growth),
        growth.program(),
        growth.name());
    return List.of(result);
  }

  private static Slicing.Update update(Operands operands) {
    String reduction = operands.attributes().getString("reduction", "none");
    return reduction.equals("none")
        ? Slicing.Update.REPLACE
        : Slicing.Update.valueOf(reduction.toUpperCase(Locale.ROOT));
  }
}
