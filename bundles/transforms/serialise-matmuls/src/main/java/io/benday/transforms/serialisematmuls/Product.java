package io.benday.transforms.serialisematmuls;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits one MatMul or Gemm in pieces. Axes count from the end, as broadcasting does. */
final class Product {
  private static final int ROWS = -2;
  private static final int COLUMNS = -1;
  private static final int ADDEND = 2;

  private final Expansion parts;
  private final Request request;
  private final Pieces pieces;

  Product(Expansion parts, Request request, Pieces pieces) {
    this.parts = parts;
    this.request = request;
    this.pieces = pieces;
  }

  Value emit() {
    return switch (request.mode()) {
      case INPUT_CHANNELS -> sideBySide(0, ROWS, isVector(1) ? COLUMNS : ROWS);
      case OUTPUT_CHANNELS -> sideBySide(1, COLUMNS, COLUMNS);
      case REDUCING_DIM -> summed();
    };
  }

  private Value sideBySide(int input, int axis, int resultAxis) {
    if (isVector(input)) {
      throw parts.invalid(
          "it cannot be serialised by %s, since input %d is a vector and has none; use reducing_dim"
              .formatted(request.mode(), input));
    }
    List<Value> cut = cut(input, axis);
    List<Value> addends =
        parts.has(ADDEND)
            ? pieces.ofBroadcast(parts, parts.input(ADDEND), resultAxis, cut.size())
            : List.of();
    List<Value> results = new ArrayList<>();
    for (int piece = 0; piece < cut.size(); piece++) {
      List<@Nullable Value> inputs = new ArrayList<>(parts.node().inputs());
      inputs.set(input, cut.get(piece));
      if (!addends.isEmpty()) {
        inputs.set(ADDEND, addends.get(piece));
      }
      results.add(product(parts.node().op(), inputs));
    }
    return pieces.join(parts, results, resultAxis);
  }

  private Value summed() {
    List<Value> lefts = cut(0, COLUMNS);
    List<Value> rights = cut(1, isVector(1) ? COLUMNS : ROWS);
    Value sum = partialSum(lefts.getFirst(), rights.getFirst(), parts.has(ADDEND));
    for (int piece = 1; piece < lefts.size(); piece++) {
      sum =
          parts.add(sum, partialSum(lefts.get(piece), rights.get(piece), /* withAddend= */ false));
    }
    return widens() ? parts.cast(sum, parts.dataType(0)) : sum;
  }

  /** It is of the default opset, since old ones have no Gemm without an addend. */
  private Value partialSum(Value left, Value right, boolean withAddend) {
    Stream<Value> inputs =
        withAddend ? Stream.of(left, right, parts.input(ADDEND)) : Stream.of(left, right);
    return product(
        OpId.onnx(parts.node().op().type()),
        inputs.map(input -> widens() ? parts.cast(input, DataType.FLOAT32) : input).toList());
  }

  private boolean widens() {
    return request.keepsPrecision()
        && parts.dataType(0).isFloating()
        && parts.dataType(0).byteSize() < Float.BYTES;
  }

  private Value product(OpId op, List<? extends @Nullable Value> inputs) {
    return parts.op(op, inputs).with(Request.removedFrom(parts.attributes())).output();
  }

  private boolean isVector(int input) {
    return parts.shape(input).rank() == 1;
  }

  /** Cuts a factor along its rows or its columns, as they are after Gemm has transposed it. */
  private List<Value> cut(int input, int axis) {
    boolean transposed = parts.attributes().getFlag(input == 0 ? "transA" : "transB", false);
    int stored = transposed ? ROWS + COLUMNS - axis : axis;
    long size = parts.shape(input).dim(stored);
    if (size % request.factor() != 0) {
      throw parts.invalid(
          "it cannot be serialised by %s, since the factor %d does not divide their size, %d, in %s; choose a divisor"
              .formatted(request.mode(), request.factor(), size, parts.input(input)));
    }
    return pieces.of(parts, parts.input(input), stored, request.factor());
  }
}
