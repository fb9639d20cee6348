package io.benday.ops.quantise;

import io.benday.ir.OpId;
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
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The exact convolution of 8-bit images and weights, each less its zero points, as int32. */
@Component(service = OpDefinition.class)
public final class ConvInteger extends QuantisedOp implements PlainKernel {
  /** Bounds the memory that the patches take, whatever the size of the image. */
  private static final int WINDOWS_AT_ONCE = 1024;

  @Override
  public OpId id() {
    return OpId.onnx("ConvInteger").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Codes.byteType(operands, 0, 2);
    Codes.byteType(operands, 1, 3);
    TensorType result = TensorType.inferring(DataType.INT32, () -> Images.convolved(operands, 1));
    Steps.requireSingle(operands, 2);
    Images.requirePerFilter(operands, 3, 1);
    return List.of(result);
  }

  @Override
  public void evaluate(Invocation call) {
    Shape result = Images.convolved(call, 1);
    if (result.size() == 0 || call.input(0).size() == 0) {
      return;
    }
    Window window = Images.convolutionWindow(call, 1);
    int[][] channels = centredRows(call, 0, 2);
    int[][] filters = centredRows(call, 1, 1);
    int groups = (int) call.attributes().getInt("group", 1);
    int groupFilters = filters.length / groups;
    int groupChannels = (int) call.shape(1).dim(1);
    int windows = (int) result.size(2, result.rank());
    int[] y = new int[Math.toIntExact(result.size())];
    for (int first = 0; first < windows; first += WINDOWS_AT_ONCE) {
      int count = Math.min(WINDOWS_AT_ONCE, windows - first);
      Patches patches = new Patches(window, first, count);
      int[][] seen = new int[filters[0].length][count];
      // The groups of all the images follow one another, in the input as in the result.
      for (int group = 0; group < channels.length / groupChannels; group++) {
        patches.read(channels, group * groupChannels, seen);
        int firstFilter = group % groups * groupFilters;
        int[][] own = Arrays.copyOfRange(filters, firstFilter, firstFilter + groupFilters);
        int[][] sums = IntegerProduct.of(own, seen, count, call);
        for (int filter = 0; filter < groupFilters; filter++) {
          System.arraycopy(
              sums[filter], 0, y, (group * groupFilters + filter) * windows + first, count);
        }
      }
    }
    call.setOutput(0, Tensor.of(y).reshape(result));
  }

  /** Returns an input less its zero points, as a row for each index of its leading axes. */
  private static int[][] centredRows(Invocation call, int input, int leadingAxes) {
    Tensor codes = call.input(input);
    long[] zeros = call.has(input + 2) ? call.input(input + 2).toLongArray() : new long[1];
    int rows = (int) codes.shape().size(0, leadingAxes);
    return IntegerProduct.centredRows(
        Codes.bytes(codes),
        codes.dataType(),
        0,
        rows,
        (int) (codes.size() / rows),
        row -> new int[] {(int) zeros[row % zeros.length]});
  }
}
