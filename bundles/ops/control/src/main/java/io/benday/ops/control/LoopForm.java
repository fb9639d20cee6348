package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.op.Known;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.OptionalType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a Loop's operands pair with its body. The node takes a trip count, a condition and the
 * carried values; the body takes the trip's number, the condition and those values, and gives the
 * next condition, the next values and one slice of each scan output.
 */
record LoopForm(Operands operands, Graph body) {
  static final String BODY = "body";
  static final int TRIPS = 0;
  static final int CONDITION = 1;
  static final int FIRST_CARRIED = 2;

  LoopForm(Operands operands) {
    this(operands, operands.attributes().getGraph(BODY));
  }

  int carried() {
    return Math.max(0, operands.inputCount() - FIRST_CARRIED);
  }

  int scanned() {
    return body.outputs().size() - 1 - carried();
  }

  <T> List<T> carriedOf(List<T> bodyOutputs) {
    return bodyOutputs.subList(1, 1 + carried());
  }

  <T> List<T> scannedOf(List<T> bodyOutputs) {
    return bodyOutputs.subList(1 + carried(), bodyOutputs.size());
  }

  IntStream carriedInputs() {
    return IntStream.range(FIRST_CARRIED, FIRST_CARRIED + carried());
  }

  /** A loop with a trip count and no condition is a for loop, which ONNX says runs to its end. */
  boolean heedsCondition() {
    return operands.has(CONDITION) || !operands.has(TRIPS);
  }

  /** Returns the trip count, or the largest number if there is none. */
  long mostTrips() {
    return operands.has(TRIPS) ? Math.max(0, operands.known(TRIPS).getLong(0)) : Long.MAX_VALUE;
  }

  boolean starts() {
    return !operands.has(CONDITION) || operands.known(CONDITION).getBoolean(0);
  }

  /** Returns the shape of the trip's number or the condition: rank 0, unless the body wants 1. */
  Shape shapeOf(int bodyInput) {
    return body.parameters().get(bodyInput).type() instanceof TensorType type
            && type.shape().isRanked()
            && type.shape().rank() == 1
        ? Shape.of(1)
        : Shape.SCALAR;
  }

  /** Returns the condition as the body meets it. */
  Tensor goOn() {
    return Tensor.of(new boolean[] {true}).reshape(shapeOf(CONDITION));
  }

  /** Returns what the body knows in a trip whose carried values have these types. */
  List<Known> parameters(List<ValueType> carriedTypes, List<Known> captured) {
    List<Known> known = new ArrayList<>();
    known.add(Known.of(new TensorType(DataType.INT64, shapeOf(TRIPS))));
    known.add(new Known(goOn().type(), Optional.of(goOn())));
    carriedTypes.forEach(type -> known.add(Known.of(type)));
    known.addAll(captured);
    return known;
  }

  /** Returns types that the carried values have in every trip, by widening until they stay. */
  List<ValueType> lastingTypes(OpCatalog ops) {
    List<ValueType> types = carriedInputs().mapToObj(operands::type).toList();
    while (true) {
      List<Known> next =
          carriedOf(ops.infer(body, parameters(types, ControlOp.captured(operands))));
      List<ValueType> wider = new ArrayList<>();
      for (ValueType type : types) {
        ValueType after = next.get(wider.size()).type();
        // Where inference gives up on a value, it still keeps its kind and element type.
        boolean keepsKind = after instanceof ValueType.Unknown && !(type instanceof OptionalType);
        wider.add(keepsKind ? type.withoutShapes() : type.or(after));
      }
      if (wider.equals(types)) {
        return types;
      }
      types = wider;
    }
  }
}
