package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Makes a tensor from nothing, for a load or an accumulation to fill. It is all zeros, even where
 * {@code init_type} leaves it undefined.
 */
@Component(service = OpDefinition.class)
public final class Init implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return Transfer.INIT;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Attributes attributes = operands.attributes();
    long[] dims = attributes.getInts("shape");
    if (operands.inputCount() > 0) {
      throw operands.invalid("it takes no inputs; its type is in its attributes");
    }
    if (Arrays.stream(dims).anyMatch(dim -> dim < 0)) {
      throw operands.invalid("'shape' has a negative dimension: " + Arrays.toString(dims));
    }
    long initType = attributes.getInt("init_type", 0);
    if (initType != 0 && initType != 1) {
      throw operands.invalid("'init_type' must be 0 (undefined) or 1 (zero), not " + initType);
    }
    return List.of(TensorType.of(dataType(operands, attributes.getInt("data_type")), dims));
  }

  private static DataType dataType(Operands operands, long code) {
    return switch (Math.clamp(code, -1, Integer.MAX_VALUE)) {
      case 0 -> DataType.UINT8;
      case 1 -> DataType.INT8;
      case 4 -> DataType.UINT16;
      case 5 -> DataType.INT16;
      case 6 -> DataType.INT32;
      case 7 -> DataType.INT64;
      case 8 -> DataType.UINT32;
      case 9 -> DataType.UINT64;
      case 10 -> DataType.BOOL;
      case 11 -> DataType.FLOAT32;
      case 12 -> DataType.FLOAT16;
      case 13 -> DataType.BFLOAT16;
      case 14 -> DataType.FLOAT64;
      default ->
          throw operands.invalid(
              "'data_type' %d is not supported; it takes PopART's codes, in which float32 is 11"
                  .formatted(code));
    };
  }

  /** Each Init is memory of its own, so it is neither folded nor merged with its like. */
  @Override
  public boolean isPure() {
    return false;
  }

  @Override
  public void evaluate(Invocation call) {
    // An output starts as zeros.
  }
}
