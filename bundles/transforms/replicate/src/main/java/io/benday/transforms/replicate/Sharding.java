package io.benday.transforms.replicate;

import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Elementwise;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Divides each weight's update among the replicas. It knows no optimizer: an element-wise node is
 * copied for each shard, a sum over a whole tensor becomes an all-reduce of the shards' sums, and
 * the new weight is gathered. The optimizer's state is kept in shards.
 */
final class Sharding {
  /** A tensor, as one flat shard on each replica. */
  private record Shards(List<Value> values, Peers peers) {}

  private final Compilation compilation;
  private final Graph graph;
  private final Map<Value, Shards> sharded = new HashMap<>();

  Sharding(Compilation compilation) {
    this.compilation = compilation;
    this.graph = compilation.graph();
  }

  /** Takes a weight whose gradient has been scattered. Every replica holds the weight whole. */
  void start(Value weight, Value gradient, List<Value> gradientShards, Peers peers) {
    sharded.put(gradient, new Shards(gradientShards, peers));
    sharded.put(weight, new Shards(peers.each(replica -> slice(weight, replica, peers)), peers));
    for (Value state : graph.sources(Value.Kind.STATE)) {
      if (isStateOf(weight, state)) {
        sharded.put(state, new Shards(split(state, peers), peers));
      }
    }
  }

  /** Replaces those of the update's nodes, in running order, that work on sharded tensors. */
  void divide(List<Node> update) {
    List<Node> divided = new ArrayList<>();
    for (Node node : update) {
      Optional<Value> whole = node.reads().stream().filter(sharded::containsKey).findFirst();
      if (whole.isPresent()) {
        divide(node, shardsOf(whole.get()).peers);
        divided.add(node);
      }
    }
    graph.updates().stream()
        .filter(each -> sharded.containsKey(each.target()))
        .forEach(this::store);
    divided.reversed().forEach(graph::remove);
    for (Value state : graph.sources(Value.Kind.STATE)) {
      if (sharded.containsKey(state) && !state.isUsed()) {
        String name = state.name();
        graph.remove(state);
        List<Value> shards = shardsOf(state).values;
        for (int replica = 0; replica < shards.size(); replica++) {
          graph.rename(shards.get(replica), Replicas.nameOn(replica, name));
        }
      }
    }
  }

  private void divide(Node node, Peers peers) {
    boolean isTotal = node.is("ReduceSum") && node.inputCount() == 1;
    if (!isTotal && !isElementwise(node)) {
      throw new UnsupportedModelException(
          node
              + " needs a whole tensor, so its update cannot be sharded; turn"
              + " replicatedTensorSharding off");
    }
    List<Value> results = peers.each(replica -> copy(node, replica, peers.on(replica)));
    if (isTotal) {
      graph.replaceUses(node.output(0), peers.exchange(Replicas.ALL_REDUCE, results).getFirst());
    } else {
      sharded.put(node.output(0), new Shards(results, peers));
    }
  }

  private boolean isElementwise(Node node) {
    return compilation.ops().definition(node) instanceof Elementwise
        && node.reads().stream()
            .allMatch(read -> sharded.containsKey(read) || read.shape().equals(Shape.SCALAR));
  }

  private Value copy(Node node, int replica, Emitter emitter) {
    List<@Nullable Value> inputs = new ArrayList<>(node.inputs());
    inputs.replaceAll(
        input ->
            input != null && sharded.containsKey(input)
                ? shardsOf(input).values.get(replica)
                : input);
    return emitter.op(node.op(), inputs).with(node.attributes()).output();
  }

  private void store(Graph.Update update) {
    Value target = update.target();
    Shards next = shardsOf(update.value());
    graph.removeUpdate(target);
    if (target.kind() == Value.Kind.VARIABLE) {
      Value flat = next.peers.exchange(Replicas.ALL_GATHER, next.values).getFirst();
      graph.addUpdate(target, next.peers.on(0).reshapeLike(flat, target));
    } else {
      for (int replica = 0; replica < next.values.size(); replica++) {
        graph.addUpdate(shardsOf(target).values.get(replica), next.values.get(replica));
      }
    }
  }

  private Shards shardsOf(Value whole) {
    return Objects.requireNonNull(sharded.get(whole), whole.name());
  }

  /** An optimizer names its state as {@code adam.mean___} and then the weight. */
  private boolean isStateOf(Value weight, Value state) {
    String name = state.name();
    String rule = compilation.training().orElseThrow().updateRule();
    return name.startsWith(rule + ".")
        && name.substring(name.indexOf("___") + "___".length()).equals(weight.name());
  }

  private List<Value> split(Value state, Peers peers) {
    long size = state.shape().size();
    Tensor flat = state.initializer().orElseThrow().reshape(Shape.of(size));
    return peers.each(
        replica ->
            graph.addState(
                graph.freshName(state.name()),
                flat.rows(
                    Replicas.shardStart(size, replica, peers.count()),
                    Replicas.shardStart(size, replica + 1, peers.count()))));
  }

  private static Value slice(Value weight, int replica, Peers peers) {
    long size = weight.shape().size();
    Emitter emitter = peers.on(replica);
    return emitter.apply(
        "Slice",
        emitter.reshape(weight, size),
        emitter.longs(Replicas.shardStart(size, replica, peers.count())),
        emitter.longs(Replicas.shardStart(size, replica + 1, peers.count())));
  }
}
