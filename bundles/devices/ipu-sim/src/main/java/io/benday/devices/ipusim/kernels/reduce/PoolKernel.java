package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.Pooling;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The windowed pools and their gradients. */
@Component(service = TileKernel.class)
public final class PoolKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(
        OpId.onnx("MaxPool"),
        OpId.onnx("AveragePool"),
        OpId.benday("MaxPoolGrad"),
        OpId.benday("AveragePoolGrad"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    String op = Nodes.opOf(growth);
    Attributes attributes = growth.attributes();
    Shape input = op.endsWith("Grad") ? Nodes.outputType(growth, 0).shape() : growth.shape(0);
    Window window =
        Window.of(
            attributes, input.slice(2, input.rank()).dims(), attributes.getInts("kernel_shape"));
    boolean countPads = attributes.getFlag("count_include_pad", false);
    TileGraph graph = growth.graph();
    Sequence program = growth.program();
    String name = growth.name();
    TileTensor first = growth.input(0);
    TileTensor result =
        switch (op) {
          case "MaxPool" -> Pooling.max(graph, first, window, program, name);
          case "AveragePool" -> Pooling.average(graph, first, window, countPads, program, name);
          case "MaxPoolGrad" ->
              Pooling.maxGradient(graph, first, growth.input(1), window, program, name);
          default -> Pooling.averageGradient(graph, first, window, countPads, program, name);
        };
    if (growth.outputCount() == 1) {
      return List.of(result);
    }
    boolean columnMajor = attributes.getFlag("storage_order", false);
    return List.of(
        result, Pooling.argMax(graph, first, window, columnMajor, program, name + "/indices"));
  }
}
