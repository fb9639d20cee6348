package io.benday.cli.inspect;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.session.Ir;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A compiled graph in Graphviz's language. Nodes are known by numbers, so that names from the model
 * are only ever the text of labels.
 */
final class Dot {
  private static final int UNPLACED = -1;
  private static final int LONGEST_LINE = 48;

  private final Graph graph;
  private final List<Node> schedule;
  private final Map<Node, Integer> positions = new HashMap<>();
  private final Map<Value, String> sourceIds = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  Dot(Ir ir) {
    graph = ir.graph();
    schedule = ir.schedule();
    schedule.forEach(node -> positions.put(node, positions.size()));
    line("digraph {");
    line("newrank=true; fontname=\"sans-serif\"; labeljust=l;");
    line("node [fontname=\"sans-serif\", fontsize=10, shape=box, style=filled, fillcolor=white];");
    line("edge [fontname=\"sans-serif\", fontsize=9];");
    addSources();
    addNodes();
    schedule.forEach(this::addEdgesTo);
    addResults();
    line("}");
  }

  /** Constants are left out: in a compiled graph most are shapes and axes. */
  private void addSources() {
    for (Value source : graph.sources()) {
      if (source.kind() != Value.Kind.CONSTANT || source.isExported()) {
        String id = "s" + sourceIds.size();
        sourceIds.put(source, id);
        String shape = source.kind() == Value.Kind.INPUT ? "ellipse" : "cylinder";
        line("%s [shape=%s, label=%s];".formatted(id, shape, label(source.name(), source.type())));
      }
    }
  }

  private void addNodes() {
    SortedMap<Integer, SortedMap<Integer, List<Node>>> places = new TreeMap<>();
    for (Node node : schedule) {
      places
          .computeIfAbsent(node.settings().ipu().orElse(UNPLACED), _ -> new TreeMap<>())
          .computeIfAbsent(node.settings().stage().orElse(UNPLACED), _ -> new ArrayList<>())
          .add(node);
    }
    places.forEach(
        (ipu, stages) ->
            cluster(
                "IPU",
                ipu,
                "#f4f4f4",
                () ->
                    stages.forEach(
                        (stage, nodes) ->
                            cluster("stage", stage, "white", () -> nodes.forEach(this::addNode)))));
  }

  private void cluster(String kind, int number, String colour, Runnable contents) {
    if (number == UNPLACED) {
      contents.run();
      return;
    }
    line(
        "subgraph cluster_%d { label=\"%s %d\"; color=gray60; bgcolor=\"%s\";"
            .formatted(text.length(), kind, number, colour));
    contents.run();
    line("}");
  }

  private void addNode(Node node) {
    Object[] lines =
        Stream.concat(
                Stream.of(positions.get(node) + ". " + node.typeName()),
                node.outputs().stream().map(output -> output.name() + " " + output.type()))
            .toArray();
    line(
        "%s [label=%s, fillcolor=\"%s\"%s];"
            .formatted(
                id(node),
                label(lines),
                colour(node.settings().role()),
                node.settings().inPlace().isPresent() ? ", penwidth=2" : ""));
  }

  private static String colour(Role role) {
    return switch (role) {
      case FORWARD -> "#dbeafe";
      case RECOMPUTED -> "#fef3c7";
      case BACKWARD -> "#fee2e2";
      case UPDATE -> "#dcfce7";
    };
  }

  private void addEdgesTo(Node node) {
    new LinkedHashSet<>(node.reads()).forEach(read -> edge(read, id(node), ""));
    for (Node earlier : node.orderedAfter()) {
      String style = earlier.isTiedBefore(node) ? "style=\"dashed,bold\"" : "style=dashed";
      line("%s -> %s [%s, color=firebrick];".formatted(id(earlier), id(node), style));
    }
  }

  private void addResults() {
    List<Graph.Output> outputs = graph.outputs();
    for (int index = 0; index < outputs.size(); index++) {
      String id = "o" + index;
      line(
          "%s [shape=ellipse, peripheries=2, label=%s];"
              .formatted(id, label(outputs.get(index).name())));
      edge(outputs.get(index).value(), id, "");
    }
    for (Graph.Update update : graph.updates()) {
      String target = Objects.requireNonNull(sourceIds.get(update.target()));
      edge(update.value(), target, " [style=dotted, constraint=false]");
    }
  }

  private void edge(Value from, String to, String style) {
    String id = from.producer().map(this::id).orElse(sourceIds.get(from));
    if (id != null) {
      line(id + " -> " + to + style + ";");
    }
  }

  private String id(Node node) {
    return "n" + positions.get(node);
  }

  private static String label(Object... lines) {
    return Stream.of(lines)
        .map(line -> escaped(shortened(line.toString())))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }

  /** Exporters' names differ at their ends, where the type is too. */
  private static String shortened(String line) {
    int excess = line.codePointCount(0, line.length()) - LONGEST_LINE;
    return excess > 0 ? "..." + line.substring(line.offsetByCodePoints(0, excess)) : line;
  }

  /** Graphviz reads backslash sequences and HTML entities, even between quotes. */
  private static String escaped(String line) {
    return line.replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;")
        .replaceAll("\\p{Cc}", " ");
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
