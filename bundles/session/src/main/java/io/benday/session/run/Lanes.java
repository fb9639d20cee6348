package io.benday.session.run;

import io.benday.session.compile.Compiled;
import io.benday.session.run.Engine.Results;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The inputs and outputs of a plan that takes {@code width} micro-batches at once. It has those of
 * its first replica, under their own names, and then those of each other in the same order.
 */
record Lanes(Compiled compiled, int width) {
  static List<Datum> ordered(List<String> names, Map<String, ? extends Datum> inputs) {
    List<Datum> ordered = new ArrayList<>(names.size());
    for (String name : names) {
      ordered.add(Objects.requireNonNull(inputs.get(name), name));
    }
    return ordered;
  }

  /** Returns the inputs of each run. */
  List<List<Datum>> inputsOf(List<Map<String, ? extends Datum>> microBatches) {
    List<String> names = firstLane(compiled.inputs());
    List<List<Datum>> runs = new ArrayList<>();
    for (int index = 0; index < microBatches.size(); index++) {
      if (index % width == 0) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().addAll(ordered(names, microBatches.get(index)));
    }
    return runs;
  }

  /** Returns the results of each micro-batch of a run. */
  List<Results> resultsOf(List<Datum> outputs) {
    List<String> names = firstLane(compiled.outputs());
    int count = names.size();
    return IntStream.range(0, width)
        .mapToObj(lane -> new Results(names, outputs.subList(lane * count, (lane + 1) * count)))
        .toList();
  }

  private List<String> firstLane(List<String> names) {
    return names.subList(0, names.size() / width);
  }
}
