package io.benday.tile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program as a flat list of steps. A loop is written out as its first round, a middle one that is
 * repeated, and its last, so that liveness can be read off the list as if there were no loops.
 */
final class Script {
  record Line(Step step, List<String> labels) {
    /** Returns what a message calls this step. */
    String description() {
      return labels.isEmpty() ? step.name() : String.join(" / ", labels) + " / " + step.name();
    }
  }

  /** The lines {@code [from, to)} run that many times. Loops are listed inner ones first. */
  record Loop(int from, int to, long rounds) {}

  final List<Line> lines = new ArrayList<>();
  final List<Loop> loops = new ArrayList<>();

  Script(Program program, Function<Programs.Leaf, Step> steps) {
    append(program, List.of(), steps);
  }

  private void append(Program program, List<String> labels, Function<Programs.Leaf, Step> steps) {
    switch (program) {
      case Sequence sequence -> sequence.programs.forEach(each -> append(each, labels, steps));
      case Programs.Leaf leaf -> lines.add(new Line(steps.apply(leaf), labels));
      case Programs.Labelled(String label, Program body) ->
          append(body, Stream.concat(labels.stream(), Stream.of(label)).toList(), steps);
      case Programs.Repeat(long count, Program body) -> {
        for (int round = 0; round < Math.min(count, 3); round++) {
          int from = lines.size();
          append(body, labels, steps);
          if (round == 1 && count > 3 && lines.size() > from) {
            loops.add(new Loop(from, lines.size(), count - 2));
          }
        }
      }
    }
  }

  /** Gives the number of each line that is to run, in turn. */
  void walk(IntConsumer action) {
    Map<Integer, List<Loop>> endingAt = loops.stream().collect(Collectors.groupingBy(Loop::to));
    Map<Loop, Long> roundsDone = new HashMap<>();
    for (int line = 0; line < lines.size(); ) {
      action.accept(line++);
      for (Loop loop : endingAt.getOrDefault(line, List.of())) {
        if (roundsDone.merge(loop, 1L, Long::sum) < loop.rounds) {
          line = loop.from;
          break;
        }
        roundsDone.remove(loop);
      }
    }
  }
}
