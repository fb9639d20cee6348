package io.benday.ops.control;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IfTest {
  private static final Tensor X = Tensor.of(new float[] {1, -2});

  /** A graph that applies an op to the captured x, and to a constant of its own. */
  private static Graph branch(String op) {
    Graph graph = new Graph();
    List<Value> inputs =
        List.of(
            graph.addCapture("x", X.type()), graph.addConstant("c", Tensor.of(new float[] {3})));
    graph.addOutput(graph.addNode(OpId.onnx(op), Attributes.NONE, inputs, List.of("r")).output(0));
    return graph;
  }

  private static void addIf(Graph graph, Value x, boolean condition, Graph then, Graph otherwise) {
    Attributes branches =
        Attributes.NONE
            .with("then_branch", new Attribute.OfGraph(then))
            .with("else_branch", new Attribute.OfGraph(otherwise));
    Value known = graph.addConstant("condition", Tensor.of(new boolean[] {condition}));
    Node node = graph.addNode(OpId.onnx("If"), branches, List.of(known), List.of("y"));
    node.addCapture(x);
    graph.addOutput(node.output(0));
  }

  private static float[] foldAndRun(Graph graph) {
    OpCatalog ops = PlainCompilation.of(graph).ops();
    while (graph.nodes().getLast().is("If")) {
      assertThat(Expansion.expand(ops, graph, graph.nodes().getLast(), new If()::fold)).isPresent();
    }
    List<Datum> results =
        new Evaluator(ops)
            .evaluate(
                Scheduler.quickSchedule(graph),
                Map.of(graph.value("x"), X),
                List.of(graph.value("y")));
    return ((Tensor) results.getFirst()).toFloatArray();
  }

  @Test
  void foldsIntoTheBranchThatIsTaken() {
    Graph graph = new Graph();
    addIf(
        graph, graph.addInput("x", X.type()), /* condition= */ true, branch("Add"), branch("Mul"));
    assertThat(foldAndRun(graph)).containsExactly(4, 1);
  }

  @Test
  void anInnerIfKeepsWhatItCaptures() {
    Graph inner = new Graph();
    addIf(
        inner,
        inner.addCapture("x", X.type()),
        /* condition= */ false,
        branch("Add"),
        branch("Mul"));
    Graph graph = new Graph();
    addIf(graph, graph.addInput("x", X.type()), /* condition= */ false, branch("Sub"), inner);
    assertThat(foldAndRun(graph)).containsExactly(3, -6);
  }
}
