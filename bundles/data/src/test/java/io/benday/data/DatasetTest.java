package io.benday.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
  private static final Tensor GRID = Tensor.of(new float[] {0, 1, 2, 3, 4, 5}, 3, 2);

  @TempDir Path folder;

  @Test
  void givesCopiesOfAnyRows() {
    Dataset data = Dataset.of(Map.of("x", GRID));
    Tensor rows = data.rows(2, 0, 2).get("x");
    assertThat(rows).hasToString("float32[3,2] {4.0, 5.0, 0.0, 1.0, 4.0, 5.0}");
    rows.setDouble(2, 9);
    assertThat(GRID.getDouble(0)).isZero();
  }

  @Test
  void theLastBatchHasTheRowsThatAreLeft() {
    List<String> batches = new ArrayList<>();
    counting(5).batches(2).forEach(batch -> batches.add(batch.get("n").toString()));
    assertThat(batches).containsExactly("int64[2] {0, 1}", "int64[2] {2, 3}", "int64[1] {4}");
    assertThat(counting(0).shuffled(1).batches(2)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 256, 257, 5000})
  void aShuffleKeepsEveryRowOnce(int count) {
    assertThat(Arrays.stream(all(counting(count).shuffled(3), "n")).sorted().toArray())
        .isEqualTo(LongStream.range(0, count).toArray());
  }

  @Test
  void aShuffleFollowsFromItsSeed() {
    long[] order = all(counting(100).shuffled(1), "n");
    assertThat(all(counting(100).shuffled(1), "n")).isEqualTo(order);
    assertThat(all(counting(100).shuffled(2), "n")).isNotEqualTo(order);
  }

  @Test
  void allOrdersAreAboutEquallyLikely() {
    Map<String, Integer> seen = new HashMap<>();
    for (int seed = 0; seed < 2400; seed++) {
      seen.merge(Arrays.toString(all(counting(4).shuffled(seed), "n")), 1, Integer::sum);
    }
    // 100 each, with a standard deviation of 10.
    assertThat(seen.values()).hasSize(24).allMatch(count -> count > 60 && count < 140);
  }

  @Test
  void slicesAndJoinsFollowEachPartsOrder() {
    Dataset shuffled = counting(9).shuffled(5);
    Dataset both = shuffled.slice(2, 6).join(counting(9).slice(5, 9).rename("n", "m")).slice(1, 4);
    assertThat(all(both, "n")).isEqualTo(Arrays.copyOfRange(all(shuffled, "n"), 3, 6));
    assertThat(all(both, "m")).containsExactly(6, 7, 8);
  }

  @Test
  void columnsAreConvertedReshapedAndMerged() {
    Dataset data = Dataset.of(Map.of("x", GRID)).join(counting(3));
    Dataset changed = data.convert("x", DataType.UINT8).reshape("x", 1, 2);
    assertThat(changed).hasToString("Dataset{x=uint8[3,1,2], n=int64[3]}");
    assertThat(changed.rows(1).get("x")).hasToString("uint8[1,1,2] {2, 3}");
    assertThat(data.select("n", "x").merge("all", DataType.INT32).rows(2, 1))
        .hasToString("{all=int32[2,3] {2, 4, 5, 1, 2, 3}}");
  }

  @Test
  void aCsvFileGivesAColumnForEachName() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "Label;who;a\n1;x;2\n0;y;0,5\n");
    Dataset data = Dataset.open(file);
    assertThat(data.select("label", "a").rows(1, 0))
        .hasToString("{label=int64[2] {0, 1}, a=float64[2] {0.5, 2.0}}");
    assertThat(data.without("who").columns()).containsOnlyKeys("Label", "a");
    assertRefused(() -> data.rows(0), "t.csv: line 2, column 'who': 'x' is no number");
  }

  @Test
  void aFolderGivesAColumnForEachFile() throws IOException {
    TensorFiles.write(Map.of("any", GRID), folder.resolve("images-idx2-float.gz"));
    Files.writeString(folder.resolve("label.csv"), "7\n8\n9\n");
    Files.writeString(folder.resolve("README"), "not data");
    Files.writeString(folder.resolve("._label.csv"), "not data");
    assertThat(Dataset.open(folder).rows(1))
        .hasToString("{images=float32[1,2] {2.0, 3.0}, label=int64[1,1] {8}}");

    TensorFiles.write(Map.of("any", GRID.rows(0, 2)), folder.resolve("short.npy"));
    assertRefused(() -> Dataset.open(folder), "'images' has 3 rows, but 'short' has 2");
    TensorFiles.write(Map.of("label", GRID), folder.resolve("more.npz"));
    assertRefused(() -> Dataset.open(folder), "gives the column 'label' too");
  }

  @Test
  void saysWhatIsWrong() {
    Dataset data = counting(300);
    assertRefused(() -> Dataset.open(folder), "the folder has no");
    assertRefused(() -> Dataset.of(Map.of("s", Tensor.scalar(DataType.INT8, 1))), "is a scalar");
    assertRefused(() -> data.rows(300), "no row 300");
    assertRefused(() -> data.slice(5, 301), "no rows 5 to 301");
    assertRefused(() -> data.batches(0), "at least 1 row");
    assertRefused(() -> data.select("m"), "no column is named 'm'; the data set has n");
    assertRefused(() -> data.without("n"), "at least one column");
    assertRefused(() -> data.join(data), "two columns would be named 'n'");
    assertRefused(() -> data.join(counting(2).rename("n", "m")), "'m' has 2");
    assertRefused(() -> data.reshape("n", 2), "cannot take [2]");
    assertRefused(() -> data.convert("n", DataType.UINT8).rows(256), "256 does not fit uint8");
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatThrownBy(call)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  private static Dataset counting(int count) {
    return Dataset.of(Map.of("n", Tensor.of(LongStream.range(0, count).toArray())));
  }

  private static long[] all(Dataset data, String column) {
    return data.rows(LongStream.range(0, data.rowCount()).toArray()).get(column).toLongArray();
  }
}
