package io.benday.ir;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OptimisedScheduleTest {
  private static List<String> schedule(String statements) {
    return names(GraphText.parse("input x: float32[1]\n" + statements.replace(';', '\n')));
  }

  private static List<String> names(Graph graph) {
    return Scheduler.schedule(graph).stream().map(node -> node.output(0).name()).toList();
  }

  @Test
  void finishesOneLargeBranchBeforeStartingTheNext() {
    assertThat(
            schedule(
                """
                a: float32[900] = F(x); b: float32[900] = F(x)
                c: float32[1] = F(a); d: float32[1] = F(b)
                y: float32[1] = F(c, d); output y
                """))
        .containsExactly("a", "c", "b", "d", "y");
  }

  @Test
  void makesALargeValueJustBeforeItsDistantReader() {
    String chain =
        IntStream.range(0, 500)
            .mapToObj(i -> "v%d: float32[4] = F(%s)".formatted(i, i == 0 ? "x" : "v" + (i - 1)))
            .collect(Collectors.joining(";"));
    assertThat(schedule("big: float32[900] = F(x);" + chain + "; y: float32[1] = F(big, v499)"))
        .endsWith("big", "y");
  }

  @Test
  void aPriorityPullsWhatTheNodeWaitsForAndBeatsLiveness() {
    assertThat(
            schedule(
                """
                small: float32[1] = F(x); big: float32[900] = F(x)
                urgent: float32[900] = F(big) @priority=1
                late: float32[1] = F(x) @priority=-1; y: float32[1] = F(small, urgent)
                """))
        .containsExactly("big", "urgent", "small", "y", "late");
  }

  @Test
  void aTieBeatsLiveness() {
    String graph =
        """
        a: float32[1] = F(x); big: float32[900] = F(x); b: float32[1] = F(big)
        c: float32[1] = F(b); y: float32[1] = F(a, c); order a before b
        """;
    assertThat(schedule(graph)).containsSequence("big", "b");
    assertThat(schedule(graph.replace("order", "tie"))).containsSequence("a", "b");
  }

  @Test
  void stagesComeInOrderOnlyInAPipeline() {
    String graph = "a = F(x) @stage=1 @priority=5; b = F(x) @stage=0";
    assertThat(schedule(graph)).containsExactly("a", "b");
    assertThat(schedule("pipelined;" + graph)).containsExactly("b", "a");
  }

  @Test
  void anInPlaceViewTakesNoMemoryOfItsOwn() {
    String graph =
        """
        big: float32[900] = F(x); part: float32[1] = Slice(big) %s
        other: float32[50] = F(x); small: float32[1] = F(other)
        y: float32[1] = F(part, small); order big before small
        """;
    assertThat(schedule(graph.formatted(""))).startsWith("big", "part");
    assertThat(schedule(graph.formatted("@inplace=SliceInplace"))).startsWith("other", "big");
  }

  @Property(seed = "7", tries = 300)
  void isValidRepeatableAndALocalMinimumOfLiveness(@ForAll long seed) {
    Graph graph = randomGraph(new Random(seed));
    List<Node> order = Scheduler.schedule(graph);

    assertThat(order).containsExactlyInAnyOrderElementsOf(graph.nodes());
    assertThat(isValid(order)).isTrue();
    assertThat(names(graph.copy())).isEqualTo(names(graph));
    long cost = summedLiveness(graph, order);
    assertThat(cost).isLessThanOrEqualTo(summedLiveness(graph, Scheduler.quickSchedule(graph)));
    for (int from = 0; from < order.size(); from++) {
      for (int to = 0; to < order.size(); to++) {
        List<Node> moved = new ArrayList<>(order);
        moved.add(to, moved.remove(from));
        if (isValid(moved)) {
          assertThat(summedLiveness(graph, moved)).isGreaterThanOrEqualTo(cost);
        }
      }
    }
  }

  private static Graph randomGraph(Random random) {
    Graph graph = new Graph();
    List<Value> values = new ArrayList<>();
    values.add(graph.addInput("x", TensorType.of(DataType.FLOAT32, 10)));
    for (int count = 2 + random.nextInt(14); count > 0; count--) {
      List<Value> inputs =
          random.ints(random.nextInt(4), 0, values.size()).mapToObj(values::get).toList();
      List<Node> earlier = graph.nodes();
      Node node = graph.addNode(OpId.onnx("F"), Attributes.NONE, inputs, List.of("v" + count));
      node.output(0).setType(TensorType.of(DataType.FLOAT32, 1 + random.nextInt(100)));
      values.add(node.output(0));
      if (!earlier.isEmpty() && random.nextInt(6) == 0) {
        graph.constrain(earlier.get(random.nextInt(earlier.size())), node);
      }
      if (random.nextInt(6) == 0) {
        graph.addOutput(node.output(0));
      }
    }
    return graph;
  }

  private static boolean isValid(List<Node> order) {
    for (Node node : order) {
      List<Node> earlier = new ArrayList<>(node.orderedAfter());
      node.reads().forEach(read -> read.producer().ifPresent(earlier::add));
      if (!order.subList(0, order.indexOf(node)).containsAll(earlier)) {
        return false;
      }
    }
    return true;
  }

  /** The definition, written out. */
  private static long summedLiveness(Graph graph, List<Node> order) {
    List<Value> values = new ArrayList<>(graph.inputs());
    order.forEach(node -> values.addAll(node.outputs()));
    long sum = 0;
    for (Value value : values) {
      int first = value.producer().map(order::indexOf).orElse(0);
      int last = value.isExported() ? order.size() : first;
      for (Value.Use use : value.uses()) {
        last = Math.max(last, order.indexOf(use.node()));
      }
      sum += value.tensorType().byteSize() * (last - first);
    }
    return sum;
  }
}
