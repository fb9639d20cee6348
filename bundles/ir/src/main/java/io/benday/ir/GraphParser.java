package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the statements of one graph or subgraph. A name may be used before it is defined. */
final class GraphParser {
  /** A name, and where it stands in the text. */
  private record Mention(String name, int position) {}

  private record Result(Mention mention, ValueType type) {}

  private final TextCursor in;
  private final LiteralParser literals;
  private final Graph graph = new Graph();
  private final List<Node> nodes = new ArrayList<>();

  /** What must wait until every name is defined. */
  private final List<Runnable> links = new ArrayList<>();

  private int opset;

  private GraphParser(TextCursor in, int opset) {
    this.in = in;
    this.literals = new LiteralParser(in);
    this.opset = opset;
  }

  static Graph parse(String text) {
    TextCursor in = new TextCursor(text);
    Graph graph = new GraphParser(in, OpId.DEFAULT_OPSET).statements();
    if (!in.atEnd()) {
      throw in.expected("a statement");
    }
    return graph;
  }

  private Graph statements() {
    while (!in.atEnd() && !in.sees("}")) {
      if (!in.take("\n")) {
        statement();
        if (!atStatementEnd()) {
          throw in.expected("the end of the line");
        }
      }
    }
    links.forEach(Runnable::run);
    return graph;
  }

  private boolean atStatementEnd() {
    return in.atEnd() || in.sees("\n") || in.sees("}");
  }

  private void statement() {
    int start = in.position();
    String keyword = in.sees("(") ? "" : in.name();
    if (keyword.isEmpty() || in.sees("=") || in.sees(",") || in.sees(":")) {
      in.rewind(start);
      node();
      return;
    }
    switch (keyword) {
      case "format" -> format();
      case "graph" -> graph.setName(in.name());
      case "opset" -> opset = in.integer();
      case "input" -> source(Value.Kind.INPUT);
      case "constant" -> source(Value.Kind.CONSTANT);
      case "variable" -> source(Value.Kind.VARIABLE);
      case "state" -> source(Value.Kind.STATE);
      case "capture" -> source(Value.Kind.CAPTURE);
      case "pipelined" -> graph.setPipelined(true);
      case "order" -> order(graph::constrain);
      case "tie" -> order(graph::tie);
      case "output" -> output();
      case "update" -> update();
      default -> throw in.errorAt(start, "'" + keyword + "' is no keyword, and no '=' follows it");
    }
  }

  private void format() {
    int start = in.position();
    int format = in.integer();
    if (format != GraphText.FORMAT) {
      throw in.errorAt(start, "format " + format + " needs another version of Benday");
    }
  }

  private void source(Value.Kind kind) {
    Mention source = mention();
    in.expect(":");
    ValueType type = literals.type();
    if (kind == Value.Kind.CAPTURE) {
      edit(source, () -> graph.addCapture(source.name, type));
      return;
    }
    edit(source, () -> graph.addInput(source.name, type));
    if (kind != Value.Kind.INPUT || in.sees("=")) {
      in.expect("=");
      Tensor data = literals.data(type);
      if (kind != Value.Kind.INPUT && !type.isCompatibleWith(data.type())) {
        throw in.errorAt(source.position, "data of type " + data.type() + " is not " + type);
      }
      graph.redefine(resolve(source), kind, data);
    }
  }

  private void node() {
    int start = in.position();
    List<Result> results = results();
    OpId op = opId();
    in.expect("(");
    List<Optional<Mention>> inputs =
        in.listUntil(")", () -> in.takeWord("_") ? Optional.empty() : Optional.of(mention()));
    List<@Nullable Value> blanks = Collections.<@Nullable Value>nCopies(inputs.size(), null);
    List<String> names = results.stream().map(result -> result.mention.name).toList();
    edit(
        new Mention("", start), () -> nodes.add(graph.addNode(op, Attributes.NONE, blanks, names)));
    Node node = nodes.getLast();
    results.forEach(result -> resolve(result.mention).setType(result.type));
    for (int index = 0; index < inputs.size(); index++) {
      int slot = index;
      inputs.get(slot).ifPresent(input -> links.add(() -> node.setInput(slot, resolve(input))));
    }
    while (!atStatementEnd()) {
      if (in.take("@")) {
        setting(node);
      } else {
        attribute(node);
      }
    }
  }

