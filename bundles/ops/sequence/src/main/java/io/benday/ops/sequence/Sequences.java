package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.Datum;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * What the ops on sequences share. A sequence whose elements are known values folds into one
 * SequenceConstruct, and its readers into ops on tensors, which are fast and have gradients.
 */
final class Sequences {
  private Sequences() {}

  /** Returns the type of the elements of input 0. */
  static ValueType elementType(Operands operands) {
    return switch (operands.type(0)) {
      case SequenceType sequence -> sequence.element();
      case ValueType.Unknown unknown -> unknown;
      default -> throw operands.invalid("input 0 must be a sequence, but is " + operands.type(0));
    };
  }

  static List<Datum> elements(Invocation call) {
    return ((SequenceDatum) call.datum(0)).elements();
  }

  /** Returns a sequence of these elements, with the element type of input 0. */
  static SequenceDatum like(Invocation call, List<Datum> elements) {
    return new SequenceDatum(new SequenceType(elementType(call)), elements);
  }

  /** Returns the values that input 0 was built of. */
  static List<Value> knownElements(Expansion parts) {
    return parts
        .input(0)
        .producer()
        .filter(node -> node.is("SequenceConstruct") || node.is("SequenceEmpty"))
        .orElseThrow(() -> new NotYetKnownException("a sequence's length"))
        .reads();
  }

  /** Emits a sequence of these values. Where there are none, the node is left as it is. */
  static List<Value> construct(Emitter emitter, List<Value> elements) {
    return elements.isEmpty()
        ? List.of()
        : emitter.op(OpId.onnx("SequenceConstruct"), elements).outputs(1);
  }

  /** Checks an input that gives a position, if it is there. */
  static void checkPosition(Operands operands, int input) {
    if (operands.has(input) && !(operands.type(input) instanceof ValueType.Unknown)) {
      TensorType type = operands.integer(input);
      if (type.isStatic() && type.shape().size() != 1) {
        throw operands.invalid("the position must have one element, but is " + type);
      }
    }
  }

  /**
   * Returns the position that an input gives, counted from the front.
   *
   * @param last the highest position allowed, and the one meant where the input is left out
   */
  static int position(Operands operands, int input, int length, int last) {
    long given = operands.has(input) ? operands.known(input).getLong(0) : last;
    if (given < -length || given > last) {
      throw operands.invalid(
          "position %d is out of range for a sequence of %d elements".formatted(given, length));
    }
    return (int) (given < 0 ? given + length : given);
  }

  /** Returns the type of elements that have either of two types, which must be of one kind. */
  static ValueType either(Operands operands, ValueType first, ValueType second) {
    if (!first.isCompatibleWith(second.withoutShapes())) {
      throw operands.invalid("a sequence cannot hold both %s and %s".formatted(first, second));
    }
    if (first instanceof ValueType.Unknown || second instanceof ValueType.Unknown) {
      return (first instanceof ValueType.Unknown ? second : first).withoutShapes();
    }
    return first.or(second);
  }
}
