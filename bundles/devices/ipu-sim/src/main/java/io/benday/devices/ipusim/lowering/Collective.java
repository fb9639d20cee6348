package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.ElementwiseOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lowers one collective. In a reduce-scatter each replica receives its shard from all and adds them
 * up; in an all-gather each receives all shards; an all-reduce is the one and then the other. Each
 * half is one exchange, however many tensors the node stands for.
 */
final class Collective {
  private final Workshop workshop;
  private final Node node;
  private final long[] ipus;
  private final Sequence steps = new Sequence();

  Collective(Workshop workshop, Node node) {
    this.workshop = workshop;
    this.node = node;
    this.ipus = Replicas.ipusOf(node);
  }

  void lower(Values values, Sequence program) {
    List<TileTensor> inputs =
        IntStream.range(0, node.inputCount())
            .mapToObj(index -> values.tensor(node.input(index), ipuOf(index), program))
            .toList();
    List<TileTensor> shards = node.is(Replicas.ALL_GATHER) ? inputs : reduceScatter(inputs);
    List<TileTensor> results = node.is(Replicas.REDUCE_SCATTER) ? shards : allGather(shards);
    for (int index = 0; index < results.size(); index++) {
      Value output = node.output(index);
      values.bind(output, ipuOf(index), results.get(index).reshape(output.shape()));
    }
    program.add(workshop.labels().around(node, steps));
  }

  private List<TileTensor> reduceScatter(List<TileTensor> inputs) {
    List<TileTensor> sources = new ArrayList<>();
    List<TileTensor> terms = new ArrayList<>();
    List<TileTensor> sums = new ArrayList<>();
    Sequence additions = new Sequence();
    for (int index = 0; index < inputs.size(); index++) {
      int replica = index % ipus.length;
      TileTensor own = shardOf(inputs.get(index), replica);
      int first = terms.size();
      for (TileTensor input : peersOf(index, inputs)) {
        sources.add(shardOf(input, replica));
        terms.add(cloneFor(index, own));
      }
      TileTensor sum = terms.get(first);
      for (TileTensor term : terms.subList(first + 1, terms.size())) {
        ElementwiseOps.mapInPlace(
            workshop.graph().onIpu(ipuOf(index)),
            BinaryOp.ADD,
            sum,
            term,
            additions,
            node.output(index).name(),
            ElementwiseOptions.DEFAULT);
      }
      sums.add(sum);
    }
    steps.add(Program.copy(sources, terms));
    steps.add(additions);
    return sums;
  }

  private List<TileTensor> allGather(List<TileTensor> shards) {
    List<TileTensor> sources = new ArrayList<>();
    List<TileTensor> wholes = new ArrayList<>();
    for (int index = 0; index < shards.size(); index++) {
      TileTensor joined =
          TileTensor.concat(0, peersOf(index, shards).stream().map(TileTensor::flatten).toList());
      sources.add(joined);
      wholes.add(cloneFor(index, joined));
    }
    steps.add(Program.copy(sources, wholes));
    return wholes;
  }

  /** Returns what all replicas have of the tensor that an operand belongs to. */
  private List<TileTensor> peersOf(int index, List<TileTensor> all) {
    int first = index - index % ipus.length;
    return all.subList(first, first + ipus.length);
  }

  private TileTensor shardOf(TileTensor whole, int replica) {
    long from = Replicas.shardStart(whole.size(), replica, ipus.length);
    return whole
        .flatten()
        .slice(0, from, Replicas.shardStart(whole.size(), replica + 1, ipus.length));
  }

  private TileTensor cloneFor(int index, TileTensor like) {
    return workshop
        .graph()
        .onIpu(ipuOf(index))
        .addClone(node.output(index).name(), like.dataType(), like);
  }

  private int ipuOf(int index) {
    return (int) ipus[index % ipus.length];
  }
}
