package io.benday.cli.inspect;

import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.tensor.Tensor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The ops and the weights of a graph and all its subgraphs. */
record Census(SortedMap<String, Integer> opCounts, List<Tensor> weights) {
  static Census of(Graph top) {
    Census census = new Census(new TreeMap<>(), new ArrayList<>());
    Deque<Graph> pending = new ArrayDeque<>(List.of(top));
    while (!pending.isEmpty()) {
      Graph graph = pending.remove();
      graph.sources().forEach(source -> source.initializer().ifPresent(census.weights::add));
      for (Node node : graph.nodes()) {
        census.opCounts.merge(node.op().qualifiedName(), 1, Integer::sum);
        for (Attribute attribute : node.attributes().asMap().values()) {
          if (attribute instanceof Attribute.OfGraph(Graph subgraph)) {
            pending.add(subgraph);
          }
        }
      }
    }
    return census;
  }

  int nodeCount() {
    return opCounts.values().stream().mapToInt(Integer::intValue).sum();
  }

  long weightValues() {
    return weights.stream().mapToLong(Tensor::size).sum();
  }

  long weightBytes() {
    return weights.stream().mapToLong(weight -> weight.type().byteSize()).sum();
  }
}
