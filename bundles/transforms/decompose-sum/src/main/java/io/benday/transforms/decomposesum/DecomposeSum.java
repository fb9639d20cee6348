package io.benday.transforms.decomposesum;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import io.benday.tensor.TensorType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Turns a Sum into a chain of Adds, in the order in which its terms are ready. Each term can then
 * be freed as soon as it is made, and not only after the last.
 */
@Component(service = Transform.class)
public final class DecomposeSum implements Transform, OpSpecialist {
  /** Turns this pass on at the levels below its own. */
  private static final Option<Boolean> ALWAYS = Option.flag("decomposeGradSum", false);

  @Override
  public String name() {
    return "DecomposeSum";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SIMPLIFY);
  }

  @Override
  public Set<String> follows() {
    return Set.of("Decompose", "ConstantFolding");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(ALWAYS);
  }

  @Override
  public void apply(Compilation compilation) {
    OpCatalog ops = compilation.ops();
    Graph graph = compilation.graph();
    boolean enabled =
        compilation.options().get(ALWAYS)
            || compilation.patterns().isEnabled(name(), PatternLevel.DEFAULT);
    if (!enabled
        || graph.nodes().stream().noneMatch(node -> isLongSum(ops, node))
        || ops.find(OpId.onnx("Add")).filter(this::isWrittenFor).isEmpty()) {
      return;
    }
    Map<Value, Integer> readyAt = new HashMap<>();
    int time = 0;
    for (Node node : Scheduler.schedule(graph)) {
      time++;
      for (Value result :
          isLongSum(ops, node) ? chain(compilation, node, readyAt) : node.outputs()) {
        readyAt.put(result, time);
      }
    }
  }

  /** A Sum of 16-bit floats rounds only once, which a chain would not. */
  private boolean isLongSum(OpCatalog ops, Node node) {
    return node.is("Sum")
        && node.inputCount() > 2
        && node.output(0).type() instanceof TensorType type
        && type.dataType().byteSize() >= Float.BYTES
        && ops.isKnownTo(this, node)
        && node.settings().isPrunable()
        && !node.settings().excludedPatterns().contains(name());
  }

  private static List<Value> chain(Compilation compilation, Node sum, Map<Value, Integer> readyAt) {
    Emitter emitter = compilation.emitterFor(sum);
    List<Value> total =
        sum.reads().stream()
            .sorted(Comparator.comparingInt(term -> readyAt.getOrDefault(term, 0)))
            .reduce(emitter::add)
            .stream()
            .toList();
    emitter.replace(sum, total);
    return total;
  }
}
