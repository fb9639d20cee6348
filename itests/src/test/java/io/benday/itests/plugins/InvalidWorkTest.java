package io.benday.itests.plugins;

import static io.benday.itests.plugins.Suspects.blames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.pass.Compilation;
import io.benday.pass.Match;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Patterns;
import io.benday.pass.Phase;
import io.benday.plugin.Extension;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Extensions that throw nothing, but whose work is wrong. */
class InvalidWorkTest {
  private static final String CHAIN = "a = Mul(x, x)\nb = Relu(a)\ny = Softmax(b)";
  private static final Trap UNSET = new Trap();

  private static Benday with(Extension... extensions) {
    return Benday.of(Suspects.with(Map.of("faulty", List.of(extensions))));
  }

  private static Model model(String nodes) {
    return Model.of(GraphText.parse("input x: float32[2]\n" + nodes + "\noutput y"));
  }

  private static void run(Benday benday, String nodes, String device) {
    SessionOptions options = SessionOptions.defaults().withDevice(device);
    try (InferenceSession session = benday.inference(model(nodes), options)) {
      session.run(new float[] {1, 2}, 2);
    }
  }

  private static BendayException errorOf(Extension faulty, String nodes, String device) {
    return blames("faulty", () -> run(with(faulty), nodes, device));
  }

  private static BendayException ofPattern(BiFunction<Match, Patch, Outcome> rewrite) {
    return errorOf(new TrappedPasses.Rewriter(UNSET, rewrite), CHAIN, "cpu");
  }

  private static BendayException ofReplacement(BiFunction<Value, Patch, Value> replacement) {
    return ofPattern(
        (match, patch) -> {
          Value product = match.root().output(0);
          return patch.replace(product, replacement.apply(product, patch));
        });
  }

  private static Value firstReaderOf(Value value) {
    return value.uses().getFirst().node().output(0);
  }

  @Test
  void aPatchOfTheWrongTypeOrWithAnInvalidNode() {
    assertThat(ofReplacement((_, patch) -> patch.longs(1))).hasMessageContaining("cannot replace");
    assertThat(ofReplacement((product, patch) -> patch.add(product, patch.longs(1))))
        .hasMessageContaining("the patterns default,-Rewriter leave it out");
  }

  @Test
  void aPatchThatMakesACycle() {
    assertThat(ofReplacement((product, patch) -> patch.apply("Tanh", product)))
        .hasMessageContainingAll("pattern Rewriter", "cycle");
    assertThat(ofReplacement((product, patch) -> patch.apply("Tanh", firstReaderOf(product))))
        .hasMessageContainingAll("pattern Rewriter", "cycle");
  }

  @Test
  void aPatternThatEditsTheGraphItself() {
    BendayException error =
        ofPattern(
            (match, _) -> {
              match.root().setInput(0, match.root().output(0));
              return Outcome.declined("done already");
            });
    assertThat(error).hasMessageContaining("left the graph invalid");
  }

