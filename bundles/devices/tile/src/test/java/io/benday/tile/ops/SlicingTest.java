package io.benday.tile.ops;

import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tensor.DataType.INT32;
import static io.benday.tensor.DataType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.TileTensor;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SlicingTest {
  /** A random table with two row axes, and random lookups in it. */
  private record Case(ScatteredOperands on, Tensor table, Tensor indices, int lookups, int width) {
    static Case of(long seed) {
      ScatteredOperands on = new ScatteredOperands(seed);
      int batch = 1 + on.random.nextInt(3);
      int width = on.random.nextInt(50);
      int lookups = on.random.nextInt(60);
      return new Case(
          on,
          on.numbers(on.random.nextBoolean() ? FLOAT32 : INT32, -99, 99, batch, 12, 20, width),
          on.numbers(INT64, -12, 12, on.random.nextBoolean() ? 1 : batch, lookups, 2),
          lookups,
          width);
    }

    long[] namedDims() {
      return new long[] {table.shape().dim(0), lookups, width};
    }

    /** Returns the table's element that an element of the named rows stands for. */
    int source(int element) {
      int lookup = element / width;
      long at = 2L * lookup % indices.size();
      int row =
          Math.floorMod(indices.getLong(at), 12) * 20 + Math.floorMod(indices.getLong(at + 1), 20);
      return (lookup / lookups * 12 * 20 + row) * width + element % width;
    }

    TileTensor placeTable() {
      return on.random.nextBoolean()
          ? on.add(table)
          : on.fill(Slicing.createTable(on.graph, table.type(), "table"), table);
    }
  }

  @Property(seed = "1", tries = 60)
  void slicesAsAPlainLoopDoes(@ForAll long seed) {
    Case given = Case.of(seed);
    ScatteredOperands on = given.on;
    long[] expected = new long[(int) Shape.of(given.namedDims()).size()];
    Arrays.setAll(expected, element -> given.table.getLong(given.source(element)));
    TileTensor rows =
        Slicing.multiSlice(on.graph, given.placeTable(), on.add(given.indices), on.program, "s");

    assertThat(on.run(rows).toLongArray()).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 60)
  void updatesInTheOrderOfTheLookups(@ForAll long seed, @ForAll Slicing.Update update) {
    Case given = Case.of(seed);
    ScatteredOperands on = given.on;
    Tensor updates = on.numbers(given.table.dataType(), -3, 4, given.namedDims());
    long[] expected = given.table.toLongArray();
    for (int element = 0; element < updates.size(); element++) {
      long old = expected[given.source(element)];
      long change = updates.getLong(element);
      expected[given.source(element)] =
          switch (update) {
            case REPLACE -> change;
            case ADD -> old + change;
            case MUL -> old * change;
            case MAX -> Math.max(old, change);
            case MIN -> Math.min(old, change);
          };
    }
    TileTensor table = given.placeTable();
    Slicing.multiUpdate(
        on.graph, table, on.add(given.indices), on.add(updates), update, on.program, "u");

    assertThat(on.run(table).toLongArray()).isEqualTo(expected);
  }

  @Test
  void aPlannedTableStaysWhereItIs() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2().withTilesPerIpu(64));
    Tensor data = on.numbers(FLOAT32, 0, 9, 1, 4000, 64);
    TileTensor table = on.fill(Slicing.createTable(on.graph, data.type(), "table"), data);
    TileTensor indices = on.add(on.numbers(INT32, 0, 4000, 1, 8, 1));
    on.run(Slicing.multiSlice(on.graph, table, indices, on.program, "s"));

    assertThat(on.graph.regions(table)).hasSize(64);
    assertThat(on.trace.total().exchangeBytes()).isLessThan(data.size() * 4 / 25);
  }

  @Test
  void manyLookupsTakeSeveralPassesAndFit() {
    ScatteredOperands on =
        new ScatteredOperands(Target.mk2().withTilesPerIpu(32).withBytesPerTile(32_000));
    Tensor data = on.numbers(FLOAT32, 0, 9, 1, 500, 16);
    Tensor indices = on.numbers(INT32, 0, 500, 1, 600, 1);
    TileTensor table = on.fill(Slicing.createTable(on.graph, data.type(), "table"), data);
    Tensor rows = on.run(Slicing.multiSlice(on.graph, table, on.add(indices), on.program, "s"));

    assertThat(on.trace.total().vertices().get("MultiSlice")).isGreaterThan(32);
    for (long i = 0; i < rows.size(); i++) {
      assertThat(rows.getLong(i)).isEqualTo(data.getLong(indices.getLong(i / 16) * 16 + i % 16));
    }
  }

  @Test
  void anIndexOutOfRangeFailsTheRun() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2());
    TileTensor table = on.add(on.numbers(FLOAT32, 0, 9, 1, 5, 2));
    TileTensor indices = on.add(Tensor.of(new long[] {4, -6}, 1, 2, 1));
    TileTensor rows = Slicing.multiSlice(on.graph, table, indices, on.program, "s");

    assertThatThrownBy(() -> on.run(rows))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage("index -6 is out of range for an axis of size 5");
  }
}
