package io.benday.examples.embeddings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The expected ids are those of Hugging Face's tokenizers package, on the same vocabulary. */
class WordPieceTest {
  private static WordPiece tokenizer;

  @BeforeAll
  static void readVocabulary() throws IOException {
    try (InputStream json = MiniLm.resource("all-minilm-l6-v2-tokenizer.json")) {
      tokenizer = new WordPiece(json);
    }
  }

  @Test
  void splitsWordsIntoPieces() {
    assertIds("embeddings", 101, 7861, 8270, 4667, 2015, 102);
    assertIds("", 101, 102);
  }

  @Test
  void ignoresCaseAndAccents() {
    assertIds("Café naïve İstanbul", 101, 7668, 15743, 9960, 102);
    assertIds(
        "ΟΔΟΣ 한국", 101, 1169, 29722, 29730, 29733, 1469, 30006, 30021, 29991, 30014, 30020, 102);
  }

  @Test
  void punctuationAndIdeographsStandAlone() {
    assertIds("Hello, World!", 101, 7592, 1010, 2088, 999, 102);
    assertIds(
        "don't pay $3.50—ok?",
        101,
        2123,
        1005,
        1056,
        3477,
        1002,
        1017,
        1012,
        2753,
        1517,
        7929,
        1029,
        102);
    assertIds("我爱Java。こんにちは", 101, 1855, 100, 9262, 1636, 1655, 30217, 30194, 30188, 30198, 102);
  }

  @Test
  void dropsInvisibleCharactersAndSplitsAtAnySpace() {
    assertIds("soft\u00adware\tone\u00a0two\0", 101, 4007, 2028, 2048, 102);
  }

  @Test
  void aWordThatCannotBeSpelledIsUnknownAsAWhole() {
    assertIds("a🙂b fine", 101, 100, 2986, 102);
    assertIds("x".repeat(101) + " y", 101, 100, 1061, 102);
  }

  @Test
  void aLongTextIsCutAndKeepsItsEndMark() {
    assertThat(tokenizer.encode("fine ".repeat(500))).hasSize(128).endsWith(2986, 102);
  }

  private static void assertIds(String text, Integer... ids) {
    assertThat(tokenizer.encode(text)).containsExactly(ids);
  }
}
