package io.benday.examples.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The tokenizer of uncased BERT models. It splits text into words, and each word into pieces from a
 * fixed vocabulary: "embeddings" becomes {@code em ##bed ##ding ##s}. The model knows a piece by
 * its number.
 */
final class WordPiece {
  /** Control, format and private characters, but not tabs and line ends. */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\x{FFFD}&&[^\\t\\n\\r]]");

  private static final Pattern ACCENT = Pattern.compile("\\p{Mn}");

  /** Chinese is written without spaces, so each of its characters counts as a word. */
  private static final String IDEOGRAPHS =
      "\\x{3400}-\\x{4DBF}\\x{4E00}-\\x{9FFF}\\x{F900}-\\x{FAFF}"
          + "\\x{20000}-\\x{2A6DF}\\x{2A700}-\\x{2CEAF}\\x{2F800}-\\x{2FA1F}";

  /** So does each punctuation mark, and each ASCII symbol such as {@code $}. */
  private static final String ALONE = "\\p{P}\\p{Punct}" + IDEOGRAPHS;

  private static final Pattern WORD =
      Pattern.compile("[" + ALONE + "]|[^\\p{IsWhite_Space}" + ALONE + "]+");

  private static final int LONGEST_WORD = 100;

  private final Map<String, Integer> vocabulary = new HashMap<>();
  private final int maxTokens;

  /** Takes the {@code tokenizer.json} that comes with a Hugging Face model. */
  WordPiece(InputStream tokenizerJson) {
    JsonObject json =
        JsonParser.parseReader(new InputStreamReader(tokenizerJson, UTF_8)).getAsJsonObject();
    JsonObject pieces = json.getAsJsonObject("model").getAsJsonObject("vocab");
    pieces.asMap().forEach((piece, id) -> vocabulary.put(piece, id.getAsInt()));
    maxTokens = json.getAsJsonObject("truncation").get("max_length").getAsInt();
  }

  /** Returns the text's token ids between a start and an end mark. A long text loses its tail. */
  List<Integer> encode(String text) {
    List<Integer> ids = new ArrayList<>();
    ids.add(id("[CLS]"));
    WORD.matcher(normalise(text))
        .results()
        .map(MatchResult::group)
        .flatMap(word -> pieces(word).stream())
        .limit(maxTokens - 2L)
        .forEachOrdered(piece -> ids.add(id(piece)));
    ids.add(id("[SEP]"));
    return ids;
  }

  /** Makes "Café" and "cafe" the same word. */
  private static String normalise(String text) {
    String visible = INVISIBLE.matcher(text).replaceAll("");
    // Decomposing turns an accented letter into a plain one followed by its accent.
    String plain =
        ACCENT.matcher(Normalizer.normalize(visible, Normalizer.Form.NFD)).replaceAll("");
    int[] lowerCase = plain.codePoints().map(Character::toLowerCase).toArray();
    return new String(lowerCase, 0, lowerCase.length);
  }

  /** Takes the longest known piece again and again. A word that cannot be finished is unknown. */
  private List<String> pieces(String word) {
    if (word.codePointCount(0, word.length()) > LONGEST_WORD) {
      return List.of("[UNK]");
    }
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (start < word.length()) {
      String prefix = start == 0 ? "" : "##";
      int end = word.length();
      while (end > start && !vocabulary.containsKey(prefix + word.substring(start, end))) {
        end--;
      }
      if (end == start) {
        return List.of("[UNK]");
      }
      pieces.add(prefix + word.substring(start, end));
      start = end;
    }
    return pieces;
  }

  private int id(String piece) {
    return Objects.requireNonNull(vocabulary.get(piece), piece);
  }
}
