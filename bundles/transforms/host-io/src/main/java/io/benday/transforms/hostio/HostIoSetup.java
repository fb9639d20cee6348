package io.benday.transforms.hostio;

import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import io.benday.tensor.TensorType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/**
 * Makes the copies of inputs and outputs nodes of their own, which are scheduled and merged like
 * any others. What is no tensor of a known shape is left to the device.
 */
@Component(service = Transform.class)
public final class HostIoSetup implements Transform {
  private static final Option<Boolean> ENABLED = Option.flag("useHostCopyOps", false);

  /** PopART wants this beside the other. Here the session runs the loops, so it changes nothing. */
  private static final Option<Boolean> MAIN_LOOPS = Option.flag("enableExplicitMainLoops", false);

  @Override
  public String name() {
    return "HostIoSetup";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.EXCHANGE);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(ENABLED, MAIN_LOOPS);
  }

  @Override
  public void apply(Compilation compilation) {
    if (compilation.options().get(ENABLED)) {
      compilation.graph().inputs().forEach(input -> load(compilation, input));
      store(compilation);
    }
  }

  /** Each IPU and stage that reads an input has a load of its own. */
  private static void load(Compilation compilation, Value input) {
    if (!isStreamable(input)) {
      return;
    }
    Map<Settings, Value> loads = new HashMap<>();
    for (Value.Use use : List.copyOf(input.uses())) {
      // A restore names the tensor that was stashed, but does not read it.
      if (!use.node().is(Placement.RESTORE)
          && !makes(use.node(), Transfer.Kind.HOST_LOAD, each -> each.input() == use.index())) {
        Value loaded =
            loads.computeIfAbsent(
                use.node().settings().placeFor(Role.FORWARD),
                place ->
                    compilation.emitter(place).op(Transfer.Kind.HOST_LOAD.op(), input).output());
        use.node().setInput(use.index(), loaded);
      }
    }
  }

  /** Every output is added again, so that they keep their order. */
  private static void store(Compilation compilation) {
    Graph graph = compilation.graph();
    Map<Value, Value> stores = new HashMap<>();
    for (Graph.Output output : graph.outputs()) {
      Value sent = stores.computeIfAbsent(output.value(), value -> stored(compilation, value));
      graph.removeOutput(output.name());
      graph.addOutput(output.name(), sent, output.declaredType());
    }
  }

  private static Value stored(Compilation compilation, Value value) {
    Node producer = value.producer().orElse(null);
    if (producer == null
        || !isStreamable(value)
        || makes(
            producer,
            Transfer.Kind.HOST_STORE,
            each -> producer.output(each.output()).equals(value))) {
      return value;
    }
    Settings place = producer.settings().placeFor(producer.settings().role());
    return compilation.emitter(place).op(Transfer.Kind.HOST_STORE.op(), value).output();
  }

  private static boolean makes(Node node, Transfer.Kind kind, Predicate<Transfer> which) {
    return Transfer.of(node).stream().filter(each -> each.kind() == kind).anyMatch(which);
  }

  private static boolean isStreamable(Value value) {
    return value.type() instanceof TensorType type && type.isStatic();
  }
}
