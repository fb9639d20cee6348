package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * Named columns with one row count, which may be far larger than the heap. It is immutable and safe
 * to share. Methods that return a data set give a view, and only the rows of a batch are copied.
 *
 * {@snippet :
 * Dataset data = Dataset.open(Path.of("train.npz"));
 * for (int epoch = 0; epoch < 3; epoch++) {
 *   for (Map<String, Tensor> batch : data.shuffled(epoch).batches(64)) {
 *     session.step(batch);
 *   }
 * }
 * }
 *
 * <p>A name finds the column that is spelled so, or failing that, the one that differs only in
 * letter case. Every failure is an {@link InvalidInputException}.
 */
public final class Dataset {
  private final SequencedMap<String, RowSource> sources;
  private final long rowCount;

  /** Gives the sources' row for each of this data set's. */
  private final LongUnaryOperator order;

  Dataset(SequencedMap<String, RowSource> sources, long rowCount) {
    this(sources, rowCount, LongUnaryOperator.identity());
  }

  private Dataset(SequencedMap<String, RowSource> sources, long rowCount, LongUnaryOperator order) {
    if (sources.isEmpty()) {
      throw new InvalidInputException("a data set needs at least one column");
    }
    this.sources = sources;
    this.rowCount = rowCount;
    this.order = order;
  }

  /**
   * Opens any file that {@link TensorFiles} reads, with a column for each tensor, or a folder with
   * the columns of all such files in it. A CSV file that is opened on its own and has a header
   * gives a column for each name in it, {@code int64} if all its cells are integers and else {@code
   * float64}; one of text is an error when its rows are read.
   */
  public static Dataset open(Path path) {
    return DatasetFiles.open(path);
  }

  /** Makes a column of each tensor, without copying it. Its rows lie along the first axis. */
  public static Dataset of(Map<String, Tensor> tensors) {
    SequencedMap<String, RowSource> sources = new LinkedHashMap<>();
    long rowCount = 0;
    for (Map.Entry<String, Tensor> named : tensors.entrySet()) {
      Shape shape = named.getValue().shape();
      if (shape.rank() == 0) {
        throw new InvalidInputException("'" + named.getKey() + "' is a scalar, so it has no rows");
      }
      if (!sources.isEmpty()) {
        requireEqualRows(sources.firstEntry().getKey(), rowCount, named.getKey(), shape.dim(0));
      }
      rowCount = shape.dim(0);
      sources.put(named.getKey(), RowSource.of(named.getValue()));
    }
    return new Dataset(sources, rowCount);
  }

  /** Returns the number of rows, which every column has. */
  public long rowCount() {
    return rowCount;
  }

  /** Returns the type of each whole column, whose first dimension is the row count. */
  public SequencedMap<String, TensorType> columns() {
    SequencedMap<String, TensorType> types = new LinkedHashMap<>();
    sources.forEach((name, source) -> types.put(name, source.type(rowCount)));
    return types;
  }

  /** Returns copies of these rows of each column. */
  public SequencedMap<String, Tensor> rows(long... indices) {
    for (long index : indices) {
      if (index < 0 || index >= rowCount) {
        throw new InvalidInputException(
            "there is no row %d in a data set of %d rows".formatted(index, rowCount));
      }
    }
    long[] stored = Arrays.stream(indices).map(order).toArray();
    SequencedMap<String, Tensor> rows = new LinkedHashMap<>();
    sources.forEach((name, source) -> rows.put(name, source.rows(stored)));
    return rows;
  }

  /**
   * Returns all rows in order, in batches of this size. The last batch has those that are left.
   * Each iteration starts again, and gives new tensors.
   */
  public Iterable<SequencedMap<String, Tensor>> batches(int size) {
    if (size < 1) {
      throw new InvalidInputException("a batch needs at least 1 row, not " + size);
    }
    return () ->
        LongStream.iterate(0, first -> first < rowCount, first -> first + size)
            .mapToObj(first -> LongStream.range(first, Math.min(first + size, rowCount)).toArray())
            .map(this::rows)
            .iterator();
  }

  /** Returns the rows in a random order, which follows from the seed and the row count alone. */
  public Dataset shuffled(long seed) {
    return new Dataset(sources, rowCount, order.compose(new Shuffle(rowCount, seed)));
  }

