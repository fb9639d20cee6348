package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.MapType;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the statements of one graph or subgraph. */
final class GraphPrinter {
  /** Words that would be read as something other than a name. */
  private static final Pattern RESERVED = Pattern.compile("_|(NaN|Infinity)\\b.*");

  private final StringBuilder out;
  private final long mostElements;
  private final String indent;
  private int opset;

  private GraphPrinter(StringBuilder out, long mostElements, String indent, int opset) {
    this.out = out;
    this.mostElements = mostElements;
    this.indent = indent;
    this.opset = opset;
  }

  static String print(Graph graph, long mostElements) {
    StringBuilder out = new StringBuilder("format " + GraphText.FORMAT + "\n");
    new GraphPrinter(out, mostElements, "", OpId.DEFAULT_OPSET).statements(graph);
    return out.toString();
  }

  static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private void statements(Graph graph) {
    if (!graph.name().isEmpty()) {
      line("graph " + quoted(graph.name()));
    }
    if (graph.isPipelined()) {
      line("pipelined");
    }
    graph.sources().forEach(this::source);
    List<Node> nodes = inOrder(graph);
    nodes.forEach(this::node);
    constraints(nodes);
    for (Graph.Output output : graph.outputs()) {
      String source =
          output.name().equals(output.value().name()) ? "" : " = " + name(output.value());
      line("output " + annotated(output.name(), output.declaredType()) + source);
    }
    for (Graph.Update update : graph.updates()) {
      line("update " + name(update.target()) + " = " + name(update.value()));
    }
  }

  private static List<Node> inOrder(Graph graph) {
    try {
      return Scheduler.quickSchedule(graph);
    } catch (InvalidModelException _) {
      return graph.nodes(); // A graph with a cycle is one that somebody needs to look at.
    }
  }

  private void source(Value source) {
    String declaration = keyword(source.kind()) + " " + name(source) + ": " + type(source.type());
    Tensor data = source.initializer().orElse(null);
    if (data == null) {
      line(declaration);
    } else if (data.type().equals(source.type())) {
      line(declaration + " = [" + elements(data) + "]");
    } else {
      line(declaration + " = " + tensor(data));
    }
  }

  private void node(Node node) {
    OpId op = node.op();
    boolean standard = op.domain().equals(OpId.ONNX);
    if (standard && op.version() != opset) {
      opset = op.version();
      line("opset " + opset);
    }
    String results = joined(node.outputs(), ", ", value -> annotated(value.name(), value.type()));
    StringJoiner inputs = new StringJoiner(", ", "(", ")");
    for (Value input : node.inputs()) {
      inputs.add(input == null ? "_" : name(input));
    }
    out.append(indent).append(results.isEmpty() ? "()" : results).append(" = ");
    out.append(
        standard
            ? name(op.type())
            : name(op.domain()) + "::" + name(op.type()) + "@" + op.version());
    out.append(inputs);
    node.attributes().asMap().forEach(this::attribute);
    settings(node);
    out.append('\n');
  }

  private void attribute(String key, Attribute attribute) {
    out.append(' ').append(name(key)).append('=');
    switch (attribute) {
      case Attribute.OfInt(long value) -> out.append(value);
      case Attribute.OfFloat(float value) -> out.append(value);
      case Attribute.OfString(String value) -> out.append(quoted(value));
      case Attribute.OfTensor(Tensor value) -> out.append(tensor(value));
      case Attribute.OfType(ValueType value) -> out.append("type(").append(type(value)).append(')');
      case Attribute.OfInts(List<Long> values) -> list("", values, String::valueOf);
      case Attribute.OfFloats(List<Float> values) -> list("floats", values, String::valueOf);
      case Attribute.OfStrings(List<String> values) ->
          list("strings", values, GraphPrinter::quoted);
      case Attribute.OfGraph(Graph subgraph) -> {
        out.append("graph {\n");
        new GraphPrinter(out, mostElements, indent + "  ", opset).statements(subgraph);
        out.append(indent).append('}');
      }
    }
  }

