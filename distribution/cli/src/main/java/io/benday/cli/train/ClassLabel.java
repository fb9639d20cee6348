package io.benday.cli.train;

import io.benday.tensor.Tensor;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A label that holds classes {@code [N, ...]}.
 *
 * @param ignored the class that does not count, if any
 * @param classesLast whether the logits are {@code [N, ..., C]} rather than {@code [N, C, ...]}
 */
public record ClassLabel(String name, @Nullable Long ignored, boolean classesLast) {
  /** Returns how many of a batch's labels count. */
  long counted(Map<String, Tensor> batch) {
    return positions(classes(batch)).count();
  }

  /** Returns how many of the labels that count win among the logits. */
  public long right(Tensor logits, Map<String, Tensor> batch) {
    Tensor classes = classes(batch);
    return positions(classes).filter(at -> winner(logits, at) == classes.getLong(at)).count();
  }

  private Tensor classes(Map<String, Tensor> batch) {
    return Objects.requireNonNull(batch.get(name));
  }

  private LongStream positions(Tensor classes) {
    return LongStream.range(0, classes.size())
        .filter(at -> ignored == null || classes.getLong(at) != ignored);
  }

  private long winner(Tensor logits, long position) {
    int axis = logits.shape().axis(classesLast ? -1 : 1);
    long classCount = logits.shape().dim(axis);
    long inner = logits.shape().size(axis + 1, logits.shape().rank());
    long start = position / inner * classCount * inner + position % inner;
    long best = 0;
    for (long candidate = 1; candidate < classCount; candidate++) {
      if (logits.getDouble(start + candidate * inner) > logits.getDouble(start + best * inner)) {
        best = candidate;
      }
    }
    return best;
  }
}
