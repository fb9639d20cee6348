package io.benday.session.train;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Micro-batches that one program takes in a row, on the same replicas. Micro-batch m is replica m
 * mod R's. Replicas work together only on equal shapes, so a round of uneven ones takes two shifts.
 *
 * @param from the first micro-batch
 * @param to the one after the last
 */
record Shift(List<Integer> replicas, int from, int to) {
  /** Takes what tells the shapes of each micro-batch apart, such as its number of rows. */
  static List<Shift> of(List<?> shapes, int replicaCount) {
    List<Shift> shifts = new ArrayList<>();
    for (int to = 0; to < shapes.size(); ) {
      int from = to++;
      while (to < shapes.size()
          && to % replicaCount != 0
          && shapes.get(to).equals(shapes.get(from))) {
        to++;
      }
      List<Integer> replicas = IntStream.range(from, to).mapToObj(m -> m % replicaCount).toList();
      boolean goesOn = !shifts.isEmpty() && shifts.getLast().replicas.equals(replicas);
      shifts.add(new Shift(replicas, goesOn ? shifts.removeLast().from : from, to));
    }
    return shifts;
  }
}