  /** Returns rows {@code [from, to)}. */
  public Dataset slice(long from, long to) {
    if (from < 0 || from > to || to > rowCount) {
      throw new InvalidInputException(
          "there are no rows %d to %d in a data set of %d rows".formatted(from, to, rowCount));
    }
    return new Dataset(sources, to - from, order.compose(row -> from + row));
  }

  /** Returns these columns, in this order and spelled as they are here. */
  public Dataset select(String... names) {
    SequencedMap<String, RowSource> chosen = new LinkedHashMap<>();
    Arrays.stream(names).forEach(name -> chosen.put(name, source(name)));
    return withSources(chosen);
  }

  /** Returns the other columns. */
  public Dataset without(String... names) {
    SequencedMap<String, RowSource> others = new LinkedHashMap<>(sources);
    Arrays.stream(names).map(this::find).forEach(others::remove);
    return withSources(others);
  }

  /** Gives a column another name, such as that of the model's input. It keeps its place. */
  public Dataset rename(String name, String newName) {
    String found = find(name);
    SequencedMap<String, RowSource> renamed = new LinkedHashMap<>();
    sources.forEach((old, source) -> add(renamed, old.equals(found) ? newName : old, source));
    return withSources(renamed);
  }

  /** Returns these columns and then the other's, row beside row. */
  public Dataset join(Dataset other) {
    requireEqualRows(
        sources.firstEntry().getKey(),
        rowCount,
        other.sources.firstEntry().getKey(),
        other.rowCount);
    SequencedMap<String, RowSource> both = new LinkedHashMap<>();
    for (Dataset part : List.of(this, other)) {
      part.sources.forEach((name, source) -> add(both, name, source.inOrder(part.order)));
    }
    return new Dataset(both, rowCount);
  }

  /**
   * Gives a column another element type. A value that overflows it, or would lose its fraction, is
   * an error when its row is read.
   */
  public Dataset convert(String name, DataType type) {
    return replace(name, source(name).converted(type, name));
  }

  /** Gives each row of a column another shape of the same size, such as {@code 1, 28, 28}. */
  public Dataset reshape(String name, long... rowDims) {
    Shape old = source(name).rowType().shape();
    if (Arrays.stream(rowDims).anyMatch(dim -> dim < 0) || Shape.of(rowDims).size() != old.size()) {
      throw new InvalidInputException(
          "the rows of '%s' have shape %s, and cannot take %s"
              .formatted(name, old, Arrays.toString(rowDims)));
    }
    return replace(name, source(name).reshaped(Shape.of(rowDims)));
  }

  /**
   * Returns one column, {@code [rows, values]}, that has all these columns side by side. Values are
   * converted as by {@link #convert}.
   */
  public Dataset merge(String newName, DataType type) {
    List<RowSource> parts =
        sources.entrySet().stream()
            .map(named -> named.getValue().converted(type, named.getKey()))
            .toList();
    return withSources(new LinkedHashMap<>(Map.of(newName, RowSource.concatenated(type, parts))));
  }

  @Override
  public String toString() {
    return "Dataset" + columns();
  }

  private Dataset replace(String name, RowSource source) {
    SequencedMap<String, RowSource> changed = new LinkedHashMap<>(sources);
    changed.put(find(name), source);
    return withSources(changed);
  }

  private Dataset withSources(SequencedMap<String, RowSource> changed) {
    return new Dataset(changed, rowCount, order);
  }

  private RowSource source(String name) {
    return Objects.requireNonNull(sources.get(find(name)));
  }

  private String find(String name) {
    return ColumnNames.find(name, sources.keySet(), "the data set");
  }

  private static void add(Map<String, RowSource> sources, String name, RowSource source) {
    if (sources.put(name, source) != null) {
      throw new InvalidInputException("two columns would be named '" + name + "'; rename one");
    }
  }

  private static void requireEqualRows(String first, long firstRows, String other, long otherRows) {
    if (firstRows != otherRows) {
      throw new InvalidInputException(
          "'%s' has %d rows, but '%s' has %d; every column of a data set needs the same number"
              .formatted(first, firstRows, other, otherRows));
    }
  }
}
