package io.benday.itests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The fenced blocks of a Markdown page. */
public final class ManualPage {
  /** A block, and the file that a comment {@code <!-- from PATH -->} right above it names. */
  public record Block(String language, String text, Optional<String> source) {}

  private static final Pattern FENCED =
      Pattern.compile("(?ms)^(?:<!-- from (\\S+) -->\\n)?```(\\w*)\\n(.*?)^```$");

  private final List<Block> blocks;

  private ManualPage(List<Block> blocks) {
    this.blocks = blocks;
  }

  public static ManualPage read(Path file) throws IOException {
    return new ManualPage(
        FENCED
            .matcher(Files.readString(file).replace("\r\n", "\n"))
            .results()
            .map(it -> new Block(it.group(2), it.group(3), Optional.ofNullable(it.group(1))))
            .toList());
  }

  public List<Block> blocks() {
    return blocks;
  }

  public List<Block> blocks(String language) {
    return blocks.stream().filter(block -> block.language().equals(language)).toList();
  }

  /** Returns the text of the first block in a language. */
  public String first(String language) {
    return blocks(language).getFirst().text();
  }
}
