package io.benday.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShapeTest {
  private static final long OPEN = Shape.UNKNOWN;

  @Test
  void broadcastsWhatIsKnown() {
    assertThat(Shape.of(5, 1, 3).broadcast(Shape.of(4, 1))).isEqualTo(Shape.of(5, 4, 3));
    assertThat(Shape.of(OPEN, OPEN, 1, 0).broadcast(Shape.of(4, 1, OPEN, 1)))
        .isEqualTo(Shape.of(4, OPEN, OPEN, 0));
    assertThat(Shape.of(2).broadcast(Shape.UNRANKED)).isEqualTo(Shape.UNRANKED);
    assertThatThrownBy(() -> Shape.of(2).broadcast(Shape.of(3)))
        .hasMessageContaining("[2] and [3] do not broadcast");
  }

  @Test
  void saysWhatIsNotYetKnown() {
    Shape shape = Shape.of(OPEN, 3, 4);
    assertThat(shape.size(1, 3)).isEqualTo(12);
    assertThatThrownBy(shape::size).isInstanceOf(NotYetKnownException.class);
    assertThatThrownBy(Shape.UNRANKED::rank).isInstanceOf(NotYetKnownException.class);
  }

  @Test
  void countsAxesFromEitherEnd() {
    assertThat(Shape.of(2, 3, 4).dim(-1)).isEqualTo(4);
    assertThat(Shape.of(2, 3, 4).strides()).containsExactly(12, 4, 1);
    assertThatThrownBy(() -> Shape.of(2).axis(-2)).isInstanceOf(InvalidModelException.class);
  }

  @Test
  void labelsAreShownButConstrainNothing() {
    Shape labelled = Shape.of(OPEN, OPEN, 3).withLabels(List.of("batch", "", ""));
    assertThat(labelled).isEqualTo(Shape.of(OPEN, OPEN, 3)).hasToString("[batch,?,3]");
    assertThat(labelled.isCompatibleWith(Shape.of(7, 8, 3))).isTrue();
    assertThat(labelled.isCompatibleWith(Shape.of(7, 8, 4))).isFalse();
  }

  @Test
  void refusesASizeThatOverflows() {
    assertThatThrownBy(() -> Shape.of(1L << 40, 1L << 40).size())
        .hasMessageContaining("too many elements");
  }
}
