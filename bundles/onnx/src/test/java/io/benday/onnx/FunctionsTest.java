package io.benday.onnx;

import static io.benday.onnx.Samples.branch;
import static io.benday.onnx.Samples.graph;
import static io.benday.onnx.Samples.model;
import static io.benday.onnx.Samples.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.io.Limit;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.onnx.wire.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  private static final String DOMAIN = "local";

  @Test
  void inlinesNestedCallsWithoutMixingUpNames() {
    Model model =
        read(
            graph("x", "y", call("Twice_1/t", "Twice", "x"), call("y", "Once", "Twice_1/t")),
            function("Twice", "y", "x", call("t", "Once", "y"), call("x", "Once", "t")),
            function("Once", "p", "q", node("t", "Neg", "p"), node("q", "Exp", "t")));
    assertThat(formula(model, "y")).isEqualTo("Exp(Neg(Exp(Neg(Exp(Neg(x))))))");
  }

  @Test
  void takesAttributesFromTheCallThenTheDefaultThenNowhere() {
    Wire.Function.Builder inner =
        function("Inner", "p", "q", node("q", "Elu", "p").addAttributes(reference("alpha", "b")));
    Wire.Function.Builder outer =
        function("Outer", "p", "q", call("q", "Inner", "p").addAttributes(reference("b", "a")));
    Wire.Graph.Builder main =
        graph(
            "x",
            "given,absent",
            call("given", "Outer", "x").addAttributes(real("a", 3)),
            call("absent", "Outer", "x"));

    Model plain = read(main, outer, inner);
    assertThat(producer(plain, "given").attributes().getFloat("alpha")).isEqualTo(3);
    assertThat(producer(plain, "absent").attributes().has("alpha")).isFalse();
    Model defaulted = read(main, outer, inner.addDefaults(real("b", 7)));
    assertThat(producer(defaulted, "given").attributes().getFloat("alpha")).isEqualTo(3);
    assertThat(producer(defaulted, "absent").attributes().getFloat("alpha")).isEqualTo(7);
  }

  @Test
  void leavesOutWhatTheCallLeavesOut() {
    Model model =
        read(
            graph("x,h", "a,b", call(",a", "F", "x,,h"), call(",b", "F", "x")),
            function("F", "p,lo,hi", "n,q", node("n", "Neg", "p"), node("q", "Clip", "n,lo,hi")));
    assertThat(formula(model, "a")).isEqualTo("Clip(Neg(x),_,h)");
    assertThat(formula(model, "b")).isEqualTo("Clip(Neg(x),_,_)");
  }

  @Test
  void returnsAnInputAndOneValueTwice() {
    Model model =
        read(
            graph("x", "a,b,c", call("a,b,c", "F", "x")),
            function("F", "p", "p,q,q", node("q", "Neg", "p")));
    assertThat(List.of(formula(model, "a"), formula(model, "b"), formula(model, "c")))
        .containsExactly("Identity(x)", "Neg(x)", "Identity(Neg(x))");
  }

  @Test
  void tellsOverloadsApartAndGivesThemToNoOp() {
    Model model =
        read(
            graph("x", "y", call("t", "F", "x"), call("y", "F", "t").setOverload("e")),
            function("F", "p", "q", node("q", "Neg", "p")),
            function("F", "p", "q", node("q", "Exp", "p")).setOverload("e"));
    assertThat(formula(model, "y")).isEqualTo("Exp(Neg(x))");
    assertThat(formula(model.preferringOps(_ -> true), "y")).isEqualTo("Exp(F(x))");
    assertThat(model.preferringOps(_ -> false)).isSameAs(model);
  }

  @Test
  void letsAFunctionWrapTheStandardOpOfItsName() {
    Model model =
        read(
            graph("x", "y", node("y", "Relu", "x")),
            function("Relu", "p", "q", node("q", "Relu", "p")).setDomain(""));
    assertThat(formula(model, "y")).isEqualTo("Relu(x)");
  }

  @Test
  void renamesInsideSubgraphsAndKeepsOpsetsThroughSaving() {
    Wire.Node.Builder choice =
        branch(
            "q",
            graph("", "x", node("x", "Softmax", "p")),
            graph("", "y", call("y", "Modern", "p")));
    Model model =
        read(
            graph("x,go", "y", call("y", "Old", "x,go")),
            function("Old", "p,c", "q", choice).addOpsets(Wire.Opset.newBuilder().setVersion(11)),
            function("Modern", "p", "q", node("q", "Softmax", "p")));

    for (Model version : List.of(model, Onnx.read(Onnx.toBytes(model)))) {
      Node node = producer(version, "y");
      assertThat(node.op()).hasToString("If@11");
      assertThat(node.reads()).extracting(Value::name).containsExactly("go", "x");
      assertThat(onlyOp(node, "then_branch")).isEqualTo("Softmax@11");
      assertThat(onlyOp(node, "else_branch")).isEqualTo("Softmax@17");
    }
  }

  @Test
  void readsAGraphThatIsPassedInTheScopeOfItsCaller() {
    Wire.Node.Builder choice =
        node("q", "If", "c")
            .addAttributes(reference("then_branch", "g"))
            .addAttributes(reference("else_branch", "g"));
    Wire.Attribute.Builder passed =
        Wire.Attribute.newBuilder().setName("g").setGraph(graph("", "t", node("t", "Neg", "c")));
    Model model =
        read(
            graph("c,go", "y", call("y", "F", "go").addAttributes(passed)),
            function("F", "c", "q", choice));
    assertThat(producer(model, "y").reads()).extracting(Value::name).containsExactly("go", "c");
  }

  @Test
  void placesABodyWhereItsCallIs() {
    Wire.Attribute.Builder ipu = Wire.Attribute.newBuilder().setName("__ipu_number").setIntValue(2);
    Model model =
        read(
            graph("x", "y", call("y", "F", "x").setName("block").addAttributes(ipu)),
            function("F", "p", "q", node("q", "Neg", "p").setName("neg")));
    assertThat(producer(model, "y").settings().ipu()).hasValue(2);
    assertThat(producer(model, "y").name()).isEqualTo("block/neg");
  }

  @Test
  void namesFaults() {
    Wire.Graph.Builder main = graph("x", "y", call("y", "F", "x"));
    assertInvalid(
        "recursion",
        main,
        function("F", "p", "q", call("q", "G", "p")),
        function("G", "p", "q", call("q", "F", "p")));
    assertInvalid("'x' is not defined", main, function("F", "p", "q", node("q", "Neg", "x")));
    assertInvalid("'q' is not defined", main, function("F", "p", "q"));
    assertInvalid("0 inputs, but is called with 1", main, function("F", "", "q"));
    assertInvalid("defined twice", main, function("F", "p", "p"), function("F", "q", "q"));
    assertInvalid(
        "local::F:other is called",
        graph("x", "y", call("y", "F", "x").setOverload("other")),
        function("F", "p", "p"));
    assertInvalid(
        "is in no function",
        graph("x", "y", node("y", "Elu", "x").addAttributes(reference("alpha", "a"))));
  }

  @Test
  void refusesCallsThatDoubleAtEachLevel() {
    Wire.Function.Builder[] chain =
        IntStream.range(0, 30)
            .mapToObj(
                n ->
                    function(
                        "F" + n,
                        "p",
                        "q",
                        call("t", "F" + (n + 1), "p"),
                        call("q", "F" + (n + 1), "t")))
            .toArray(Wire.Function.Builder[]::new);
    long usual = Limit.INLINED_NODES.get();
    Limit.INLINED_NODES.set(1000);
    try {
      assertThatThrownBy(() -> read(graph("x", "y", call("y", "F0", "x")), chain))
          .isInstanceOf(UnsupportedModelException.class)
          .hasMessageContainingAll("local::F0", "--limit maxInlinedNodes=", "Limit.INLINED_NODES");
    } finally {
      Limit.INLINED_NODES.set(usual);
    }
  }

  private static void assertInvalid(
      String cause, Wire.Graph.Builder main, Wire.Function.Builder... functions) {
    assertThatThrownBy(() -> read(main, functions))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining(cause);
  }

  private static Model read(Wire.Graph.Builder main, Wire.Function.Builder... functions) {
    Wire.Model.Builder model =
        model(main).addOpsets(Wire.Opset.newBuilder().setDomain(DOMAIN).setVersion(1));
    Arrays.stream(functions).forEach(model::addFunctions);
    return Onnx.read(model.build().toByteArray());
  }

  private static Wire.Function.Builder function(
      String name, String inputs, String outputs, Wire.Node.Builder... nodes) {
    Wire.Node.Builder ports = node(outputs, name, inputs);
    Wire.Function.Builder function =
        Wire.Function.newBuilder()
            .setDomain(DOMAIN)
            .setName(name)
            .addAllInputs(ports.getInputsList())
            .addAllOutputs(ports.getOutputsList());
    Arrays.stream(nodes).forEach(function::addNodes);
    return function;
  }

  private static Wire.Node.Builder call(String outputs, String function, String inputs) {
    return node(outputs, function, inputs).setDomain(DOMAIN);
  }

  private static Wire.Attribute.Builder reference(String name, String target) {
    return Wire.Attribute.newBuilder().setName(name).setReference(target);
  }

  private static Wire.Attribute.Builder real(String name, float value) {
    return Wire.Attribute.newBuilder().setName(name).setFloatValue(value);
  }

  private static Node producer(Model model, String value) {
    return model.graph().value(value).producer().orElseThrow();
  }

  private static String onlyOp(Node node, String branch) {
    Graph graph = node.attributes().getGraph(branch);
    assertThat(graph.nodes()).hasSize(1);
    return graph.nodes().getFirst().op().toString();
  }

  private static String formula(Model model, String value) {
    return formula(model.graph().value(value));
  }

  private static String formula(Value value) {
    if (value == null) {
      return "_";
    }
    return value
        .producer()
        .map(
            node ->
                node.inputs().stream()
                    .map(FunctionsTest::formula)
                    .collect(Collectors.joining(",", node.op().type() + "(", ")")))
        .orElse(value.name());
  }
}