  @Test
  void aPatternThatNeverEnds() {
    Extension restless =
        new TrappedPasses.Rewriter(
            UNSET,
            (match, patch) ->
                patch.replaceAll(List.of(patch.mul(match.root().input(1), match.root().input(0)))));
    assertThatThrownBy(() -> run(with(restless), CHAIN, "cpu"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("not settled", "Rewriter of bundle com.example.faulty");
  }

  private static Extension editor(
      String name, Phase phase, Consumer<Compilation> edit, String... after) {
    return new TrappedPasses.Editor(name, UNSET, phase, Set.of(after), edit);
  }

  /** Later passes stumble over the damage first, and must not take the blame. */
  @ParameterizedTest
  @EnumSource(names = {"SPECIALISE", "PATTERNS", "SIMPLIFY", "DEVICE", "IN_PLACE"})
  void aTransformThatLeavesAnInvalidGraph(Phase phase) {
    List<Consumer<Graph>> damages =
        List.of(
            graph -> producerOfY(graph).setInput(0, graph.outputs().getFirst().value()),
            graph -> producerOfY(graph).setInput(0, null),
            graph ->
                producerOfY(graph)
                    .setInput(
                        0, graph.addConstant(graph.freshName("c"), Tensor.of(new long[] {1}))),
            graph ->
                graph.addNode(
                    TrappedOps.id("Absent"),
                    producerOfY(graph).attributes(),
                    List.of(),
                    List.of(graph.freshName("z"))));
    for (Consumer<Graph> damage : damages) {
      Extension vandal = editor("Vandal", phase, compilation -> damage.accept(compilation.graph()));
      assertThat(errorOf(vandal, CHAIN, "cpu")).hasMessageContaining("transform Vandal");
    }
  }

  private static Node producerOfY(Graph graph) {
    return graph.outputs().getFirst().value().producer().orElseThrow();
  }

  @Test
  void transformsInACircleAreNamedWithoutThoseThatOnlyWait() {
    Benday benday =
        with(
            editor("Bystander", Phase.SIMPLIFY, _ -> {}, "Egg"),
            editor("Egg", Phase.SIMPLIFY, _ -> {}, "Hen"),
            editor("Hen", Phase.SIMPLIFY, _ -> {}, "Egg"));
    assertThatThrownBy(() -> run(benday, CHAIN, "cpu"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("circle", "Egg of bundle com.example.faulty", "Hen of bundle")
        .hasMessageNotContaining("Bystander");
  }

  private static BendayException ofDecomposition(Function<Expansion, List<Value>> rule) {
    Extension op =
        new TrappedOps.Composite(UNSET) {
          @Override
          public List<Value> decompose(Expansion parts) {
            return rule.apply(parts);
          }
        };
    return errorOf(op, "y = com.example::Composite(x)", "cpu");
  }

  @Test
  void aDecompositionThatIsInvalid() {
    assertThat(ofDecomposition(parts -> List.of(parts.longs(1))))
        .hasMessageContaining("cannot replace");
    assertThat(ofDecomposition(parts -> List.of(parts.add(parts.input(0), parts.longs(1)))))
        .hasMessageContaining("Add");
    assertThat(ofDecomposition(parts -> List.of(parts.apply("Neg", parts.node().output(0)))))
        .hasMessageContaining("own output");
    assertThat(
            ofDecomposition(parts -> List.of(parts.op(parts.node().op(), parts.input(0)).output())))
        .hasMessageContaining("without end");
    assertThat(ofDecomposition(_ -> List.of())).hasMessageContaining("could not be decomposed");
  }

  private static BendayException ofInference(Function<Operands, List<ValueType>> rule) {
    Extension op =
        new TrappedOps.Plain("Plain", UNSET) {
          @Override
          public List<ValueType> infer(Operands operands) {
            return rule.apply(operands);
          }
        };
    return errorOf(op, "y = com.example::Plain(x)", "cpu");
  }

  @Test
  void inferenceThatGivesTooLittleOrDisagreesWithItsKernel() {
    assertThat(ofInference(_ -> List.of())).hasMessageContaining("the op gives 0");
    assertThat(ofInference(_ -> Collections.singletonList(null))).hasMessageContaining("null");
    assertThat(ofInference(operands -> List.of(operands.tensor(0).withDataType(DataType.FLOAT64))))
        .hasMessageContaining("was inferred");
  }

  @Test
  void anOpsOwnVerdictOnAModelKeepsItsType() {
    assertThat(ofInference(operands -> List.of(operands.integer(0))))
        .isInstanceOf(InvalidModelException.class);
    assertThatThrownBy(() -> run(with(), "y = Not(x)", "cpu"))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageNotContaining("bundle");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "reference", "ipu-sim"})
  void aViewThatLeavesItsSource(String device) {
    Extension shifted =
        new TrappedOps.Viewed(UNSET) {
          @Override
          public ElementMap elementMap(Operands operands, int output) {
            return ElementMap.of(operands.shape(0), 1, 1);
          }
        };
    assertThat(errorOf(shifted, "a = Neg(x)\nb = com.example::Viewed(a)\ny = Neg(b)", device))
        .hasMessageContaining("does not place");
  }

  private static BendayException ofResults(UnaryOperator<List<Datum>> spoiler) {
    return errorOf(new TrappedDevice(UNSET, spoiler), CHAIN, "trapped");
  }

  @Test
  void aPlanWhoseResultsDoNotFit() {
    assertThat(ofResults(_ -> null)).hasMessageContaining("returned null");
    assertThat(ofResults(_ -> Collections.singletonList(null)))
        .hasMessageContaining("returned null");
    assertThat(ofResults(_ -> List.of())).hasMessageContaining("0 results for the outputs [y]");
    assertThat(ofResults(_ -> List.of(Tensor.of(new long[] {1, 2}))))
        .hasMessageContaining("int64[2] for output 'y'");
    assertThat(ofResults(_ -> List.of(Tensor.of(new float[] {1}, 1))))
        .hasMessageContaining("float32[1] for output 'y'");
  }

  /** Takes over the subtraction that updates a weight, and fails after it has written. */
  private static final class HalfwaySub implements CpuKernel {
    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Sub"));
    }

    @Override
    public boolean accepts(Operands operands) {
      return operands.node().input(0).kind() == Value.Kind.VARIABLE;
    }

    @Override
    public boolean mayOverwrite(Operands operands, int input, int output) {
      return true;
    }

    @Override
    public Routine prepare(Setup setup) {
      return frame -> {
        frame.output(0).array()[frame.output(0).offset()] = Float.NaN;
        throw new IllegalStateException("halfway");
      };
    }
  }

  @Test
  void aKernelThatFailsHalfwayThroughAnUpdateLeavesTheWeights() {
    Model scaled = model("constant w: float32[2] = [3, 4]\ny = Mul(x, w)");
    SessionOptions unfused = SessionOptions.defaults().withPatterns(Patterns.parse("none"));
    Tensor ones = Tensor.of(new float[] {1, 1}, 2);
    try (TrainingSession session =
        with(new HalfwaySub()).training(scaled, Loss.mse("t"), Optimizer.sgd(1), unfused)) {
      assertThat(blames("faulty", () -> session.step(Map.of("x", ones, "t", ones))))
          .hasMessageContaining("halfway");
      assertThat(session.weights().get("w").toFloatArray()).containsExactly(3, 4);
    }
  }
}
