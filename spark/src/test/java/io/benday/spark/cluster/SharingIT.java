package io.benday.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Gradients;
import io.benday.session.InferenceSession;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingIT {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 17, 1000})
  void anOrderHasEveryRowOnce(int rows) {
    Order order = Order.ofEpoch(rows, 5, 2);

    assertThat(LongStream.range(0, rows).map(order::positionOf).sorted().toArray())
        .containsExactly(LongStream.range(0, rows).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 30})
  void theMeanHasTheSameBitsInAnyOrderOfArrival(int tasks) {
    Random random = new Random(tasks);
    List<Integer> arrivals = new ArrayList<>(IntStream.range(0, tasks).boxed().toList());
    double expected =
        arrivals.stream().mapToDouble(task -> task * valueOf(task)).sum()
            / Math.max(1, tasks * (tasks - 1) / 2);
    double first = meanOf(arrivals, tasks / 2);

    assertThat(first).isCloseTo(expected, within(1e-6));
    for (int trial = 0; trial < 10; trial++) {
      Collections.shuffle(arrivals, random);
      assertThat(meanOf(arrivals, random.nextInt(tasks))).isEqualTo(first);
    }
  }

  @Test
  void inputsWhoseRowsDisagreeAreRefused() {
    Model model =
        Model.of(
            GraphText.parse("input a: float32[n]\ninput b: float32[n]\ny = Add(a, b)\noutput y"));
    Map<String, Tensor> batch = Map.of("a", Tensor.of(new float[10]), "b", Tensor.of(new float[5]));

    try (InferenceSession session = Hosting.benday().inference(model)) {
      assertThatThrownBy(() -> new Rows(session.inputs()).shares(batch, 2))
          .hasMessageContaining("'a' has 10 rows and 'b' has 5");
    }
  }

  private static float valueOf(int task) {
    return (float) Math.sin(task);
  }

  /** Each task weighs as much as its number. Those before {@code split} take another branch. */
  private static double meanOf(List<Integer> arrivals, int split) {
    Tally left = new Tally(arrivals.size());
    Tally right = new Tally(arrivals.size());
    for (int index = 0; index < arrivals.size(); index++) {
      int task = arrivals.get(index);
      Map<String, Tensor> gradient = Map.of("w", Tensor.of(new float[] {valueOf(task)}));
      (index < split ? left : right)
          .add(task, Contribution.encode(new Gradients(gradient, Map.of(), 0, task)));
    }
    return left.merge(right).mean().byWeight().get("w").getDouble(0);
  }
}
