package io.benday.ops.text;

import io.benday.ir.Attribute;
import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextOpsTest {
  private static final OpCheck TOKENIZER =
      OpCheck.of(new OpId("com.microsoft", "Tokenizer", 1)).with("pad_value", "#");
  private static final OpCheck NGRAMS =
      OpCheck.of("TfIdfVectorizer")
          .with("min_gram_length", 1)
          .with("max_gram_length", 2)
          .with("max_skip_count", 1)
          .with("pool_strings", strings("a", "a", "b"))
          .with("ngram_counts", new long[] {0, 1})
          .with("ngram_indexes", new long[] {2, 0})
          .with("weights", new Attribute.OfFloats(List.of(0.5f, 10f)))
          .on(text("a", "a", "b", "a"));

  private static Tensor text(String... values) {
    return Tensor.of(values);
  }

  private static Tensor rows(int columns, String... values) {
    return Tensor.of(values, values.length / columns, columns);
  }

  private static Attribute strings(String... values) {
    return new Attribute.OfStrings(List.of(values));
  }

  @Test
  void concatenatesWithBroadcasting() {
    OpCheck.of("StringConcat")
        .on(rows(1, "a", "é"), text("1", ""))
        .gives(rows(2, "a1", "a", "é1", "é"));
  }

  @Test
  void splitsAtWhiteSpaceOrADelimiter() {
    OpCheck split = OpCheck.of("StringSplit");
    split
        .with("maxsplit", 1)
        .on(text(" a \tb c ", " "))
        .gives(rows(2, "a", "b c", "", ""), Tensor.of(new long[] {2, 0}));
    split.with("delimiter", "..").on(text("a....b")).gives(rows(3, "a", "", "b"));
  }

  @Test
  void matchesWholeStringsInRe2Syntax() {
    OpCheck match = OpCheck.of("RegexFullMatch").on(text("é1", "é1\n", "1"));
    match.with("pattern", "\\pL[[:digit:]]").gives(Tensor.of(new boolean[] {true, false, false}));
    match.with("pattern", "(a)\\1").isRejected("no RE2 expression");
  }

  @Test
  void dropsStopWordsAndChangesCase() {
    OpCheck normalizer =
        OpCheck.of("StringNormalizer")
            .with("stopwords", strings("the"))
            .with("case_change_action", "UPPER");
    normalizer.on(rows(2, "The", "city")).gives(rows(1, "CITY"));
    normalizer.with("locale", "tr_TR.UTF-8").on(text("city")).gives(text("CİTY"));
    normalizer.on(text("the")).gives(text(""));
    normalizer.on(rows(1, "a", "b")).isRejected("[words] or [1, words]");
  }

  @Test
  void tokenisesByTheLongestMatch() {
    TOKENIZER
        .with("tokenexp", "[a-z]|[a-z]+")
        .with("mincharnum", 2)
        .on(text("a bc, def", "gh"))
        .gives(rows(2, "bc", "def", "gh", "#"));
  }

  @Test
  void tokenisesBySeparatorsOrIntoCharacters() {
    TOKENIZER
        .with("separators", strings(" ", ","))
        .on(text("a,b  c"))
        .gives(rows(3, "a", "b", "c"));
    TOKENIZER
        .with("separators", strings(""))
        .with("mark", true)
        .on(text("a😀"))
        .gives(rows(4, "\2", "a", "😀", "\3"));
  }

  @Test
  void weightsFollowThePoolAndNotTheColumns() {
    NGRAMS.with("mode", "TF").gives(Tensor.of(new float[] {2, 0, 3}));
    NGRAMS.with("mode", "IDF").gives(Tensor.of(new float[] {10, 0, 0.5f}));
    NGRAMS.with("mode", "TFIDF").gives(Tensor.of(new float[] {20, 0, 1.5f}));
  }

  @Test
  void refusesAPoolThatDoesNotAddUp() {
    OpCheck counts = NGRAMS.with("mode", "TF");
    counts.with("ngram_counts", new long[] {0, 2}).isRejected("make no 2-grams");
    counts.with("ngram_indexes", new long[] {0}).isRejected("the pool has 2 n-grams");
  }

  /** The values are those of scikit-learn's murmurhash3_32. */
  @Test
  void hashes() {
    OpCheck hash = OpCheck.of(new OpId("com.microsoft", "MurmurHash3", 1)).with("positive", false);
    hash.on(text("foo", "hello", "")).gives(Tensor.of(new int[] {-156908512, 613153351, 0}));
    hash.with("seed", 42).on(Tensor.of(new int[] {3})).gives(Tensor.of(new int[] {-1823081949}));
  }
}
