package io.benday.cli.shell.lines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void quotesAndBackslashesKeepSpaces() {
    assertThat(Words.of("  load \"a b.onnx\"\t'c d' e\\ f --input x=\"g h.npy\" "))
        .containsExactly("load", "a b.onnx", "c d", "e f", "--input", "x=g h.npy");
  }

  @Test
  void aCommentStartsOnlyWhereAWordWould() {
    assertThat(Words.of("load a#b.onnx \"c #d\" # it's the rest"))
        .containsExactly("load", "a#b.onnx", "c #d");
    assertThat(Words.of("# it's all a comment")).isEmpty();
    assertThat(Words.of("  ")).isEmpty();
  }

  @Test
  void aTildeThatStartsAPathIsTheHomeFolder() {
    String home = Words.home();

    assertThat(Words.of("~/a x=~/b c~/d ~e"))
        .containsExactly(home + "/a", "x=" + home + "/b", "c~/d", "~e");
  }

  @Test
  void anOpenQuoteIsRefused() {
    assertThatThrownBy(() -> Words.of("load \"a b"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("quote");
  }
}