  private List<Result> results() {
    if (in.take("()")) {
      in.expect("=");
      return List.of();
    }
    return in.listUntil("=", () -> new Result(mention(), optionalType()));
  }

  private OpId opId() {
    String first = in.name();
    OpId op = in.take("::") ? new OpId(first, in.name(), 1) : OpId.onnx(first).since(opset);
    return in.take("@") ? op.since(in.integer()) : op;
  }

  private void attribute(Node node) {
    Mention key = mention();
    if (node.attributes().has(key.name)) {
      throw in.errorAt(key.position, "attribute '" + key.name + "' is given twice");
    }
    in.expect("=");
    Attribute value = in.takeWord("graph") ? subgraph() : literals.attribute();
    node.setAttributes(node.attributes().with(key.name, value));
  }

  private Attribute subgraph() {
    in.expect("{");
    Graph subgraph = in.nested(new GraphParser(in, opset)::statements);
    in.expect("}");
    return new Attribute.OfGraph(subgraph);
  }

  private void setting(Node node) {
    Mention key = mention();
    in.expect("=");

    switch (key.name) {
      case "name" -> node.setName(in.name());
      case "captures" -> {
        in.expect("[");
        for (Mention capture : in.listUntil("]", this::mention)) {
          links.add(() -> node.addCapture(resolve(capture)));
        }
      }
      default ->
          node.setSettings(
              SettingsText.read(node.settings(), key.name, in)
                  .orElseThrow(
                      () ->
                          in.errorAt(
                              key.position,
                              "'%s' is no setting; use name, %s or captures"
                                  .formatted(key.name, SettingsText.KEYS))));
    }
  }

  private void order(BiConsumer<Node, Node> constraint) {
    Supplier<Node> earlier = nodeReference();
    if (!in.takeWord("before")) {
      throw in.expected("'before'");
    }
    Supplier<Node> later = nodeReference();
    links.add(() -> constraint.accept(earlier.get(), later.get()));
  }

  private Supplier<Node> nodeReference() {
    int start = in.position();
    if (!in.seesNumber()) {
      Mention result = mention();
      return () ->
          resolve(result)
              .producer()
              .orElseThrow(() -> in.errorAt(start, "no node computes '" + result.name + "'"));
    }
    int number = in.integer();
    return () -> {
      if (number < 0 || number >= nodes.size()) {
        throw in.errorAt(start, "there is no node " + number);
      }
      return nodes.get(number);
    };
  }

  private void output() {
    Mention output = mention();
    ValueType declared = optionalType();
    Mention source = in.take("=") ? mention() : output;
    links.add(
        () -> {
          Value value = resolve(source);
          edit(output, () -> graph.addOutput(output.name, value, declared));
        });
  }

  private void update() {
    Mention updated = mention();
    in.expect("=");
    Mention source = mention();
    links.add(
        () -> {
          Value target = resolve(updated);
          Value value = resolve(source);
          edit(updated, () -> graph.addUpdate(target, value));
        });
  }

  private ValueType optionalType() {
    return in.take(":") ? literals.type() : ValueType.unknown();
  }

  private Mention mention() {
    int start = in.position();
    return new Mention(in.name(), start);
  }

  private Value resolve(Mention mention) {
    return graph
        .findValue(mention.name)
        .orElseThrow(
            () -> in.errorAt(mention.position, "no value is named '" + mention.name + "'"));
  }

  /** Gives the graph's own objections a line and a column. */
  private void edit(Mention place, Runnable change) {
    try {
      change.run();
    } catch (InvalidModelException | IllegalArgumentException e) {
      throw in.errorAt(place.position, String.valueOf(e.getMessage()));
    }
  }
}
