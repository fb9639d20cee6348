package io.benday.ops.text;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Counts the n-grams of a pool in each row of strings or integers, and weights the counts. */
@Component(service = OpDefinition.class)
public final class TfIdfVectorizer implements OpDefinition, PlainKernel {
  /** An n-gram's items are evenly spaced, with up to {@code skips} others between neighbours. */
  private record Search(long shortest, long longest, long skips, String mode) {
    static Search of(Attributes attributes) {
      Search search =
          new Search(
              attributes.getInt("min_gram_length"),
              attributes.getInt("max_gram_length"),
              attributes.getInt("max_skip_count"),
              attributes.getString("mode"));
      if (search.shortest < 1 || search.longest < search.shortest || search.skips < 0) {
        throw new InvalidModelException(
            "there are no n-grams of length %d to %d with up to %d skips"
                .formatted(search.shortest, search.longest, search.skips));
      }
      if (!List.of("TF", "IDF", "TFIDF").contains(search.mode)) {
        throw new InvalidModelException(
            "attribute 'mode' must be TF, IDF or TFIDF, not " + search.mode);
      }
      return search;
    }

    /** Counts by identity, in the order that the n-grams first occur. */
    Map<NgramPool.Prefix, Integer> count(NgramPool pool, Object[] items, Invocation call) {
      Map<NgramPool.Prefix, Integer> counts = new LinkedHashMap<>();
      for (int stride = 1; stride - 1 <= skips && stride <= items.length; stride++) {
        call.checkCancelled();
        // A 1-gram is the same at every stride.
        long least = stride == 1 ? shortest : Math.max(shortest, 2);
        for (int first = 0; first < items.length; first++) {
          NgramPool.Prefix prefix = pool.root();
          int length = 0;
          for (int at = first;
              prefix != null && at < items.length && length < longest;
              at += stride) {
            prefix = prefix.followedBy(items[at]);
            length++;
            if (prefix != null && prefix.isNgram() && length >= least) {
              counts.merge(prefix, 1, Integer::sum);
            }
          }
        }
      }
      return counts;
    }

    double value(double soFar, int count, float weight) {
      return switch (mode) {
        case "TF" -> soFar + count;
        case "IDF" -> weight;
        default -> soFar + (double) count * weight;
      };
    }
  }

  @Override
  public OpId id() {
    return OpId.onnx("TfIdfVectorizer").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Attributes attributes = operands.attributes();
    Search.of(attributes);
    TensorType items =
        NgramPool.holdsStrings(attributes)
            ? operands.typed(0, DataType.STRING)
            : operands.integer(0);
    long columns =
        Math.max(0, Arrays.stream(attributes.getInts("ngram_indexes")).max().orElse(-1) + 1);
    return List.of(
        TensorType.inferring(
            DataType.FLOAT32,
            () ->
                switch (items.shape().rank()) {
                  case 1, 2 -> items.shape().withDim(items.shape().rank() - 1, columns);
                  default ->
                      throw operands.invalid(
                          "input 0 must be [items] or [rows, items], but is " + items.shape());
                }));
  }

  @Override
  public void evaluate(Invocation call) {
    NgramPool pool = call.prepared(NgramPool.class, NgramPool::new);
    Search search = Search.of(call.attributes());
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    int last = x.shape().rank() - 1;
    Object[] items = new Object[(int) x.shape().dim(last)];
    for (long row = 0; row < x.shape().size(0, last); row++) {
      long firstItem = row * items.length;
      long firstColumn = row * y.shape().dim(last);
      Arrays.setAll(items, at -> item(x, firstItem + at));
      search
          .count(pool, items, call)
          .forEach(
              (ngram, count) -> {
                long at = firstColumn + ngram.column();
                y.setDouble(at, search.value(y.getDouble(at), count, ngram.weight()));
              });
    }
  }

  private static Object item(Tensor x, long at) {
    return x.dataType() == DataType.STRING ? x.getString(at) : Long.valueOf(x.getLong(at));
  }
}
