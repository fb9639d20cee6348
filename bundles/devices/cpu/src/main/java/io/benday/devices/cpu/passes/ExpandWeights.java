package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.CpuDevice;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Evaluator;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Turns half-precision and block-quantised weights into float32 constants, once for a session, for
 * as long as there is room. The rest stay small, and are expanded at each use.
 */
@Component(service = Transform.class)
public final class ExpandWeights implements Transform, CpuOps.Specialist {
  /** A constant of this many elements or fewer takes too little room to matter. */
  static final long ALWAYS_EXPANDED = 1 << 16;

  private static final OpId BLOCKS = OpId.benday("DequantizeBlocks");

  @Override
  public String name() {
    return "ExpandWeights";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE);
  }

  @Override
  public Set<String> follows() {
    return Set.of("WidenHalves", "ConstantFolding");
  }

  @Override
  public void apply(Compilation compilation) {
    if (!compilation.deviceName().equals(CpuDevice.NAME)
        || !compilation.patterns().isEnabled(name(), PatternLevel.DEFAULT)) {
      return;
    }
    // The expanded weights will be packed as well, and may be transposed first.
    long room =
        compilation.options().get(CpuDevice.PACKED_WEIGHT_BYTES) / 3
            - floatBytes(compilation.graph());
    Evaluator evaluator = new Evaluator(compilation.ops());
    for (Node node : Scheduler.quickSchedule(compilation.graph())) {
      if (isExpansion(compilation, node) && node.output(0).shape().size() * Float.BYTES <= room) {
        List<@Nullable Tensor> inputs = new ArrayList<>();
        for (Value input : node.inputs()) {
          inputs.add(input == null ? null : input.constant().orElseThrow());
        }
        Tensor expanded = (Tensor) evaluator.evaluate(node, inputs).getFirst();
        Emitter emitter = compilation.emitterFor(node);
        emitter.replace(node, List.of(emitter.constant(expanded)));
        room -= expanded.type().byteSize();
      }
    }
  }

  private boolean isExpansion(Compilation compilation, Node node) {
    return (node.is(BLOCKS) || node.is("Cast"))
        && compilation.ops().isKnownTo(this, node)
        && node.settings().isPrunable()
        && node.reads().stream().allMatch(read -> read.constant().isPresent())
        && node.output(0).dataType() == DataType.FLOAT32
        && (node.is(BLOCKS) || node.input(0).dataType().bitSize() == Short.SIZE);
  }

  /** Counts what an earlier pass over this graph has expanded, too. */
  private static long floatBytes(Graph graph) {
    return graph.sources(Value.Kind.CONSTANT).stream()
        .flatMap(constant -> constant.constant().stream())
        .filter(data -> data.dataType() == DataType.FLOAT32)
        .mapToLong(data -> data.type().byteSize())
        .sum();
  }
}
