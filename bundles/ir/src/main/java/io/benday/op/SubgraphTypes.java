package io.benday.op;

import io.benday.ir.Graph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Infers the outputs of subgraphs. It keeps its latest answers, as each pass asks again. */
final class SubgraphTypes {
  private static final int ANSWERS_KEPT = 8;

  private final OpCatalog ops;
  private final Map<Graph, LinkedHashMap<List<Known>, List<Known>>> answers = new WeakHashMap<>();

  SubgraphTypes(OpCatalog ops) {
    this.ops = ops;
  }

  List<Known> outputsOf(Graph subgraph, List<Known> given) {
    List<Known> answer = recall(subgraph, given);
    if (answer == null) {
      answer =
          ops.specialised(subgraph, given).outputs().stream()
              .map(output -> Known.of(output.value()))
              .toList();
      keep(subgraph, List.copyOf(given), answer);
    }
    return answer;
  }

  private synchronized @Nullable List<Known> recall(Graph subgraph, List<Known> given) {
    Map<List<Known>, List<Known>> kept = answers.get(subgraph);
    return kept == null ? null : kept.get(given);
  }

  private synchronized void keep(Graph subgraph, List<Known> given, List<Known> answer) {
    LinkedHashMap<List<Known>, List<Known>> kept =
        answers.computeIfAbsent(subgraph, _ -> new LinkedHashMap<>());
    kept.put(given, answer);
    if (kept.size() > ANSWERS_KEPT) {
      kept.pollFirstEntry();
    }
  }
}
