package io.benday.cli.files;

import static io.benday.tensor.Shape.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import org.junit.jupiter.api.Test;

class FittingTest {
  private static Shape unflattened(long rows, long columns, long... declared) {
    Tensor table = Tensor.zeros(TensorType.of(DataType.FLOAT32, rows, columns));
    return Fitting.unflatten(table, Shape.of(declared)).shape();
  }

  @Test
  void rowsAreReshapedOnlyWhereNoAxesTradePlaces() {
    assertThat(Fitting.keepsAxes(Shape.of(5, 28, 28), Shape.of(5, 1, 28, 28))).isTrue();
    assertThat(Fitting.keepsAxes(Shape.of(5, 28, 28), Shape.of(5, 784))).isTrue();
    assertThat(Fitting.keepsAxes(Shape.of(5, 32, 32, 3), Shape.of(5, 3, 32, 32))).isFalse();
  }

  @Test
  void aTablesRowsTakeTheDeclaredShape() {
    assertThat(unflattened(5, 64, UNKNOWN, 1, 8, 8)).isEqualTo(Shape.of(5, 1, 8, 8));
    assertThat(unflattened(5, 1, UNKNOWN)).isEqualTo(Shape.of(5));
    assertThat(unflattened(1, 3, UNKNOWN)).isEqualTo(Shape.of(3));
    assertThat(unflattened(1, 1)).isEqualTo(Shape.SCALAR);
  }

  @Test
  void aTableOfAnotherWidthIsNeverRegrouped() {
    assertThat(unflattened(2, 3, 3, 2)).isEqualTo(Shape.of(2, 3));
  }

  @Test
  void aFractionIsNoClass() {
    assertThatThrownBy(() -> Fitting.convert("y", Tensor.of(new float[] {1.5f}), DataType.INT64))
        .hasMessage("'y' must be int64, which cannot hold its value 1.5");
  }
}
