package io.benday.examples.embeddings;

import static io.benday.examples.embeddings.RankSentences.QUERY;
import static io.benday.examples.embeddings.RankSentences.SENTENCES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.examples.embeddings.RankSentences.Match;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The expected numbers are ONNX Runtime's, with each sentence run alone and without padding. */
class RankSentencesTest {
  private static SentenceEmbedder embedder;

  @BeforeAll
  static void open() throws IOException {
    embedder = new SentenceEmbedder();
  }

  @AfterAll
  static void close() {
    embedder.close();
  }

  @Test
  void ranksByMeaning() {
    List<Match> ranking = RankSentences.rank(embedder, QUERY, SENTENCES);
    assertThat(ranking)
        .extracting(match -> SENTENCES.indexOf(match.sentence()))
        .containsExactly(1, 4, 2, 0, 3, 5);
    assertThat(ranking.stream().mapToDouble(Match::similarity).toArray())
        .containsExactly(
            new double[] {0.46688, 0.32900, 0.27634, 0.07782, 0.02792, -0.01462}, within(1e-4));
  }

  @Test
  void paddingForALongerNeighbourChangesNothing() {
    float[] vector = embedder.embed(List.of("word ".repeat(40), QUERY)).getLast();
    assertThat(vector).hasSize(384);
    assertThat(Arrays.copyOf(vector, 4))
        .containsExactly(
            new float[] {-0.014776f, 0.047721f, -0.014670f, -0.005958f}, within(1e-5f));
  }
}
