package io.benday.tile.elementwise;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * What an element-wise op computes, and how fast.
 *
 * @param family what the kinds of its fallback vertices start with
 * @param operandType the type that sets the vector width
 * @param cyclesPerVector a worker's cycles for one vector of results
 */
public record Formula(
    String family,
    DataType operandType,
    DataType resultType,
    int cyclesPerVector,
    Arithmetic arithmetic) {

  /** Computes a run of results. It reads all operands first, as one may be the result's memory. */
  public interface Arithmetic {
    void apply(List<Lane> operands, Tensor result);
  }

  /** Loading, computing and storing one vector, for the ops that take one instruction. */
  public static final int SIMPLE_CYCLES = 3;

  public static Arithmetic onFloats(DoubleUnaryOperator function) {
    return (operands, result) -> {
      double[] x = operands.getFirst().doubles();
      for (int i = 0; i < x.length; i++) {
        result.setDouble(i, function.applyAsDouble(x[i]));
      }
    };
  }

  public static Arithmetic onIntegers(LongUnaryOperator function) {
    return (operands, result) -> {
      long[] x = operands.getFirst().longs();
      for (int i = 0; i < x.length; i++) {
        result.setLong(i, function.applyAsLong(x[i]));
      }
    };
  }

  public static Arithmetic onFloatPairs(DoubleBinaryOperator function) {
    return (operands, result) -> {
      double[] a = operands.get(0).doubles();
      double[] b = operands.get(1).doubles();
      for (int i = 0; i < a.length; i++) {
        result.setDouble(i, function.applyAsDouble(a[i], b[i]));
      }
    };
  }

  public static Arithmetic onIntegerPairs(LongBinaryOperator function) {
    return (operands, result) -> {
      long[] a = operands.get(0).longs();
      long[] b = operands.get(1).longs();
      for (int i = 0; i < a.length; i++) {
        result.setLong(i, function.applyAsLong(a[i], b[i]));
      }
    };
  }

  public static Formula cast(DataType from, DataType to) {
    Arithmetic same = from.isFloating() || to.isFloating() ? onFloats(x -> x) : onIntegers(x -> x);
    return new Formula(
        "Cast", from.byteSize() > to.byteSize() ? from : to, to, SIMPLE_CYCLES, same);
  }

  public static Formula fill(DataType type, double value) {
    return new Formula(
        "Fill",
        type,
        type,
        1,
        (_, result) -> {
          for (long i = 0; i < result.size(); i++) {
            result.setDouble(i, value);
          }
        });
  }

  /** Takes the values for true, those for false, and the condition. */
  public static Formula select(DataType type) {
    return new Formula("Select", type, type, SIMPLE_CYCLES + 2, Formula::select);
  }

  private static void select(List<Lane> operands, Tensor result) {
    long[] holds = operands.get(2).longs();
    if (result.dataType().isFloating()) {
      double[] ifTrue = operands.get(0).doubles();
      double[] ifFalse = operands.get(1).doubles();
      for (int i = 0; i < holds.length; i++) {
        result.setDouble(i, holds[i] != 0 ? ifTrue[i] : ifFalse[i]);
      }
    } else {
      long[] ifTrue = operands.get(0).longs();
      long[] ifFalse = operands.get(1).longs();
      for (int i = 0; i < holds.length; i++) {
        result.setLong(i, holds[i] != 0 ? ifTrue[i] : ifFalse[i]);
      }
    }
  }
}
