package io.benday.devices.cpu.ops;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.InPlaceCapable;
import io.benday.op.InPlaceCapable.Offer;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Several element-wise ops, held in the graph {@code body}, that make one pass over memory. */
@Component(service = OpDefinition.class)
public final class FusedElementwise implements OpDefinition, Decomposable, Modifier {
  public static final String BODY = "body";

  @Override
  public OpId id() {
    return CpuOps.ELEMENTWISE;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return operands.attributes().getGraph(BODY).outputs().stream()
        .map(output -> output.value().type())
        .toList();
  }

  /** Only results lie in the arena, and an optimizer's step writes the state itself. */
  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    Node node = operands.node();
    if (node.settings().role() == Role.UPDATE) {
      return List.of();
    }
    String name = InPlaceCapable.formName(operands);
    return IntStream.range(0, node.inputCount())
        .filter(input -> node.input(input).kind() == Value.Kind.RESULT)
        .boxed()
        .flatMap(input -> Modifier.overwriting(operands, input, name).stream())
        .toList();
  }

  @Override
  public List<Value> decompose(Expansion node) {
    return spellBody(node);
  }

  static List<Value> spellBody(Expansion node) {
    Graph body = node.attributes().getGraph(BODY);
    Map<Value, Value> outside = new HashMap<>();
    body.inputs().forEach(input -> outside.put(input, node.input(outside.size())));
    Function<Value, Value> lookUp =
        inner -> outside.computeIfAbsent(inner, _ -> node.constant(inner.constant().orElseThrow()));
    for (Node part : body.nodes()) {
      List<@Nullable Value> inputs = new ArrayList<>(part.inputs());
      inputs.replaceAll(input -> input == null ? null : lookUp.apply(input));
      outside.put(part.output(0), node.op(part.op(), inputs).with(part.attributes()).output());
    }
    return body.outputs().stream().map(Graph.Output::value).map(lookUp).toList();
  }
}
