package io.benday.itests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import io.benday.itests.ManualPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the manual's code to the tested source that it quotes. */
class ExcerptsTest {
  private static final Path DOCS = Checkout.root().resolve("docs");

  @Test
  void allJavaInTheGuideComesFromTheExamples() throws IOException {
    assertThat(ManualPage.read(DOCS.resolve("plugins.md")).blocks("java"))
        .isNotEmpty()
        .allSatisfy(
            block ->
                assertThat(block.source().orElse("no <!-- from PATH --> above the block"))
                    .startsWith("examples/plugins/"));
  }

  @TestFactory
  List<DynamicTest> everyBlockThatNamesItsSourceIsInIt() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (ManualPage page : ManualPage.all()) {
      for (ManualPage.Block block : page.blocks()) {
        block.source().ifPresent(source -> tests.add(quotes(page, source, block.text())));
      }
    }
    return tests;
  }

  @Test
  void anExcerptMayDifferInItsMarginAlone() {
    List<String> source = List.of("class A {", "  int f() {", "", "    return 1;", "  }", "}");
    assertThat(isExcerpt("int f() {\n\n  return 1;\n}\n", source)).isTrue();
    assertThat(isExcerpt("int f() {\n\n  return 2;\n}\n", source)).isFalse();
    assertThat(isExcerpt("int f() {\n}\n", source)).isFalse();
    assertThat(isExcerpt("return\n", source)).isFalse();
    assertThat(isExcerpt("", source)).isFalse();
  }

  private static DynamicTest quotes(ManualPage page, String source, String text) {
    String name = page + " quotes " + source;
    return DynamicTest.dynamicTest(
        name,
        () ->
            assertThat(isExcerpt(text, Files.readAllLines(Checkout.root().resolve(source))))
                .withFailMessage("%s, which does not have these lines:%n%s", name, text)
                .isTrue());
  }

  private static boolean isExcerpt(String text, List<String> source) {
    List<String> lines = text.lines().toList();
    String wanted = withoutMargin(lines);
    return !wanted.isBlank()
        && IntStream.rangeClosed(0, source.size() - lines.size())
            .anyMatch(at -> withoutMargin(source.subList(at, at + lines.size())).equals(wanted));
  }

  private static String withoutMargin(List<String> lines) {
    return String.join("\n", lines).stripIndent();
  }
}