  private <T> void list(String tagIfEmpty, List<T> items, Function<T, String> text) {
    out.append(items.isEmpty() ? tagIfEmpty : "");
    out.append('[').append(joined(items, ",", text)).append(']');
  }

  private void settings(Node node) {

    if (!node.captures().isEmpty()) {
      out.append(" @captures=");
      list("", node.captures(), GraphPrinter::name);
    }
    if (!node.name().isEmpty()) {
      out.append(" @name=").append(quoted(node.name()));
    }
    out.append(SettingsText.print(node.settings()));
  }

  private void constraints(List<Node> nodes) {
    Map<Node, Integer> numbers = HashMap.newHashMap(nodes.size());
    nodes.forEach(node -> numbers.put(node, numbers.size()));
    Function<Node, Integer> number = node -> Objects.requireNonNull(numbers.get(node));
    Function<Node, String> reference =
        node -> node.outputs().isEmpty() ? number.apply(node).toString() : name(node.output(0));
    for (Node earlier : nodes) {
      earlier.orderedBefore().stream()
          .sorted(Comparator.comparing(number))
          .map(
              later ->
                  (earlier.isTiedBefore(later) ? "tie " : "order ")
                      + reference.apply(earlier)
                      + " before "
                      + reference.apply(later))
          .forEach(this::line);
    }
  }

  private String tensor(Tensor tensor) {
    return type(tensor.type()) + "{" + elements(tensor) + "}";
  }

  private String elements(Tensor tensor) {
    if (tensor.size() > mostElements) {
      return "...";
    }
    StringJoiner elements = new StringJoiner(", ");
    for (long index = 0; index < tensor.size(); index++) {
      String element = tensor.format(index);
      elements.add(tensor.dataType() == DataType.STRING ? quoted(element) : element);
    }
    return elements.toString();
  }

  private void line(String statement) {
    out.append(indent).append(statement).append('\n');
  }

  private static String annotated(String name, ValueType type) {
    return type instanceof ValueType.Unknown ? name(name) : name(name) + ": " + type(type);
  }

  private static String type(ValueType type) {
    return switch (type) {
      case TensorType tensor -> tensor.dataType() + shape(tensor.shape());
      case SequenceType sequence -> "sequence<" + type(sequence.element()) + ">";
      case OptionalType optional -> "optional<" + type(optional.element()) + ">";
      case MapType map -> "map<" + map.key() + "," + type(map.value()) + ">";
      case ValueType.Unknown _ -> "?";
    };
  }

  private static String shape(Shape shape) {
    if (!shape.isRanked()) {
      return "[*]";
    }
    StringJoiner dims = new StringJoiner(",", "[", "]");
    for (int axis = 0; axis < shape.rank(); axis++) {
      long dim = shape.dimOrUnknown(axis);
      String label = shape.label(axis).map(GraphPrinter::name).orElse("");
      if (dim == Shape.UNKNOWN) {
        dims.add(label.isEmpty() ? "?" : label);
      } else {
        dims.add(label.isEmpty() ? Long.toString(dim) : label + "=" + dim);
      }
    }
    return dims.toString();
  }

  private static String name(Value value) {
    return name(value.name());
  }

  static String name(String name) {
    boolean plain = TextCursor.WORD.matcher(name).matches() && !RESERVED.matcher(name).matches();
    return plain ? name : quoted(name);
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int index = 0; index < text.length(); index++) {
      char letter = text.charAt(index);
      if (letter == '"' || letter == '\\') {
        quoted.append('\\').append(letter);
      } else if (letter == '\n') {
        quoted.append("\\n");
      } else if (Character.isISOControl(letter) || Character.isSurrogate(letter)) {
        quoted.append("\\u%04x".formatted((int) letter));
      } else {
        quoted.append(letter);
      }
    }
    return quoted.append('"').toString();
  }

  private static <T> String joined(List<T> items, String separator, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(separator));
  }
}
