package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Float32 numbers spread evenly over [0, 1), from (key, shape). Each is a hash of the key, an int64
 * tensor of any size, and of its own flat index. The hash is that of the SplitMix64 generator. The
 * index starts at the attribute {@code first}, so that a tensor can be drawn in slices.
 */
@Component(service = OpDefinition.class)
public final class UniformNoise implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("UniformNoise");

  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;
  private static final int FLOAT_BITS = 24;

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(0, DataType.INT64);
    Shape list = operands.typed(1, DataType.INT64).shape();
    Shape shape =
        operands
            .findKnown(1)
            .map(dims -> Shape.of(dims.toLongArray()))
            .orElse(list.isStatic() ? Shape.ofRank((int) list.size()) : Shape.UNRANKED);
    return List.of(new TensorType(DataType.FLOAT32, shape));
  }

  @Override
  public void evaluate(Invocation call) {
    long counter = 0;
    for (long word : call.input(0).toLongArray()) {
      counter = mix(counter + GOLDEN_GAMMA) ^ word;
    }
    counter = mix(counter) + GOLDEN_GAMMA * call.attributes().getInt("first", 0);
    Shape shape = Shape.of(call.input(1).toLongArray());
    float[] noise = new float[Math.toIntExact(shape.size())];
    for (int i = 0; i < noise.length; i++) {
      counter += GOLDEN_GAMMA;
      noise[i] = (int) (mix(counter) >>> (Long.SIZE - FLOAT_BITS)) * (1f / (1 << FLOAT_BITS));
    }
    call.setOutput(0, Tensor.of(noise).reshape(shape));
  }

  private static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
