package io.benday.ops.conv;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Resampling by the nearest element or by linear or cubic interpolation, one axis at a time. */
abstract class Resampling implements OpDefinition, PlainKernel, Decomposable, Differentiable {
  /** Cubic interpolation reads four positions. Antialiasing may read many, and is left whole. */
  private static final int MAX_GATHERS = 4;

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = new Sampler(operands).interpolates() ? operands.numeric(0) : operands.tensor(0);
    return List.of(
        TensorType.inferring(
            x.dataType(),
            () -> {
              long[] dims = x.shape().dimsOrUnknown();
              ResizedAxis.of(operands).forEach(axis -> dims[axis.axis()] = axis.output());
              return Shape.of(dims);
            }));
  }

  @Override
  public void evaluate(Invocation call) {
    Sampler sampler = new Sampler(call);
    Tensor y = call.output(0);
    Tensor data = sampler.interpolates() ? call.input(0).cast(DataType.FLOAT64) : call.input(0);
    for (Sampler.Sampling sampling : sampler.samplings()) {
      data = resample(data, sampling, call);
    }
    if (sampler.interpolates() && y.dataType().isInteger()) {
      y.mapFrom(data, roundingTo(y.dataType()));
    } else {
      y.copyFrom(0, data.cast(y.dataType()), 0, y.size());
    }
  }

  /** Cubic interpolation overshoots, so an integer result saturates. */
  private static DoubleUnaryOperator roundingTo(DataType type) {
    double range = Math.scalb(1.0, Byte.SIZE * type.byteSize());
    double least = type.isUnsigned() ? 0 : -range / 2;
    return value -> Math.clamp(Math.rint(value), least, least + range - 1);
  }

  private static Tensor resample(Tensor data, Sampler.Sampling sampling, Invocation call) {
    Shape shape = data.shape();
    int axis = sampling.axis();
    Tensor result =
        Tensor.zeros(data.type().withShape(shape.withDim(axis, sampling.reads().size())));
    double outside = call.attributes().getFloat("extrapolation_value", 0);
    long run = shape.size(axis + 1, shape.rank());
    long block = shape.dim(axis) * run;
    for (long from = 0, to = 0; to < result.size(); from += block) {
      call.checkCancelled();
      for (List<Sampler.Weight> reads : sampling.reads()) {
        if (reads.size() == 1) {
          result.copyFrom(to, data, from + reads.getFirst().position() * run, run);
        } else if (data.dataType() != DataType.STRING) {
          for (long i = 0; i < run; i++) {
            result.setDouble(to + i, reads.isEmpty() ? outside : blend(data, from + i, run, reads));
          }
        }
        to += run;
      }
    }
    return result;
  }

  private static double blend(Tensor data, long start, long step, List<Sampler.Weight> reads) {
    double sum = 0;
    for (Sampler.Weight weight : reads) {
      sum += weight.share() * data.getDouble(start + weight.position() * step);
    }
    return sum;
  }

  /** Along each axis, a Gather for each position that an element reads, times its share. */
  @Override
  public List<Value> decompose(Expansion parts) {
    Value data = parts.input(0);
    List<Sampler.Sampling> samplings = new Sampler(parts).samplings();
    boolean suits =
        data.dataType() == DataType.FLOAT32
            && data.type().isStatic()
            && samplings.stream()
                .flatMap(sampling -> sampling.reads().stream())
                .allMatch(reads -> !reads.isEmpty() && reads.size() <= MAX_GATHERS);
    if (!suits || samplings.isEmpty()) {
      return List.of();
    }
    // The last axis has the shortest runs, so it goes first, before the others are enlarged.
    for (Sampler.Sampling sampling : samplings.reversed()) {
      int gathers = sampling.reads().stream().mapToInt(List::size).max().orElse(1);
      Value sum = term(parts, data, sampling, 0, gathers);
      for (int tap = 1; tap < gathers; tap++) {
        sum = parts.add(sum, term(parts, data, sampling, tap, gathers));
      }
      data = sum;
    }
    return List.of(data);
  }

  /**
   * An element with fewer reads splits its last one, as a share of 0 would make NaN of infinity.
   */
  private static Value term(
      Emitter emitter, Value data, Sampler.Sampling sampling, int tap, int taps) {
    long[] positions = new long[sampling.reads().size()];
    float[] shares = new float[positions.length];
    for (int i = 0; i < positions.length; i++) {
      List<Sampler.Weight> reads = sampling.reads().get(i);
      int last = reads.size() - 1;
      Sampler.Weight weight = reads.get(Math.min(tap, last));
      positions[i] = weight.position();
      shares[i] = (float) (tap < last ? weight.share() : weight.share() / (taps - last));
    }
    Value gathered =
        emitter.op("Gather", data, emitter.longs(positions)).with("axis", sampling.axis()).output();
    long[] dims = new long[data.shape().rank() - sampling.axis()];
    Arrays.setAll(dims, axis -> axis == 0 ? shares.length : 1);
    return taps == 1 ? gathered : emitter.mul(gathered, emitter.constant(Tensor.of(shares, dims)));
  }

  @Override
  public void differentiate(Backward pass) {
    Value gradient = pass.outputGradient(0);
    for (Sampler.Sampling sampling : new Sampler(pass).samplings()) {
      gradient = collect(pass, gradient, sampling);
    }
    pass.contribute(0, gradient);
  }

  /** Each input position gathers from the output positions that read it, and sums their shares. */
  private static Value collect(Backward pass, Value gradient, Sampler.Sampling sampling) {
    int axis = sampling.axis();
    int size = Math.toIntExact(pass.shape(0).dim(axis));
    int[] readers = new int[size];
    sampling.reads().forEach(reads -> reads.forEach(weight -> readers[weight.position()]++));
    int width = Arrays.stream(readers).max().orElse(0);
    long[] positions = new long[size * width];
    double[] shares = new double[size * width];
    for (int reader = 0; reader < sampling.reads().size(); reader++) {
      for (Sampler.Weight weight : sampling.reads().get(reader)) {
        int slot = weight.position() * width + --readers[weight.position()];
        positions[slot] = reader;
        shares[slot] = weight.share();
      }
    }
    long[] dims = new long[pass.shape(0).rank() - axis + 1];
    Arrays.setAll(dims, i -> i == 0 ? size : i == 1 ? width : 1);
    Value table = pass.constant(Tensor.of(positions, size, width));
    Value gathered = pass.op("Gather", gradient, table).with("axis", axis).output();
    Value weights = pass.constant(Tensor.of(shares, dims).cast(pass.dataType(0)));
    return pass.reduceSum(pass.mul(gathered, weights), /* keepDims= */ false, axis + 1);
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
