package io.benday.session.train;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Value;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Optimizer state that lies in shards on the replicas. Callers see it whole, in its weight's shape,
 * so that it suits any number of replicas.
 */
final class Shards {
  private static final String BEFORE_WEIGHT = "___";

  private final int replicas;
  private final Map<String, TensorType> wholes = new HashMap<>();

  Shards(List<Value> state, int replicas) {
    this.replicas = replicas;
    Map<String, Value> byName = new HashMap<>();
    state.forEach(value -> byName.put(value.name(), value));
    for (Value first : state) {
      String name = first.name();
      if (replicas > 1 && byName.containsKey(Replicas.nameOn(1, name))) {
        String weight = name.substring(name.indexOf(BEFORE_WEIGHT) + BEFORE_WEIGHT.length());
        Shape shape = Objects.requireNonNull(byName.get(weight)).shape();
        wholes.put(name, first.tensorType().withShape(shape));
      }
    }
  }

  /** Edits the types of the state's values into those that callers see. */
  void joinTypes(Map<String, ValueType> types) {
    wholes.forEach(
        (name, type) -> {
          types.put(name, type);
          IntStream.range(1, replicas).forEach(each -> types.remove(Replicas.nameOn(each, name)));
        });
  }

  /** Replaces shards by whole tensors. */
  void join(Map<String, Tensor> state) {
    wholes.forEach(
        (name, type) -> {
          Tensor whole = Tensor.zeros(type);
          for (int replica = 0; replica < replicas; replica++) {
            String own = Replicas.nameOn(replica, name);
            Tensor shard =
                Objects.requireNonNull(replica == 0 ? state.get(own) : state.remove(own));
            whole.copyFrom(start(whole, replica), shard, 0, shard.size());
          }
          state.put(name, whole);
        });
  }

  /** Replaces whole tensors by shards, which share their memory. */
  void split(Map<String, Tensor> state) {
    for (String name : wholes.keySet()) {
      Tensor whole = Objects.requireNonNull(state.get(name));
      Tensor flat = whole.reshape(Shape.of(whole.size()));
      for (int replica = 0; replica < replicas; replica++) {
        state.put(
            Replicas.nameOn(replica, name),
            flat.rows(start(whole, replica), start(whole, replica + 1)));
      }
    }
  }

  private long start(Tensor whole, int replica) {
    return Replicas.shardStart(whole.size(), replica, replicas);
  }
}
