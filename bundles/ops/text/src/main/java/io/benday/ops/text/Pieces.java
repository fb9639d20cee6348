package io.benday.ops.text;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The pieces of each of a tensor's strings, along a new last axis as long as the most of them. */
final class Pieces {
  private final Shape shape;
  private final List<List<String>> lists = new ArrayList<>();

  /** Splits each string of input 0. */
  Pieces(Invocation call, Function<String, List<String>> split) {
    Tensor texts = call.input(0);
    shape = texts.shape();
    for (long at = 0; at < texts.size(); at++) {
      call.checkCancelled();
      lists.add(split.apply(texts.getString(at)));
    }
  }

  static TensorType type(Operands operands) {
    Shape shape = operands.typed(0, DataType.STRING).shape();
    return TensorType.inferring(DataType.STRING, () -> shape.concat(Shape.ofRank(1)));
  }

  Tensor padded(String padding) {
    long width = lists.stream().mapToInt(List::size).max().orElse(0);
    Tensor padded = Tensor.zeros(new TensorType(DataType.STRING, shape.concat(Shape.of(width))));
    long at = 0;
    for (List<String> pieces : lists) {
      for (int piece = 0; piece < width; piece++) {
        padded.setString(at++, piece < pieces.size() ? pieces.get(piece) : padding);
      }
    }
    return padded;
  }

  Tensor counts() {
    return Tensor.of(lists.stream().mapToLong(List::size).toArray()).reshape(shape);
  }
}
