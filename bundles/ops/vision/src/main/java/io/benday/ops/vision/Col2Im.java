package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** Adds columns [batch, channels * taps, windows] back to the places of their sliding windows. */
@Component(service = OpDefinition.class)
public final class Col2Im implements OpDefinition, PlainKernel, Differentiable {
  private static final int IMAGE_SHAPE = 1;
  private static final int BLOCK_SHAPE = 2;

  @Override
  public OpId id() {
    return OpId.onnx("Col2Im").since(18);
  }

  private static Shape image(Operands operands) {
    return Shape.of(Checks.sizes(operands, IMAGE_SHAPE, "image_shape"));
  }

  private static Patches patches(Operands operands) {
    long[] image = image(operands).dimsOrUnknown();
    if (image.length == 0) {
      throw operands.invalid("image_shape must have at least one value");
    }
    long[] block = Checks.sizes(operands, BLOCK_SHAPE, "block_shape");
    return new Patches(Window.of(operands.attributes(), image, block));
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.numeric(0).dataType(), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Patches patches = patches(operands);
    long windows = patches.layout().isStatic() ? patches.layout().size() : Shape.UNKNOWN;
    Shape columns = Checks.shape(operands, 0, "the columns", Shape.UNKNOWN, Shape.UNKNOWN, windows);
    long channels = Shape.UNKNOWN;
    if (patches.kernel().isStatic() && columns.dimOrUnknown(1) != Shape.UNKNOWN) {
      channels = columns.dim(1) / patches.kernel().size();
      if (channels * patches.kernel().size() != columns.dim(1)) {
        throw operands.invalid(
            "axis 1 of shape %s does not hold whole blocks of shape %s"
                .formatted(columns, patches.kernel()));
      }
    }
    return Shape.of(columns.dimOrUnknown(0), channels).concat(image(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor columns = call.input(0);
    Tensor y = call.output(0);
    long pixels = image(call).size();
    long[] positions = patches(call).positions(/* padding= */ pixels);
    boolean floating = y.dataType().isFloating();
    Tensor sums = floating ? Tensor.zeros(y.type().withDataType(DataType.FLOAT64)) : y;
    for (long from = 0, channelStart = 0; from < columns.size(); channelStart += pixels) {
      call.checkCancelled();
      for (long position : positions) {
        long to = channelStart + position;
        if (position < pixels && floating) {
          sums.setDouble(to, sums.getDouble(to) + columns.getDouble(from));
        } else if (position < pixels) {
          sums.setLong(to, sums.getLong(to) + columns.getLong(from));
        }
        from++;
      }
    }
    if (floating) {
      y.mapFrom(sums, DoubleUnaryOperator.identity());
    }
  }

  /** Each tap gathers from its place, or from a zero that is put after each channel. */
  @Override
  public void differentiate(Backward pass) {
    long pixels = image(pass).size();
    Value channels = pass.apply("Reshape", pass.outputGradient(0), pass.longs(0, 0, -1));
    Value padded = pass.apply("Pad", channels, pass.longs(0, 0, 0, 0, 0, 1));
    Value positions = pass.longs(patches(pass).positions(/* padding= */ pixels));
    Value gathered = pass.op("Gather", padded, positions).with("axis", 2).output();
    pass.contribute(0, pass.reshapeLike(gathered, pass.input(0)));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
