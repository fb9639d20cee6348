package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.itests.Hosted;
import io.benday.session.AnchorReturnType;
import io.benday.session.Builder;
import io.benday.session.DataFlow;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.Test;

/** Four IPUs, each with a sigmoid and then a web of products that can be recomputed from it. */
public class PipelineStashesTest extends Hosted {
  private static final int IPUS = 4;
  private static final Loss LOSS = Loss.tensor("loss");
  private static final Optimizer SGD = Optimizer.sgd(0.01).withConstant("lr");
  private static final SessionOptions PIPELINED =
      SessionOptions.defaults().with("virtualGraphMode", "Manual").with("enablePipelining", "true");

  private Model model(String third) {
    Builder builder = benday().builder(9);
    Value x = builder.input("x", DataType.FLOAT32, 4, 4);
    Value w = builder.weight("w", Tensor.filled(x.tensorType(), 1));
    Value act = builder.virtualGraph(builder.add(x, w), 0);
    for (int ipu = 0; ipu < IPUS; ipu++) {
      Value arriving = act;
      act = builder.onVirtualGraph(ipu, () -> web(builder, arriving, third));
    }
    Value loss = builder.op(OpId.graphcore("L1"), act).with("lambda", 0.1f).output();
    builder.output("loss", builder.virtualGraph(loss, IPUS - 1));
    return builder.build();
  }

  private static Value web(Builder builder, Value arriving, String third) {
    Value sigmoid = builder.apply("Sigmoid", arriving);
    Value[] three = {sigmoid, sigmoid, sigmoid};
    String[] types = {"Sin", "Cos", third};
    for (int round = 0; round < 3; round++) {
      Value[] last = three.clone();
      for (int i = 0; i < 3; i++) {
        Value operand = round == 0 ? sigmoid : builder.apply("MatMul", last[i], last[(i + 1) % 3]);
        three[i] = builder.apply(types[i], operand);
      }
    }
    Value sum = builder.apply("Sum", three);
    return builder.op(OpId.graphcore("Scale"), sum).with("scale", 1.3f).output();
  }

  private Ir prepared(String recomputation) {
    DataFlow flow = DataFlow.batchesPerStep(100).withAnchor("loss", AnchorReturnType.ALL);
    SessionOptions options =
        PIPELINED.with("ipus", "4").with("autoRecomputation", recomputation).withDataFlow(flow);
    return benday().prepare(model("Exp"), LOSS, SGD, options);
  }

  private static List<Node> stashesOf(Ir ir) {
    return ir.schedule().stream().filter(node -> node.typeName().equals("Stash")).toList();
  }

  @Test
  public void recomputationLeavesOneStashOnEachIpuButTheLast() {
    List<Node> stashes = stashesOf(prepared("Standard"));
    assertThat(stashes.stream().map(node -> node.settings().ipu().orElseThrow()).toList())
        .containsExactly(0, 1, 2);
    for (Node stash : stashes) {
      assertThat(stash.input(0).name()).startsWith("Sigmoid");
      assertThat(stash.output(0).name()).isEqualTo("Stashed___" + stash.input(0).name());
    }
  }

  @Test
  public void aRingHasAnEntryForEachMicroBatchInFlight() {
    assertThat(stashesOf(prepared("Standard")).stream().map(n -> n.output(0).shape()).toList())
        .containsExactly(Shape.of(7, 4, 4), Shape.of(5, 4, 4), Shape.of(3, 4, 4));
  }

  @Test
  public void nothingThatFollowsFromTheLossIsRecomputed() {
    Ir ir = prepared("Standard");
    List<Node> clones =
        ir.schedule().stream().filter(node -> node.settings().role() == Role.RECOMPUTED).toList();
    assertThat(clones).isNotEmpty().doesNotContainAnyElementsOf(ir.nodesFromLoss());
  }

  @Test
  public void thereAreMoreStashesWithoutRecomputation() {
    assertThat(stashesOf(prepared("None")).size()).isGreaterThan(3 * (IPUS - 1));
  }

  @Test
  public void withAccumulationAStepGivesTheUnpipelinedWeights() {
    for (String device : List.of("reference", "cpu", "ipu-sim")) {
      float[] expected = weightAfterAStep(SessionOptions.defaults().withDevice(device));
      for (String recomputation : List.of("None", "Standard", "Pipeline")) {
        SessionOptions options =
            PIPELINED.withDevice(device).with("autoRecomputation", recomputation);
        assertThat(weightAfterAStep(options)).containsExactly(expected, within(1e-6f));
      }
    }
  }

  /** Exponentials would saturate the later sigmoids, and let no gradient through. */
  private float[] weightAfterAStep(SessionOptions options) {
    Tensor x = Tensor.zeros(TensorType.of(DataType.FLOAT32, 8 * 4, 4));
    Random random = new Random(1);
    x.mapFrom(x, _ -> random.nextDouble(-3, 1));
    try (TrainingSession session =
        benday().training(model("Tanh"), LOSS, Optimizer.sgd(100), options.withAccumulation(8))) {
      session.step(Map.of("x", x));
      float[] weight = session.weights().get("w").toFloatArray();
      assertThat((double) Math.abs(weight[0] - 1)).isGreaterThan(1e-4);
      return weight;
    }
  }
}
