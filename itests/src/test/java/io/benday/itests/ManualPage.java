package io.benday.itests;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown page: its fenced blocks, links and headings. */
public final class ManualPage {
  /**
   * A fenced block, with what a comment right above it says.
   *
   * @param line that of the opening fence, from 1
   * @param source the file that {@code <!-- from PATH -->} names
   * @param given the imports and declarations in {@code <!-- given JAVA -->}, or nothing
   */
  public record Block(
      String language, String text, int line, Optional<String> source, String given) {}

  private static final Parser PARSER =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

  private final Path file;
  private final Node document;

  private ManualPage(Path file, Node document) {
    this.file = file;
    this.document = document;
  }

  public static ManualPage read(Path file) throws IOException {
    return new ManualPage(file, PARSER.parse(Files.readString(file)));
  }

  /**
   * Returns the pages in the checkout's root, and those under {@code docs} and {@code examples}.
   */
  public static List<ManualPage> all() throws IOException {
    List<ManualPage> pages = new ArrayList<>();
    Path root = Checkout.root();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean holdsPages =
                folder.equals(root)
                    || folder.startsWith(root.resolve("docs"))
                    || (folder.startsWith(root.resolve("examples")) && !folder.endsWith("target"));
            return holdsPages ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (file.toString().endsWith(".md")) {
              pages.add(read(file));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return pages;
  }

  public Path file() {
    return file;
  }

  public List<Block> blocks() {
    return nodes(FencedCodeBlock.class).map(ManualPage::block).toList();
  }

  public List<Block> blocks(String language) {
    return blocks().stream().filter(block -> block.language().equalsIgnoreCase(language)).toList();
  }

  /** Returns the text of the first block in a language. */
  public String first(String language) {
    return blocks(language).getFirst().text();
  }

  /** Returns where its links and images lead, as written. */
  public List<String> links() {
    return Stream.concat(
            nodes(Link.class).map(Link::getDestination),
            nodes(Image.class).map(Image::getDestination))
        .toList();
  }

  /** Returns the names by which a link reaches its headings. */
  public List<String> anchors() {
    IdGenerator ids = IdGenerator.builder().build();
    return nodes(Heading.class).map(ManualPage::words).map(ids::generateId).toList();
  }

  @Override
  public String toString() {
    return Checkout.root().relativize(file).toString();
  }

  private <T extends Node> Stream<T> nodes(Class<T> kind) {
    return below(document).filter(kind::isInstance).map(kind::cast);
  }

  private static Stream<Node> below(Node parent) {
    return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), below(child)));
  }

  private static String words(Node parent) {
    return below(parent)
        .map(
            node ->
                switch (node) {
                  case Text text -> text.getLiteral();
                  case Code code -> code.getLiteral();
                  default -> "";
                })
        .collect(Collectors.joining());
  }

  private static Block block(FencedCodeBlock fenced) {
    return new Block(
        fenced.getInfo().replaceFirst("\\s.*", ""),
        fenced.getLiteral(),
        fenced.getSourceSpans().getFirst().getLineIndex() + 1,
        commentAbove(fenced, "from"),
        commentAbove(fenced, "given").orElse(""));
  }

  private static Optional<String> commentAbove(Node node, String keyword) {
    String html = node.getPrevious() instanceof HtmlBlock above ? above.getLiteral().strip() : "";
    Matcher comment = Pattern.compile("(?s)<!-- " + keyword + "\\s(.*)-->").matcher(html);
    return comment.matches() ? Optional.of(comment.group(1).strip()) : Optional.empty();
  }
}
