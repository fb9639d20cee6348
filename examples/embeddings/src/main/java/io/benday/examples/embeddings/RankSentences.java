package io.benday.examples.embeddings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Prints sentences in order of their similarity to a query. Arguments: the query, then those. */
public final class RankSentences {
  record Match(String sentence, double similarity) {}

  static final String QUERY = "How do I get my money back?";

  static final List<String> SENTENCES =
      List.of(
          "Our office is closed on public holidays.",
          "Refunds are paid to your card within five days.",
          "Reset your password from the sign-in page.",
          "Parcels usually arrive the morning after you order.",
          "You may return anything that is unused, for the full price.",
          "The soup needs a little more salt.");

  private RankSentences() {}

  public static void main(String[] args) throws IOException {
    String query = args.length > 0 ? args[0] : QUERY;
    List<String> sentences = args.length > 1 ? List.of(args).subList(1, args.length) : SENTENCES;
    try (SentenceEmbedder embedder = new SentenceEmbedder()) {
      System.out.println(query);
      for (Match match : rank(embedder, query, sentences)) {
        System.out.printf(Locale.ROOT, "%7.3f  %s%n", match.similarity(), match.sentence());
      }
    }
  }

  /** Returns the sentences, the most similar first. */
  static List<Match> rank(SentenceEmbedder embedder, String query, List<String> sentences) {
    List<String> texts = new ArrayList<>(sentences);
    texts.add(query);
    List<float[]> vectors = embedder.embed(texts);
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < sentences.size(); i++) {
      double similarity = SentenceEmbedder.similarity(vectors.getLast(), vectors.get(i));
      matches.add(new Match(sentences.get(i), similarity));
    }
    matches.sort(Comparator.comparingDouble(Match::similarity).reversed());
    return matches;
  }
}
