package io.benday.transforms.virtualgraphs;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Placement.Site;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.List;

/** What a placement must keep to, for its stages to work on different micro-batches at once. */
final class PipelineRules {
  private PipelineRules() {}

  /** Looks at the nodes that are placed so far, which are the user's. */
  static void requireInputsOnOneIpu(Graph graph) {
    for (Value input : graph.inputs()) {
      requireOneIpu(
          "input",
          input,
          readersOf(input),
          "a pipeline streams an input to one IPU, so place its readers together, or pass it on"
              + " through a node of the first IPU, such as Identity");
    }
  }

  static void requireWeightsOnOneIpu(Graph graph) {
    for (Value weight : graph.sources(Value.Kind.VARIABLE)) {
      requireOneIpu(
          "weight",
          weight,
          readersOf(weight),
          "a pipeline keeps a weight on one IPU, so place its readers on the same one, in"
              + " different stages if need be");
    }
  }

  static void requireWeightsUpdatedAtHome(Graph graph) {
    Placement placement = new Placement(graph);
    for (Graph.Update update : graph.updates()) {
      Node writer = update.value().producer().orElse(null);
      Site home = placement.homeOf(update.target()).orElse(null);
      if (update.target().kind() == Value.Kind.VARIABLE
          && writer != null
          && home != null
          && Site.of(writer).ipu() != home.ipu()) {
        throw new InvalidInputException(
            ("weight '%s' is on IPU %d, but its update, %s, waits for gradients that come in the"
                    + " later stage %d, as clipping by a joint norm does; set accumulationFactor,"
                    + " so that weights change after the pipeline's flush")
                .formatted(update.target().name(), home.ipu(), writer, Site.of(writer).stage()));
      }
    }
  }

  static void requireRisingStages(Graph graph) {
    for (Node node : graph.nodes()) {
      int stage = Site.of(node).stage();
      for (Node producer : Neighbours.producers(node).toList()) {
        if (Site.of(producer).stage() > stage) {
          throw new InvalidInputException(
              ("%s is in pipeline stage %d, but reads from %s in the later stage %d; stages may not"
                      + " decrease along an edge, so move the node, or number the stages in the"
                      + " order that data flows (without stages, the IPUs count)")
                  .formatted(node, stage, producer, Site.of(producer).stage()));
        }
      }
    }
  }

  static void requireSeveralIpus(Graph graph, String mend) {
    if (Stages.ipusByStage(graph).values().stream().distinct().count() < 2) {
      throw new InvalidInputException(
          "pipelining needs 2 IPUs or more, but the whole graph is on one; " + mend);
    }
  }

  /** The next micro-batch would read such state before this one has written it. */
  static void requireStateReadWhereWritten(Graph graph) {
    for (Graph.Update update : graph.updates()) {
      Node writer = update.value().producer().orElse(null);
      if (writer == null || update.target().kind() == Value.Kind.VARIABLE) {
        continue;
      }
      for (Node reader : readersOf(update.target())) {
        if (Site.of(reader).stage() < Site.of(writer).stage()) {
          throw new InvalidInputException(
              ("state '%s' is read by %s in pipeline stage %d, but updated by %s in the later stage"
                      + " %d; put both in one stage")
                  .formatted(
                      update.target().name(),
                      reader,
                      Site.of(reader).stage(),
                      writer,
                      Site.of(writer).stage()));
        }
      }
    }
  }

  static void requireStaticShapes(List<Node> schedule) {
    for (Node node : schedule) {
      if (node.isDynamic()) {
        throw new UnsupportedModelException(
            node
                + " has a shape that is known only when it runs, but a pipeline's copies and stashes"
                + " are of fixed size; make the shape constant, or turn enablePipelining off");
      }
    }
  }

  /** Leaves out the nodes that ask only for its shape, as they become constants. */
  private static List<Node> readersOf(Value value) {
    return value.uses().stream()
        .map(Value.Use::node)
        .filter(node -> Neighbours.isPlaced(node) && !node.is("Shape") && !node.is("Size"))
        .toList();
  }

  private static void requireOneIpu(String kind, Value value, List<Node> readers, String mend) {
    for (Node reader : readers) {
      Node first = readers.getFirst();
      if (Site.of(reader).ipu() != Site.of(first).ipu()) {
        throw new InvalidInputException(
            "%s '%s' is read on two IPUs, by %s on IPU %d and by %s on IPU %d; %s"
                .formatted(
                    kind,
                    value.name(),
                    first,
                    Site.of(first).ipu(),
                    reader,
                    Site.of(reader).ipu(),
                    mend));
      }
    }
  }
}
