package io.benday.patterns.removenoops;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Removes views that change nothing, and arithmetic with a constant that is neutral to it. */
@Component(service = Pattern.class)
public final class RemoveNoOps implements Pattern {
  private static final Matcher X = any();
  private static final Matcher ZEROS = filledWith(0);
  private static final Matcher ONES = filledWith(1);
  private static final Matcher ARITHMETIC =
      oneOf(
          op("Add").fedByInAnyOrder(X, ZEROS),
          op("Sub").fedBy(X, ZEROS),
          op("Mul").fedByInAnyOrder(X, ONES),
          op("Div", "Pow").fedBy(X, ONES));
  private static final Matcher VIEW =
      op(
              "Identity",
              "Concat",
              "Transpose",
              "Slice",
              "Reshape",
              "Flatten",
              "Squeeze",
              "Expand",
              "Tile")
          .fedBy(X);

  /** Not minimal, since adding zero turns a negative zero positive. */
  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return oneOf(ARITHMETIC, VIEW);
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value x = match.value(X);
    if (match.has(VIEW) && !changesNothing(match.root())) {
      return Outcome.declined("it moves, drops or adds elements or axes");
    }
    if (match.has(ARITHMETIC) && mayEnlarge(match.constant(match.has(ONES) ? ONES : ZEROS), x)) {
      return Outcome.declined("the constant may broadcast the result");
    }
    return patch.replace(match.root().output(0), x);
  }

  private static boolean changesNothing(Node view) {
    return switch (view.op().type()) {
      case "Identity" -> true;
      case "Concat" -> view.inputCount() == 1;
      case "Transpose" ->
          view.attributes().findInts("perm").filter(RemoveNoOps::isInOrder).isPresent();
      case "Slice" -> keepsShape(view) && stepsForward(Operands.of(view));
      default -> keepsShape(view);
    };
  }

  private static boolean keepsShape(Node view) {
    ValueType type = view.input(0).type();
    return type.isStatic() && type.equals(view.output(0).type());
  }

  private static boolean isInOrder(long[] axes) {
    return Arrays.equals(axes, LongStream.range(0, axes.length).toArray());
  }

  private static boolean stepsForward(Operands slice) {
    return !slice.has(4) || Arrays.stream(slice.known(4).toLongArray()).allMatch(step -> step > 0);
  }

  private static boolean mayEnlarge(Tensor constant, Value x) {
    Shape shape = constant.shape();
    for (int axis = -shape.rank(); axis < 0; axis++) {
      if (-axis > x.shape().rank()
          || (shape.dim(axis) != 1 && shape.dim(axis) != x.shape().dimOrUnknown(axis))) {
        return true;
      }
    }
    return false;
  }

  private static Matcher filledWith(double number) {
    Predicate<Tensor> isFilled =
        data ->
            data.dataType().isNumeric()
                && LongStream.range(0, data.size()).allMatch(i -> data.getDouble(i) == number);
    return any().where(value -> value.constant().filter(isFilled).isPresent());
  }
}
