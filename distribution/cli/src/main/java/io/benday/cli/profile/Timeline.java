package io.benday.cli.profile;

import io.benday.device.Cost;
import io.benday.device.Simulation;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.session.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What ran when, in one form for all devices. Time is in ticks: a simulator's estimated cycles, or
 * else measured nanoseconds.
 */
record Timeline(List<Span> spans, Optional<Simulation> simulation) {

  private static final double NANOS_PER_SECOND = 1e9;

  /** What time is spent on: a node, or a simulator's step that belongs to none. */
  record Subject(String name, String op, String kernel, Optional<Node> node) {
    static Subject of(Node node, String kernel) {
      return new Subject(
          Profile.nameOf(node), node.op().qualifiedName(), kernel, Optional.of(node));
    }

    Optional<Role> role() {
      return node.map(it -> it.settings().role());
    }

    /** Returns the name of its first result, which helps to tell apart nodes of one name. */
    String output() {
      return node.flatMap(it -> it.outputs().stream().findFirst()).map(Value::name).orElse("");
    }
  }

  /**
   * A simulator's step, or a node's measured time, which all counts as compute.
   *
   * @param lanes the IPUs that take part; a device that is not simulated has one lane
   */
  record Span(
      Subject subject,
      String name,
      List<Integer> lanes,
      OptionalInt stage,
      OptionalInt microBatch,
      long start,
      Cost cost) {
    long end() {
      return start + cost.cycles();
    }
  }

  /** Spans that follow each other and have something in common. */
  record Stretch(Span first, long start, long end) {}

  static Timeline of(Profile profile) {
    return new Timeline(
        profile
            .simulation()
            .map(simulation -> simulation.steps().stream().map(Timeline::estimated))
            .orElseGet(() -> profile.nodes().stream().map(Timeline::measured))
            .toList(),
        profile.simulation());
  }

  private static Span measured(Profile.NodeTime time) {
    return new Span(
        Subject.of(time.node(), time.kernel()),
        time.name(),
        List.of(0),
        time.node().settings().stage(),
        time.microBatch(),
        time.startNanos(),
        computing(time.nanos()));
  }

  private static Cost computing(long ticks) {
    return new Cost(0, 0, ticks, 0, 0, 0, 0, Collections.emptySortedMap());
  }

  private static Span estimated(Simulation.Step step) {
    return new Span(
        subjectOf(step),
        step.name(),
        step.ipus(),
        step.stage(),
        step.microBatch(),
        step.startCycle(),
        step.cost());
  }

  private static Subject subjectOf(Simulation.Step step) {
    if (step.node().isEmpty()) {
      String op = step.cost().hostBytes() > 0 ? "(host streams)" : "(copies)";
      return new Subject(step.name(), op, Profile.TILES, Optional.empty());
    }
    return Subject.of(step.node().get(), step.onHost() ? Profile.HOST : Profile.TILES);
  }

  boolean isEstimated() {
    return simulation.isPresent();
  }

  double ticksPerSecond() {
    return simulation.map(it -> it.machine().clockHertz()).orElse(NANOS_PER_SECOND);
  }

  long nanos(long ticks) {
    return Math.round(ticks * (NANOS_PER_SECOND / ticksPerSecond()));
  }

  /** Returns the tick in which the last lane finishes. */
  long end() {
    return spans.stream().mapToLong(Span::end).max().orElse(0);
  }

  /** Returns the sum of all spans, whether or not they overlap. */
  Cost total() {
    return spans.stream().map(Span::cost).reduce(Cost.NONE, Cost::plus);
  }

  /** Returns each lane's spans, in the order of time. */
  List<List<Span>> lanes() {
    List<List<Span>> lanes = new ArrayList<>();
    while (lanes.size() < simulation.map(it -> it.machine().ipus()).orElse(1)) {
      lanes.add(new ArrayList<>());
    }
    spans.forEach(span -> span.lanes().forEach(lane -> lanes.get(lane).add(span)));
    return lanes;
  }

  /** Returns when a lane works on each node. */
  List<Stretch> nodesOf(List<Span> lane) {
    return joined(lane, span -> List.of(span.subject(), span.microBatch()));
  }

  /** Returns when each pipeline stage works on each micro-batch; nothing without a pipeline. */
  SortedMap<Integer, List<Stretch>> stages() {
    SortedMap<Integer, List<Span>> byStage = new TreeMap<>();
    for (Span span : spans) {
      if (span.stage().isPresent() && span.microBatch().isPresent()) {
        byStage.computeIfAbsent(span.stage().getAsInt(), _ -> new ArrayList<>()).add(span);
      }
    }
    SortedMap<Integer, List<Stretch>> stages = new TreeMap<>();
    byStage.forEach((stage, own) -> stages.put(stage, joined(own, Span::microBatch)));
    return stages;
  }

  /** A gap between estimates is a wait, and stays. One between measurements is only overhead. */
  private List<Stretch> joined(List<Span> spans, Function<Span, Object> key) {
    List<Stretch> joined = new ArrayList<>();
    for (Span span : spans) {
      Stretch last = joined.isEmpty() ? null : joined.getLast();
      long start = last == null ? span.start() : Math.max(span.start(), last.end());
      long end = Math.max(start, span.end());
      if (last != null
          && key.apply(last.first()).equals(key.apply(span))
          && (start == last.end() || !isEstimated())) {
        joined.set(joined.size() - 1, new Stretch(last.first(), last.start(), end));
      } else {
        joined.add(new Stretch(span, start, end));
      }
    }
    return joined;
  }
}
