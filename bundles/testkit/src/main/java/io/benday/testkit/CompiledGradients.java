package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Verifier;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gets gradients as training does: a transform adds the backward pass, and the graph is run. */
final class CompiledGradients {
  private static final String LOSS = "loss";

  private CompiledGradients() {}

  /** Returns each input's gradient, for a loss that sums the outputs times their weights. */
  static List<Tensor> of(
      Transform differentiation, OneNode subject, List<Value> inputs, List<Tensor> weights) {
    Graph graph = subject.graph();
    graph.addOutput(LOSS, weightedSum(subject, weights), ValueType.unknown());
    List<String> names = inputs.stream().map(Value::name).toList();
    differentiation.apply(
        PlainCompilation.of(graph, subject.ops().definition(subject.node()))
            .withTraining(new GradientsOnly(LOSS, Set.copyOf(names))));
    Verifier.verify(graph, subject.ops());
    List<Value> gradients =
        names.stream()
            .map(name -> graph.findOutput(TrainingGoal.gradientName(name)).orElseThrow().value())
            .toList();
    return subject.evaluate(gradients).stream().map(Closeness::tensor).toList();
  }

  private static Value weightedSum(OneNode subject, List<Tensor> weights) {
    Emitter emitter = new Emitter(subject.ops(), subject.graph(), Settings.DEFAULT, LOSS);
    Value loss = emitter.constant(Tensor.scalar(DataType.FLOAT64, 0));
    for (int index = 0; index < weights.size(); index++) {
      if (weights.get(index).dataType().isFloating()) {
        Value terms =
            emitter.mul(subject.node().output(index), emitter.constant(weights.get(index)));
        Value sum = emitter.op("ReduceSum", terms).with("keepdims", false).output();
        loss = emitter.add(loss, emitter.cast(sum, DataType.FLOAT64));
      }
    }
    return loss;
  }

  private record GradientsOnly(String loss, Set<String> anchoredGradients) implements TrainingGoal {
    @Override
    public String updateRule() {
      return "sgd";
    }

    @Override
    public Map<String, Double> hyperParameters() {
      return Map.of();
    }

    @Override
    public Set<String> ruleVariants() {
      return Set.of();
    }
  }
}
