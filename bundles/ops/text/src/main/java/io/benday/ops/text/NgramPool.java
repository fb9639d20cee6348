package io.benday.ops.text;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The n-grams that a TfIdfVectorizer counts, as a tree with one item on each edge. */
final class NgramPool {
  /** The n-grams that begin alike. */
  static final class Prefix {
    private final Map<Object, Prefix> longer = new HashMap<>();
    private int column = -1;
    private float weight = 1;

    @Nullable Prefix followedBy(Object item) {
      return longer.get(item);
    }

    /** Returns whether the prefix is itself in the pool. */
    boolean isNgram() {
      return column >= 0;
    }

    int column() {
      return column;
    }

    float weight() {
      return weight;
    }
  }

  private final Prefix root = new Prefix();

  NgramPool(Attributes attributes) {
    List<?> items =
        holdsStrings(attributes)
            ? attributes.getStrings("pool_strings")
            : Arrays.stream(attributes.getInts("pool_int64s")).boxed().toList();
    List<Prefix> ngrams = addAll(items, attributes.getInts("ngram_counts"));
    long[] columns = attributes.getInts("ngram_indexes");
    List<Float> weights = attributes.has("weights") ? attributes.getFloats("weights") : List.of();
    if (columns.length != ngrams.size()
        || (!weights.isEmpty() && weights.size() != ngrams.size())) {
      throw new InvalidModelException(
          "the pool has %d n-grams, but there are %d 'ngram_indexes' and %d 'weights'"
              .formatted(ngrams.size(), columns.length, weights.size()));
    }
    for (int at = 0; at < columns.length; at++) {
      if (columns[at] < 0 || columns[at] >= Integer.MAX_VALUE) {
        throw new InvalidModelException("attribute 'ngram_indexes' holds " + columns[at]);
      }
      ngrams.get(at).column = (int) columns[at];
      ngrams.get(at).weight = weights.isEmpty() ? 1 : weights.get(at);
    }
  }

  static boolean holdsStrings(Attributes attributes) {
    return attributes.has("pool_strings") && !attributes.getStrings("pool_strings").isEmpty();
  }

  Prefix root() {
    return root;
  }

  /** Takes where the 1-grams start among the items, then the 2-grams, and so on. */
  private List<Prefix> addAll(List<?> items, long[] starts) {
    List<Prefix> ngrams = new ArrayList<>();
    for (int length = 1; length <= starts.length; length++) {
      long start = starts[length - 1];
      long end = length < starts.length ? starts[length] : items.size();
      if (start < 0 || start > end || end > items.size() || (end - start) % length != 0) {
        throw new InvalidModelException(
            "attribute 'ngram_counts' gives the items from %d to %d of %d, which make no %d-grams"
                .formatted(start, end, items.size(), length));
      }
      for (int first = (int) start; first < end; first += length) {
        Prefix prefix = root;
        for (Object item : items.subList(first, first + length)) {
          prefix = prefix.longer.computeIfAbsent(item, _ -> new Prefix());
        }
        ngrams.add(prefix);
      }
    }
    return ngrams;
  }
}
