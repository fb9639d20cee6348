package io.benday.transforms.optimizer;

import io.benday.internal.compiler.TensorLocations;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The first data of optimizer state. A plan keeps it, though only to be copied, so all of it lies
 * over one buffer for each element type.
 */
final class Zeros {
  private final Map<DataType, Long> largest = new EnumMap<>(DataType.class);
  private final Map<DataType, Tensor> buffers = new EnumMap<>(DataType.class);
  private final Function<TensorType, Tensor> allocator;

  /** Who keeps tensors off chip is short of heap, and the largest weight may be most of a model. */
  Zeros(List<Value> weights, Options options) {
    allocator =
        new TensorLocations(options).isAnyOffChip()
            ? new RemoteMemory(options)::allocate
            : Tensor::zeros;
    weights.forEach(
        weight ->
            largest.merge(WeightEmitter.workingType(weight), weight.shape().size(), Math::max));
  }

  Tensor like(Value weight) {
    Tensor buffer =
        buffers.computeIfAbsent(
            WeightEmitter.workingType(weight),
            type -> allocator.apply(TensorType.of(type, largest.getOrDefault(type, 0L))));
    return buffer.rows(0, weight.shape().size()).reshape(weight.shape());
  }
}
