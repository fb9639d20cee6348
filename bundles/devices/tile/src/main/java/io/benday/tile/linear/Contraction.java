package io.benday.tile.linear;

import io.benday.tensor.DataType;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The one sum that a matrix product, a convolution and both its gradients are cases of.
 *
 * <pre>
 * result[group, row, column, positions...] = the sum over summed and taps... of
 *     left[group, row, summed, sources...] * right[group, column, summed, taps...]
 * </pre>
 *
 * <p>A matrix product has no spatial axes. Axes are numbered: the four constants below, and then
 * the positions and the taps of each {@link Slide} in turn.
 *
 * @param orders for each {@link Operand}, the order in which it has its first three axes
 */
public record Contraction(
    DataType type,
    long groups,
    long rows,
    long columns,
    long summed,
    List<Slide> slides,
    Map<Operand, List<Integer>> orders) {
  public static final int GROUPS = 0;
  public static final int ROWS = 1;
  public static final int COLUMNS = 2;
  public static final int SUMMED = 3;

  private static final int FIRST_SPATIAL = 4;

  /** How many axes an operand has before its spatial ones. */
  static final int LEADING = 3;

  public static int positionAxis(int slide) {
    return FIRST_SPATIAL + 2 * slide;
  }

  public static int tapAxis(int slide) {
    return positionAxis(slide) + 1;
  }

  public static Map<Operand, List<Integer>> ordersOf(
      List<Integer> left, List<Integer> right, List<Integer> result) {
    return Map.of(Operand.LEFT, left, Operand.RIGHT, right, Operand.RESULT, result);
  }

  static boolean isSummed(int axis) {
    return axis >= SUMMED && axis % 2 == 1;
  }

  /** Returns the type in which sums are kept between vertices. */
  public static DataType partialsOf(DataType type) {
    return type.isFloating() && type != DataType.FLOAT64 ? DataType.FLOAT32 : type;
  }

  /** Returns the same sum, for an operand whose last two leading axes are swapped. */
  public Contraction transposing(Operand operand) {
    List<Integer> order = order(operand);
    Map<Operand, List<Integer>> changed = new EnumMap<>(orders);
    changed.put(operand, List.of(order.get(0), order.get(2), order.get(1)));
    return new Contraction(type, groups, rows, columns, summed, slides, Map.copyOf(changed));
  }

  List<Integer> order(Operand operand) {
    return Objects.requireNonNull(orders.get(operand));
  }

  long[] sizes() {
    long[] sizes = new long[positionAxis(slides.size())];
    sizes[GROUPS] = groups;
    sizes[ROWS] = rows;
    sizes[COLUMNS] = columns;
    sizes[SUMMED] = summed;
    for (int slide = 0; slide < slides.size(); slide++) {
      sizes[positionAxis(slide)] = slides.get(slide).positions();
      sizes[tapAxis(slide)] = slides.get(slide).taps();
    }
    return sizes;
  }

  /** Returns the axis that each of an operand's stands for. A source stands for its positions. */
  int[] axesOf(Operand operand) {
    int[] axes = new int[LEADING + slides.size()];
    for (int at = 0; at < LEADING; at++) {
      axes[at] = order(operand).get(at);
    }
    for (int slide = 0; slide < slides.size(); slide++) {
      axes[LEADING + slide] = operand == Operand.RIGHT ? tapAxis(slide) : positionAxis(slide);
    }
    return axes;
  }

  public long[] dims(Operand operand) {
    long[] sizes = sizes();
    long[] dims = IntStream.of(axesOf(operand)).mapToLong(axis -> sizes[axis]).toArray();
    for (int slide = 0; operand == Operand.LEFT && slide < slides.size(); slide++) {
      dims[LEADING + slide] = slides.get(slide).source();
    }
    return dims;
  }

  /** Returns the part of an operand that a block, which has a span of each axis, works on. */
  TileTensor cut(Operand operand, TileTensor tensor, List<Span> block) {
    return cut(
        operand,
        tensor,
        block,
        slide -> slides.get(slide).read(block.get(positionAxis(slide)), block.get(tapAxis(slide))));
  }

  private TileTensor cut(
      Operand operand, TileTensor tensor, List<Span> block, IntFunction<Span> sourceOfSlide) {
    int[] axes = axesOf(operand);
    TileTensor part = tensor;
    for (int at = 0; at < axes.length; at++) {
      boolean isSource = operand == Operand.LEFT && at >= LEADING;
      Span span = isSource ? sourceOfSlide.apply(at - LEADING) : block.get(axes[at]);
      part = span.size() == part.dim(at) ? part : part.slice(at, span.from(), span.to());
    }
    return part;
  }

  /** Like {@link #cut}, but the parts for different positions neither overlap nor leave gaps. */
  TileTensor cutWithoutHalo(Operand operand, TileTensor tensor, List<Span> block) {
    return cut(
        operand, tensor, block, slide -> slides.get(slide).owned(block.get(positionAxis(slide))));
  }

  /** Returns the sum that a block is, over the operands that {@link #cut} gives. */
  Contraction restrictedTo(List<Span> block) {
    List<Slide> restricted = new ArrayList<>(slides.size());
    for (int slide = 0; slide < slides.size(); slide++) {
      restricted.add(
          slides
              .get(slide)
              .restrictedTo(block.get(positionAxis(slide)), block.get(tapAxis(slide))));
    }
    return new Contraction(
        type,
        block.get(GROUPS).size(),
        block.get(ROWS).size(),
        block.get(COLUMNS).size(),
        block.get(SUMMED).size(),
        restricted,
        orders);
  }
}
