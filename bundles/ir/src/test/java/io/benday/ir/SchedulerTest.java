package io.benday.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static List<String> schedule(String statements) {
    Graph graph = GraphText.parse("input x: float32[]\n" + statements.replace(';', '\n'));
    return Scheduler.quickSchedule(graph).stream().map(node -> node.output(0).name()).toList();
  }

  @Test
  void followsDataAndThenTheOrderOfAdding() {
    assertThat(schedule("c = F(b); b = F(x); a = F(x)")).containsExactly("b", "c", "a");
  }

  @Test
  void prefersPriorityAmongNodesThatAreReady() {
    assertThat(
            schedule("a = F(x) @priority=-1; b = F(x); c = F(b) @priority=9; d = F(x) @priority=1"))
        .containsExactly("d", "b", "c", "a");
  }

  @Test
  void obeysConstraintsAndCapturesBeforePriority() {
    assertThat(
            schedule("a = F(x) @priority=9; b = If(x) @captures=[c]; c = F(x); order b before a"))
        .containsExactly("c", "b", "a");
  }

  @Test
  void namesOnlyTheNodesOnACycle() {
    assertThatThrownBy(() -> schedule("p = F(x); a = F(p); b = F(a); q = F(b); order b before a"))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("cycle", "'a'", "'b'")
        .hasMessageNotContainingAny("'p'", "'q'");
  }

  @Test
  void schedulesAChainOfAHundredThousandGivenBackwards() {
    int length = 100_000;
    String chain =
        IntStream.range(0, length)
            .mapToObj(i -> "v" + i + " = F(" + (i == length - 1 ? "x" : "v" + (i + 1)) + ")")
            .collect(Collectors.joining("\n"));
    assertThat(schedule(chain).reversed())
        .isEqualTo(IntStream.range(0, length).mapToObj(i -> "v" + i).toList());
  }
}
