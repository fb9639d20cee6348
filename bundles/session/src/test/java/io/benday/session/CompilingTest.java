package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.Phase;
import io.benday.plugin.Registry;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CompilingTest {
  private final Toys.ToyDevice device = new Toys.ToyDevice();
  private final Model doubler = Toys.model(Toys.DOUBLER);

  @Test
  void runsTransformsByPhaseThenByWhatTheyFollowThenByName() {
    List<String> ran = new ArrayList<>();
    Benday benday =
        Toys.runtime(
            device,
            new Toys.Pass("A", Set.of(Phase.DEVICE), Set.of("C", "Absent"), _ -> ran.add("A")),
            new Toys.Pass("C", Phase.DEVICE, _ -> ran.add("C")),
            new Toys.Pass("B", Phase.DEVICE, _ -> ran.add("B")),
            new Toys.Pass("Z", Phase.PLACE, _ -> ran.add("Z")));
    benday.inference(doubler).run(Toys.rows(1));
    assertThat(ran).containsExactly("Z", "B", "C", "A");
  }

  @Test
  void refusesTransformsThatFollowEachOther() {
    Benday benday =
        Toys.runtime(
            device,
            new Toys.Pass("A", Set.of(Phase.PATTERNS), Set.of("B"), _ -> {}),
            new Toys.Pass("B", Set.of(Phase.PATTERNS), Set.of("A"), _ -> {}));
    assertThatThrownBy(() -> benday.inference(doubler))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("circle", "A of bundle", "B of bundle");
  }

  @Test
  void plansShareWhatWasFoldedBeforeShapesWereKnown() {
    Toys.Pass fold =
        new Toys.Pass(
            "Fold",
            Phase.SPECIALISE,
            compilation -> {
              if (compilation.graph().findValue("folded").isEmpty()) {
                compilation.graph().addConstant("folded", Toys.rows(1));
              }
            });
    InferenceSession session = Toys.runtime(device, fold).inference(doubler);
    session.run(Toys.rows(1));
    session.run(Toys.rows(2));
    assertThat(device.lowered.get(0).value("folded").constant().orElseThrow())
        .isSameAs(device.lowered.get(1).value("folded").constant().orElseThrow());
    assertThat(doubler.graph().findValue("folded")).isEmpty();
  }

  @Test
  void namesThePassThatBreaksTheGraphWithOrWithoutVerifyPasses() {
    Benday benday =
        Toys.runtime(
            device,
            new Toys.Pass(
                "Vandal",
                Phase.PLACE,
                c -> c.graph().value("y").setType(TensorType.of(DataType.BOOL))),
            new Toys.Pass("Innocent", Phase.DEVICE, _ -> {}));
    for (String verifyPasses : List.of("true", "false")) {
      SessionOptions options = SessionOptions.defaults().with("verifyPasses", verifyPasses);
      assertThatThrownBy(() -> benday.inference(doubler, options).run(Toys.rows(1)))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("transform Vandal of bundle", "PLACE", "'y'");
    }
  }

  @Test
  void namesThePassThatThrows() {
    Toys.Pass crash =
        new Toys.Pass(
            "Crash",
            Phase.PATTERNS,
            _ -> {
              throw new IllegalStateException("oops");
            });
    assertThatThrownBy(() -> Toys.runtime(device, crash).inference(doubler))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("transform Crash of bundle", "oops");
    assertThat(device.openBackends).hasValue(0);
  }

  @Test
  void appliesThePatternsThatAreEnabled() {
    Benday benday = Toys.runtime(device, new DropTwice());
    SessionOptions without =
        SessionOptions.defaults().withPatterns(Patterns.parse("default,-DropTwice"));
    assertThat(benday.inference(doubler).run(Toys.rows(1)).floats()).containsExactly(1, 1);
    assertThat(benday.inference(doubler, without).run(Toys.rows(1)).floats()).containsExactly(2, 2);
  }

  @Test
  void aTransformRunsAtEveryLevelUnlessItIsSwitchedOff() {
    List<String> ran = new ArrayList<>();
    Benday benday =
        Toys.runtime(
            device,
            new Toys.Pass("On", Phase.DEVICE, _ -> ran.add("On")),
            new Toys.Pass("Off", Phase.DEVICE, _ -> ran.add("Off")));
    benday
        .inference(doubler, SessionOptions.defaults().withPatterns(Patterns.parse("none,-Off")))
        .run(Toys.rows(1));
    assertThat(ran).containsExactly("On");
  }

  @Test
  void listsTheKnownNamesForAnUnknownOne() {
    SessionOptions defaults = SessionOptions.defaults();
    assertRefused(defaults.withDevice("tpu"), "no device named 'tpu'", "toy");
    assertRefused(
        defaults.with("polsh", "true"), "no option named 'polsh'", "polish, replicationFactor");
    assertRefused(defaults.withPatterns(Patterns.parse("none,+Nope")), "'Nope'", "DropTwice");
    assertRefused(defaults.with("polish", "very"), "'polish' must be true or false");
    assertRefused(defaults.withThreads(-1), "'threads' must be");
  }

  private void assertRefused(SessionOptions options, String... fragments) {
    assertThatThrownBy(() -> Toys.runtime(device, new DropTwice()).inference(doubler, options))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(fragments);
  }

  @Test
  void reportsAllUnknownOpsWhenTheSessionOpens() {
    Model model = Toys.model("input x: float32[2]\ny = acme::Outer@3(x)\noutput y");
    Graph body = GraphText.parse("opset 17\ninput a: float32[2]\nb = Inner(a)\noutput b");
    model
        .graph()
        .nodes()
        .getFirst()
        .setAttributes(Attributes.NONE.with("body", new Attribute.OfGraph(body)));
    String[] missing = {
      "op Inner of domain ai.onnx at version 17", "op Outer of domain acme at version 3"
    };
    assertThat(Toys.runtime(device).unsupported(model)).containsExactly(missing);
    assertThatThrownBy(() -> Toys.runtime(device).inference(model))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll(missing);
  }

  @Test
  void anInputWithADefaultIsAConstantUnlessItIsFed() {
    Model model = Toys.model(Toys.DOUBLER);
    model
        .graph()
        .redefine(model.graph().value("x"), Value.Kind.INPUT, Tensor.of(new float[] {3, 4}, 1, 2));
    InferenceSession session = Toys.runtime(device).inference(model);
    assertThat(session.inputs()).isEmpty();
    assertThat(session.optionalInputs()).extracting(ValueInfo::name).containsExactly("x");
    assertThat(session.run(Map.of()).floats()).containsExactly(6, 8);
    assertThat(session.run(Map.of("x", Toys.rows(2))).floats()).containsExactly(2, 2, 2, 2);
    assertThat(device.lowered)
        .extracting(graph -> graph.value("x").kind())
        .containsExactly(Value.Kind.CONSTANT, Value.Kind.INPUT);
  }

  @Test
  void aNewSnapshotRecompilesAndKeepsTheState() {
    Registry doubling = Toys.runtime(device).registry();
    AtomicReference<Registry> snapshot = new AtomicReference<>(doubling);
    Model model =
        Toys.model("state s: float32[1] = [1]\ny = toy::Twice@1(s)\noutput y\nupdate s = y");
    InferenceSession session =
        Benday.following(snapshot::get).with(new Toys.Scale("Spare", 1)).inference(model);
    assertThat(session.run(Map.of()).floats()).containsExactly(2);
    assertThat(session.run(Map.of()).floats()).containsExactly(4);

    snapshot.set(Registry.of(List.of()));
    assertThatThrownBy(() -> session.run(Map.of())).hasMessageContaining("device 'toy' has left");
    assertThat(device.openBackends).hasValue(0);

    snapshot.set(doubling.with(new Toys.Scale("Twice", 10)));
    assertThat(session.run(Map.of()).floats()).containsExactly(40);
    assertThat(device.lowered).hasSize(2);
  }

  /** Wrong on purpose, so that the result shows whether it was applied. */
  private static final class DropTwice implements Pattern {
    private static final Matcher TWICE = Matcher.op(new OpId("toy", "Twice", 1));

    @Override
    public PatternLevel level() {
      return PatternLevel.DEFAULT;
    }

    @Override
    public Matcher root() {
      return TWICE;
    }

    @Override
    public Outcome rewrite(Match match, Patch patch) {
      return patch.replace(match.value(TWICE), match.root().input(0));
    }
  }
}
