package io.benday.spark.columns;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.benday.spark.cluster.Rows;
import io.benday.spark.cluster.Scoring;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/**
 * Scores a partition, a batch at a time. A batch ends early where the cells change shape.
 *
 * @param padded whether the model takes no other batch size, so that a short batch must be filled
 */
public record Scorer(
    Broadcast<Scoring> model,
    Inputs inputs,
    List<OutputColumn> outputs,
    int batchSize,
    boolean padded)
    implements MapPartitionsFunction<Row, Row> {

  private record Read(Row row, Map<String, Tensor> tensors) {
    boolean hasShapesOf(Read other) {
      return tensors.entrySet().stream()
          .allMatch(
              it ->
                  it.getValue()
                      .shape()
                      .equals(requireNonNull(other.tensors.get(it.getKey())).shape()));
    }
  }

  @Override
  public Iterator<Row> call(Iterator<Row> partition) {
    PeekingIterator<Read> rows =
        Iterators.peekingIterator(
            Iterators.transform(partition, row -> new Read(row, inputs.read(row))));
    return Iterators.concat(
        new AbstractIterator<Iterator<Row>>() {
          @Override
          protected @Nullable Iterator<Row> computeNext() {
            return rows.hasNext() ? score(nextBatch(rows)).iterator() : endOfData();
          }
        });
  }

  private List<Read> nextBatch(PeekingIterator<Read> rows) {
    List<Read> batch = new ArrayList<>(List.of(rows.next()));
    while (batch.size() < batchSize
        && rows.hasNext()
        && rows.peek().hasShapesOf(batch.getFirst())) {
      batch.add(rows.next());
    }
    return batch;
  }

  private List<Row> score(List<Read> batch) {
    List<Map<String, Tensor>> fed = new ArrayList<>(batch.stream().map(Read::tensors).toList());
    while (padded && fed.size() < batchSize) {
      fed.add(fed.getLast());
    }
    List<String> names = outputs.stream().map(column -> column.output).toList();
    Map<String, Tensor> results = model.value().run(Rows.join(fed), fed.size(), names);
    List<Row> scored = new ArrayList<>();
    for (Read read : batch) {
      Object[] cells = new Object[read.row.size() + outputs.size()];
      int at = 0;
      for (; at < read.row.size(); at++) {
        cells[at] = read.row.get(at);
      }
      for (OutputColumn column : outputs) {
        cells[at++] = column.cell(requireNonNull(results.get(column.output)), scored.size());
      }
      scored.add(RowFactory.create(cells));
    }
    return scored;
  }
}
