package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.Backward;
import io.benday.op.InPlaceCapable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Adds margins before and after axes. A negative margin crops, and does so before any is filled.
 * The margins and the constant are attributes before opset 11.
 */
@Component(service = OpDefinition.class)
public final class Pad extends Rearrangement implements Assembly {
  private static final int PADS = 1;
  private static final int VALUE = 2;
  private static final int AXES = 3;
  private static final int INPUTS_SINCE = 11;

  /** Padding cannot be written, so the ops that could write choose first. */
  private static final double IN_PLACE_PRIORITY = 1;

  @Override
  public OpId id() {
    return OpId.onnx("Pad").since(2);
  }

  /** One axis of the input, with its margins. */
  private record Margins(long dim, long before, long after) {
    long padded() {
      return before + dim + after;
    }

    /** Returns how many of the input's positions survive cropping. */
    long kept() {
      return Math.max(0, dim + Math.min(before, 0) + Math.min(after, 0));
    }

    /** Returns the input's position that an output's position copies, or -1 for the constant. */
    long source(PadMode mode, long position) {
      long source = mode.source(position - Math.max(before, 0), kept());
      return source < 0 ? -1 : source + Math.max(-before, 0);
    }
  }

  @Override
  Shape outputShape(Operands operands) {
    PadMode mode = PadMode.of(operands);
    if (operands.has(VALUE)) {
      operands.typed(VALUE, operands.dataType(0));
      Arguments.requireScalar(operands, VALUE, "the constant");
    }
    long[] dims = operands.shape(0).dimsOrUnknown();
    if (Arguments.isPending(operands, PADS) || Arguments.isPending(operands, AXES)) {
      return Shape.ofRank(dims.length);
    }
    Margins[] margins = margins(operands);
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] == Shape.UNKNOWN) {
        continue;
      }
      dims[axis] = margins[axis].padded();
      if (dims[axis] < 0
          || (mode != PadMode.CONSTANT && dims[axis] > 0 && margins[axis].kept() == 0)) {
        throw operands.invalid(
            "axis %d of shape %s has too few elements for pads of %d and %d"
                .formatted(axis, operands.shape(0), margins[axis].before(), margins[axis].after()));
      }
    }
    return Shape.of(dims);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    PadMode mode = PadMode.of(call);
    if (mode == PadMode.CONSTANT) {
      ElementMap.broadcast(Shape.SCALAR, y.shape()).gather(constant(call), y);
    }
    if (y.size() > 0) {
      copy(mode, margins(call), 0, x, 0, y, 0);
    }
  }

  /** Only constant margins that crop nothing leave the input whole, and there once. */
  @Override
  public List<ElementMap> placements(Operands operands) {
    Margins[] margins = margins(operands);
    if (PadMode.of(operands) != PadMode.CONSTANT
        || Arrays.stream(margins).anyMatch(along -> along.before() < 0 || along.after() < 0)) {
      return List.of();
    }
    ElementMap inside = ElementMap.dense(outputShape(operands));
    for (int axis = 0; axis < margins.length; axis++) {
      inside = inside.slice(axis, margins[axis].before(), margins[axis].dim(), 1);
    }
    return List.of(inside);
  }

  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    return placements(operands).isEmpty()
        ? List.of()
        : InPlaceCapable.asView(operands, IN_PLACE_PRIORITY);
  }

  /** Constant margins are undone by cropping them off. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return PadMode.of(pass) == PadMode.CONSTANT
        ? pad(pass, dy, pass.apply("Neg", pads(pass)), null)
        : super.gradient(pass, dy);
  }

  @Override
  public void differentiate(Backward pass) {
    if (pass.needs(0)) {
      super.differentiate(pass);
    }
    if (pass.needs(VALUE) && PadMode.of(pass) == PadMode.CONSTANT) {
      Value dy = pass.outputGradient(0);
      Value inMargin = pad(pass, pass.zerosLike(pass.input(0)), pads(pass), pass.scalarLike(dy, 1));
      pass.contribute(VALUE, pass.mul(dy, inMargin));
    }
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0 || input == VALUE;
  }

  /** Leaves the constant out, since it is of the forward data's type. */
  @Override
  Value repeatOn(Backward pass, Value data) {
    return pad(pass, data, pads(pass), null);
  }

  private static Value pads(Backward pass) {
    return pass.opset() < INPUTS_SINCE
        ? pass.longs(pass.attributes().getInts("pads"))
        : pass.input(PADS);
  }

  private static Value pad(Backward pass, Value data, Value pads, @Nullable Value constant) {
    Value axes = pass.has(AXES) ? pass.input(AXES) : null;
    return pass.op("Pad", data, pads, constant, axes)
        .with(pass.attributes().without("pads").without("value"))
        .output();
  }

  /** Copies a block of x to a block of y. Blocks are numbered over the axes before this one. */
  private static void copy(
      PadMode mode, Margins[] margins, int axis, Tensor x, long from, Tensor y, long to) {
    if (axis == margins.length) {
      y.copyFrom(to, x, from, 1);
      return;
    }
    Margins along = margins[axis];
    long position = 0;
    while (position < along.padded()) {
      long source = along.source(mode, position);
      boolean startsRow =
          axis == margins.length - 1 && source >= 0 && position == Math.max(along.before(), 0);
      if (startsRow) {
        y.copyFrom(to * along.padded() + position, x, from * along.dim() + source, along.kept());
      } else if (source >= 0) {
        copy(
            mode,
            margins,
            axis + 1,
            x,
            from * along.dim() + source,
            y,
            to * along.padded() + position);
      }
      position += startsRow ? along.kept() : 1;
    }
  }

  private static Tensor constant(Invocation call) {
    if (call.has(VALUE)) {
      return call.input(VALUE);
    }
    return call.attributes().has("value")
        ? Tensor.scalar(call.dataType(0), call.attributes().getFloat("value"))
        : Tensor.zeros(TensorType.of(call.dataType(0)));
  }

  private static Margins[] margins(Operands operands) {
    Shape input = operands.shape(0);
    long[] pads =
        Arguments.findList(operands, "pads", PADS, INPUTS_SINCE)
            .orElseThrow(() -> operands.invalid("the pads are missing"));
    int[] axes =
        operands.has(AXES)
            ? Arguments.axes(Arguments.list(operands, AXES), input.rank())
            : IntStream.range(0, input.rank()).toArray();
    if (pads.length != 2 * axes.length) {
      throw operands.invalid(
          "%d axes need %d pads, but there are %d"
              .formatted(axes.length, 2 * axes.length, pads.length));
    }
    Margins[] margins = new Margins[input.rank()];
    Arrays.setAll(margins, axis -> new Margins(input.dimOrUnknown(axis), 0, 0));
    for (int i = 0; i < axes.length; i++) {
      margins[axes[i]] = new Margins(input.dimOrUnknown(axes[i]), pads[i], pads[axes.length + i]);
    }
    return margins;
  }
}
