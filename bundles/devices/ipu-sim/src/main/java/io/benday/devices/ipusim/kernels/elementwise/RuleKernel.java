package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A kernel that has a short rule for each of its ops. Its constructor adds them. */
abstract class RuleKernel implements TileKernel {
  /** Adds a node's steps, and returns its one output. */
  interface Rule {
    TileTensor grow(ThriftySteps steps, Operands node);
  }

  private final Map<OpId, Rule> rules = new HashMap<>();

  final void rule(String onnxType, Rule rule) {
    rule(OpId.onnx(onnxType), rule);
  }

  final void rule(OpId op, Rule rule) {
    rules.put(op.since(1), rule);
  }

  @Override
  public final Set<OpId> ops() {
    return Set.copyOf(rules.keySet());
  }

  @Override
  public final List<TileTensor> grow(Growth growth) {
    Rule rule = Objects.requireNonNull(rules.get(growth.node().op().since(1)));
    return List.of(rule.grow(new ThriftySteps(growth), growth));
  }
}
