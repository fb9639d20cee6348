package io.benday.op;

import io.benday.ir.InPlace;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.TensorType;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** An op whose first output may be written over an input: by default, over input 0. */
@ConsumerType
public interface Modifier extends InPlaceCapable {
  /** Offers the form that writes over input 0, if the output {@link #fits} there. */
  @Override
  default List<Offer> inPlaceForms(Operands operands) {
    return overwriting(operands, 0, InPlaceCapable.formName(operands));
  }

  /** Offers the form that writes over an input, if the output fits there. */
  static List<Offer> overwriting(Operands operands, int input, String name) {
    return fits(operands.node(), input)
        ? List.of(new Offer(InPlace.overwriting(name, input), DEFAULT_PRIORITY))
        : List.of();
  }

  /** Returns whether an input has as many elements as the first output, and of the same type. */
  static boolean fits(Node node, int input) {
    if (input < 0 || !node.hasInput(input) || node.outputs().isEmpty()) {
      return false;
    }
    Value result = node.output(0);
    return node.input(input).type() instanceof TensorType type
        && type.isStatic()
        && result.type().isStatic()
        && type.dataType() == result.dataType()
        && type.shape().size() == result.shape().size();
  }
}
