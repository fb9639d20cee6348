package io.benday.ops.graphcore;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Runs the subgraph {@code callee} on its inputs. It folds into a copy of the subgraph, whose nodes
 * are optimised and differentiated like any others.
 */
@Component(service = OpDefinition.class)
public final class Call extends GraphcoreOp implements Decomposable, Foldable {
  public Call() {
    super("Call");
  }

  private static Graph callee(Operands operands) {
    return operands.attributes().getGraph("callee");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (operands
        .attributes()
        .findInts("modifiedInputs")
        .filter(list -> list.length > 0)
        .isPresent()) {
      throw new UnsupportedModelException(
          "modifiedInputs is not supported, as values never change; give the new values as outputs");
    }
    return Collections.nCopies(callee(operands).outputs().size(), ValueType.unknown());
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return decompose(parts);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return parts.inline(
        callee(parts), IntStream.range(0, parts.inputCount()).mapToObj(parts::input).toList());
  }
}
