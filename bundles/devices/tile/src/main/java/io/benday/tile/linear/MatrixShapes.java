package io.benday.tile.linear;

import static io.benday.tile.linear.Contraction.COLUMNS;
import static io.benday.tile.linear.Contraction.GROUPS;
import static io.benday.tile.linear.Contraction.ROWS;
import static io.benday.tile.linear.Contraction.SUMMED;

import io.benday.error.InvalidInputException;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.TileTensor;
import java.util.List;
import java.util.Map;

/** Turns NumPy's matrix product into a contraction. */
public final class MatrixShapes {
  private static final Map<Operand, List<Integer>> ORDERS =
      Contraction.ordersOf(
          List.of(GROUPS, ROWS, SUMMED),
          List.of(GROUPS, SUMMED, COLUMNS),
          List.of(GROUPS, ROWS, COLUMNS));

  public final Contraction sum;
  public final Shape result;

  private final Shape left;
  private final Shape right;
  private final Shape batch;

  public MatrixShapes(TensorType leftType, TensorType rightType) {
    Shape first = leftType.shape();
    Shape second = rightType.shape();
    if (leftType.dataType() != rightType.dataType()
        || !leftType.dataType().isNumeric()
        || first.rank() == 0
        || second.rank() == 0
        || first.dim(-1) != second.dim(second.rank() == 1 ? 0 : -2)) {
      throw new InvalidInputException(
          "cannot multiply %s by %s: they must be vectors or matrices of one numeric type, with the same inner dimension"
              .formatted(leftType, rightType));
    }
    left = first.rank() == 1 ? Shape.of(1).concat(first) : first;
    right = second.rank() == 1 ? second.concat(Shape.of(1)) : second;
    batch = batchOf(left).broadcast(batchOf(right));
    result =
        batch
            .concat(first.rank() == 1 ? Shape.SCALAR : Shape.of(left.dim(-2)))
            .concat(second.rank() == 1 ? Shape.SCALAR : Shape.of(right.dim(-1)));
    sum =
        new Contraction(
            leftType.dataType(),
            stacksRows() ? 1 : batch.size(),
            (stacksRows() ? batch.size() : 1) * left.dim(-2),
            right.dim(-1),
            left.dim(-1),
            List.of(),
            ORDERS);
  }

  /** Against a single matrix, all of a batch's rows are one product. */
  private boolean stacksRows() {
    return batchOf(right).size() == 1;
  }

  /** Returns an operand as [groups, rows, columns], or with the last two swapped. */
  public TileTensor grouped(Operand operand, TileTensor tensor, boolean swapped) {
    Shape own = shapeOf(operand);
    TileTensor matrices = tensor.reshape(own);
    if (!stacksRows()) {
      matrices = matrices.broadcast(batch.concat(own.slice(own.rank() - 2, own.rank())));
    }
    TileTensor grouped = matrices.reshape(sum.dims(operand));
    return swapped ? grouped.dimShuffle(0, 2, 1) : grouped;
  }

  public Layouts.Repeats repeats(Operand operand) {
    Shape own = batchOf(shapeOf(operand));
    if (stacksRows() || own.size() == batch.size() || batch.size() == 0) {
      return Layouts.Repeats.NONE;
    }
    long[] places = Indices.of(ElementMap.broadcast(own, batch)).toArray();
    long[] seen = new long[(int) own.size()];
    for (int group = 0; group < places.length; group++) {
      places[group] = seen[(int) places[group]]++;
    }
    return new Layouts.Repeats((int) seen[0], group -> places[(int) group]);
  }

  private Shape shapeOf(Operand operand) {
    return operand == Operand.LEFT ? left : right;
  }

  private static Shape batchOf(Shape matrices) {
    return matrices.slice(0, matrices.rank() - 2);
  }
}
