package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/** The exact product of two stacks of 8-bit matrices, each less its zero points, as int32. */
@Component(service = OpDefinition.class)
public final class MatMulInteger extends QuantisedOp implements PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("MatMulInteger").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    for (int side = 0; side < 2; side++) {
      Codes.byteType(operands, side, side + 2);
    }
    TensorType product = Products.type(DataType.INT32, operands, 0, 1);
    for (int side = 0; side < 2; side++) {
      if (operands.has(side + 2)
          && operands.type(side).isStatic()
          && operands.type(side + 2).isStatic()) {
        zeroPointShape(operands, side);
      }
    }
    return List.of(product);
  }

  private static Shape matrices(Operands operands, int side) {
    Shape shape = operands.shape(side);
    return shape.rank() > 1
        ? shape
        : side == 0 ? Shape.of(1, shape.size()) : Shape.of(shape.size(), 1);
  }

  /** Returns the shape of the rows of the left side, or of the columns of the right. */
  private static Shape lines(Operands operands, int side) {
    Shape matrices = matrices(operands, side);
    return matrices.withDim(matrices.rank() - 1 - side, 1);
  }

  private static Shape zeroPointShape(Operands operands, int side) {
    Shape given = operands.shape(side + 2);
    Shape shape =
        given.size() == 1
            ? Shape.SCALAR
            : side == 0 && given.rank() == 1 ? Shape.of(given.size(), 1) : given;
    if (!shape.mayBroadcastTo(lines(operands, side))) {
      throw operands.invalid(
          "a zero point of shape %s is neither one number nor one for each %s of %s"
              .formatted(given, side == 0 ? "row" : "column", operands.shape(side)));
    }
    return shape;
  }

  /** Returns a zero point for each row or column of each of a side's matrices. */
  private static int[] zeroPoints(Invocation call, int side) {
    Shape lines = lines(call, side);
    int[] zeros = new int[Math.toIntExact(lines.size())];
    if (call.has(side + 2)) {
      Tensor given = call.input(side + 2);
      PrimitiveIterator.OfLong from =
          ElementMap.broadcast(zeroPointShape(call, side), lines).indices();
      Arrays.setAll(zeros, _ -> (int) given.getLong(from.nextLong()));
    }
    return zeros;
  }

  @Override
  public void evaluate(Invocation call) {
    Shape result = Products.shape(call.shape(0), call.shape(1));
    Shape left = matrices(call, 0);
    Shape right = matrices(call, 1);
    if (result.size() == 0 || left.size() == 0) {
      return;
    }
    if (right.rank() == 2) {
      left = Shape.of(left.size() / left.dim(-1), left.dim(-1)); // One product serves the batch.
    }
    int rows = (int) left.dim(-2);
    int depth = (int) left.dim(-1);
    int columns = (int) right.dim(-1);
    byte[] a = Codes.bytes(call.input(0));
    byte[] b = Codes.bytes(call.input(1));
    int[] rowZeros = zeroPoints(call, 0);
    int[] columnZeros = zeroPoints(call, 1);
    Shape batch = Products.batchOf(left).broadcast(Products.batchOf(right));
    PrimitiveIterator.OfLong lefts = ElementMap.broadcast(Products.batchOf(left), batch).indices();
    PrimitiveIterator.OfLong rights =
        ElementMap.broadcast(Products.batchOf(right), batch).indices();
    int[] y = new int[Math.toIntExact(result.size())];
    for (int written = 0; lefts.hasNext(); ) {
      int firstRow = (int) lefts.nextLong() * rows;
      int firstColumn = (int) rights.nextLong() * columns;
      int[] zeros = Arrays.copyOfRange(columnZeros, firstColumn, firstColumn + columns);
      int[][] first =
          IntegerProduct.centredRows(
              a,
              call.dataType(0),
              firstRow * depth,
              rows,
              depth,
              row -> new int[] {rowZeros[firstRow + row]});
      int[][] second =
          IntegerProduct.centredRows(
              b, call.dataType(1), firstColumn * depth, depth, columns, _ -> zeros);
      for (int[] sums : IntegerProduct.of(first, second, columns, call)) {
        System.arraycopy(sums, 0, y, written, columns);
        written += columns;
      }
    }
    call.setOutput(0, Tensor.of(y).reshape(result));
  }
}
