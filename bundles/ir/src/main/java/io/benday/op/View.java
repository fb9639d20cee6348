package io.benday.op;

import io.benday.tensor.ElementMap;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** An op whose outputs only select and rearrange input 0's elements. A device need not copy. */
@ConsumerType
public interface View extends PlainKernel, InPlaceCapable {
  /** Returns where the elements of one output lie in input 0. */
  ElementMap elementMap(Operands operands, int output);

  /** Copies each output's elements from where {@link #elementMap} says that they lie. */
  @Override
  default void evaluate(Invocation call) {
    for (int output = 0; output < call.outputCount(); output++) {
      elementMap(call, output).gather(call.input(0), call.output(output));
    }
  }

  /** Offers the form that writes nothing, under its usual name. */
  @Override
  default List<Offer> inPlaceForms(Operands operands) {
    return InPlaceCapable.asView(operands, DEFAULT_PRIORITY);
  }
}
