package io.benday.cli.scaffold;

import static io.benday.cli.command.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cli.cases.TestCase;
import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a plug-in's Maven project, from the templates among this package's resources. */
record PluginProject(PluginNames names, String bendayVersion) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
  private static final Pattern COMMENT_OR_STRING = Pattern.compile("(?s)/\\*.*?\\*/|\"[^\"]*\"");
  private static final String OP = "Op.java";
  private static final String TEST = "OpTest.java";

  String source() {
    return "src/main/java/%s/%s.java".formatted(names.packagePath(), names.name());
  }

  String jar() {
    return "target/" + names.artifact() + ".jar";
  }

  /** Refuses a folder that holds anything, and a name that the project would not compile with. */
  void requireWritableTo(Path folder) throws IOException {
    String code = COMMENT_OR_STRING.matcher(template(OP) + template(TEST)).replaceAll("");
    require(
        !Pattern.compile("\\b" + names.name() + "\\b").matcher(code).find(),
        "--name %s is a name that the op's code uses already; choose another"
            .formatted(names.name()));
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      require(Files.isDirectory(folder), folder + " is not a folder; name a new or empty one");
      require(entriesOf(folder).isEmpty(), folder + " is not empty; name a new or empty folder");
    }
  }

  /** Writes the whole project into a new or empty folder, or else leaves that as it was. */
  void writeTo(Path folder, PluginLibraries libraries) throws IOException {
    requireWritableTo(folder);
    boolean existed = Files.exists(folder);
    Path draft;
    try {
      draft = Files.createTempDirectory(Files.createDirectories(folder), ".draft");
    } catch (IOException e) {
      throw new InvalidInputException(
          "cannot write to " + folder + " (" + e + "); name a folder that you can write to", e);
    }
    try {
      fill(draft, libraries);
      for (Path entry : entriesOf(draft)) {
        Files.move(entry, folder.resolve(draft.relativize(entry)));
      }
    } finally {
      deleteTree(draft);
      if (!existed && entriesOf(folder).isEmpty()) {
        Files.delete(folder);
      }
    }
  }

  private void fill(Path root, PluginLibraries libraries) throws IOException {
    libraries.copyTo(root.resolve("lib"));
    write("pom.xml", root.resolve("pom.xml"));
    write("bnd.bnd", root.resolve("bnd.bnd"));
    write("README.md", root.resolve("README.md"));
    write("gitignore", root.resolve(".gitignore"));
    write(OP, root.resolve(source()));
    write(
        TEST,
        root.resolve("src/test/java/%s/%sTest.java".formatted(names.packagePath(), names.name())));
    writeExample(root.resolve("example"));
  }

  private void write(String template, Path file) throws IOException {
    Map<String, String> values =
        Map.of(
            "name", names.name(),
            "domain", names.domain(),
            "package", names.javaPackage(),
            "packagePath", names.packagePath(),
            "artifact", names.artifact(),
            "bundle", names.bundle(),
            "bendayVersion", bendayVersion);
    String text =
        PLACEHOLDER
            .matcher(template(template))
            .replaceAll(
                key -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(key.group(1)))));
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    Files.writeString(file, text);
  }

  /** Writes a case for {@code benday test}. */
  private void writeExample(Path folder) throws IOException {
    TensorType type = new TensorType(DataType.FLOAT32, Shape.ofRank(1).withLabels(List.of("n")));
    Graph graph = new Graph();
    graph.setName(names.artifact());
    Value x = graph.addInput("x", type);
    Node node = graph.addNode(names.op(), Attributes.NONE, List.of(x), List.of("y"));
    graph.addOutput("y", node.output(0), type);
    Path data = Files.createDirectories(folder.resolve("test_data_set_0"));
    Onnx.write(Model.of(graph), folder.resolve(TestCase.MODEL));
    Onnx.writeTensor("x", Tensor.of(new float[] {-2, 0.5f, 1, 3}), data.resolve("input_0.pb"));
    Onnx.writeTensor("y", Tensor.of(new float[] {-8, 0.125f, 1, 27}), data.resolve("output_0.pb"));
  }

  private static String template(String name) throws IOException {
    String resource = name + ".template";
    try (InputStream in = PluginProject.class.getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(in, resource).readAllBytes(), UTF_8);
    }
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  private static void deleteTree(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
