package io.benday.itests.manual;

import io.benday.itests.ManualPage;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.SimpleJavaFileObject;

/**
 * A block of Java as a source file. One that starts with an import is a file already. Any other
 * holds a class or statements, and goes into a compact source file with the API's imports and what
 * is given above the block.
 */
final class Sample extends SimpleJavaFileObject {
  private static final String IMPORTS =
      Stream.of(
              "cpu",
              "data",
              "device",
              "embedded",
              "error",
              "io",
              "ir",
              "loader",
              "onnx",
              "op",
              "pass",
              "plugin",
              "session",
              "tensor",
              "testkit",
              "tile",
              "tile.lowering",
              "tile.ops")
          .map(name -> "import io.benday." + name + ".*; ")
          .collect(Collectors.joining("", "import org.osgi.service.component.annotations.*; ", ""));
  private static final Pattern CLASS =
      Pattern.compile("@|((public|final) )*(class|record|interface|enum) ");

  private final String page;
  private final ManualPage.Block block;

  /** The number names a compact source file's class, so no two may share it. */
  Sample(int number, String page, ManualPage.Block block) {
    super(URI.create("sample:///Sample" + number + ".java"), Kind.SOURCE);
    this.page = page;
    this.block = block;
  }

  /** All that is added before the block goes on its first line, so that lines keep their order. */
  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    String text = block.text();
    if (text.startsWith("import ") || text.startsWith("package ")) {
      return text;
    }
    List<String> member =
        CLASS.matcher(text).lookingAt()
            ? List.of(text, "void main() {}")
            : List.of("void main() throws Exception {", text, "}");
    return IMPORTS + block.given().replace('\n', ' ') + String.join(" ", member);
  }

  /** A public class may have any name. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return !simpleName.endsWith("-info");
  }

  /** Returns the page and its line, for a line of this file. */
  String place(long line) {
    return page + ":" + (block.line() + line);
  }
}
