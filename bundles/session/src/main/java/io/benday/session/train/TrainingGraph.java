package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.pass.TrainingGoal.Part;
import io.benday.session.flow.Anchors;
import io.benday.session.flow.Flow;
import io.benday.session.run.Program;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A model with its loss, weights and anchors, from which a session's programs are made. */
public final class TrainingGraph {
  private static final String SCALED_LOSS = "ScaledLoss___";

  private final Model inferenceModel;
  private final Graph graph;
  private final String lossName;
  private final boolean classesLast;
  private final Optional<String> extraLabel;
  private final List<String> modelOutputs;
  private final List<Value> weights;
  private final Set<String> anchoredGradients;

  public TrainingGraph(
      Model model, OpCatalog ops, Objective objective, Weights.Choice choice, Flow flow) {
    graph = Duplicates.separated(model.graph());
    SubgraphWeights.hoist(graph);
    inferenceModel = model.withGraph(InferenceForm.of(graph, ops));
    modelOutputs = graph.outputs().stream().map(Graph.Output::name).toList();
    List<String> inputs = graph.inputs().stream().map(Value::name).toList();
    extraLabel = objective.label().filter(label -> !inputs.contains(label));
    ops.inferTypes(graph);
    classesLast = objective.hasClassesLast(graph);
    lossName = objective.addTo(graph, ops);
    weights = Weights.choose(graph, ops, graph.findOutput(lossName).orElseThrow().value(), choice);
    anchoredGradients = Anchors.addForTraining(graph, ops, flow);
  }

  public boolean hasClassesLast() {
    return classesLast;
  }

  /** Returns the variables and running statistics, in the model's order. */
  public List<Value> weights() {
    return weights;
  }

  public List<String> variableNames() {
    return graph.sources(Value.Kind.VARIABLE).stream().map(Value::name).toList();
  }

  /** Returns the model for inference, with these weights. */
  public Model modelWith(Map<String, Tensor> current) {
    Graph saved = inferenceModel.graph().copy();
    current.forEach(
        (name, data) -> saved.redefine(saved.value(name), saved.value(name).kind(), data));
    return inferenceModel.withGraph(saved);
  }

  /** Returns the loss's name, then those of the model's outputs. */
  public List<String> stepOutputs() {
    return Stream.concat(Stream.of(lossName), modelOutputs.stream()).distinct().toList();
  }

  String lossName() {
    return lossName;
  }

  /** Returns the label's name, unless it is among the model's own inputs. */
  Optional<String> extraLabel() {
    return extraLabel;
  }

  /** Its weights are read from the session's state, so its plans stay good as they change. */
  Graph inferenceGraph() {
    Graph onState = inferenceModel.graph().copy();
    for (Value weight : weights) {
      onState.redefine(
          onState.value(weight.name()), weight.kind(), weight.initializer().orElseThrow());
    }
    return onState;
  }

  /** Returns the program that updates the weights from the accumulators, each on its IPU. */
  Program update(
      UpdateSettings settings, Map<String, Integer> variableIpus, List<Integer> replicas) {
    Graph variables = new Graph();
    for (Value variable : graph.sources(Value.Kind.VARIABLE)) {
      variables.addVariable(variable.name(), variable.initializer().orElseThrow());
    }
    Goal goal =
        new Goal(Part.APPLY, lossName, lossName, Set.of(), settings, variableIpus, replicas);
    return new Program(variables, Optional.of(goal), Optional.empty());
  }

  /** Returns the program that is fed, of a {@link #source} for the same settings. */
  Program passes(Graph source, Part part, UpdateSettings settings, List<Integer> replicas) {
    Double scale = settings.values().get(TrainingGoal.LOSS_SCALE);
    Goal goal =
        new Goal(
            part,
            scale == null ? lossName : SCALED_LOSS,
            lossName,
            anchoredGradients,
            settings,
            Map.of(),
            replicas);
    return new Program(source, Optional.of(goal), extraLabel);
  }

  Graph source(UpdateSettings settings, OpCatalog ops) {
    Double scale = settings.values().get(TrainingGoal.LOSS_SCALE);
    boolean constant = settings.constants().containsKey(TrainingGoal.LOSS_SCALE);
    return scale == null ? graph : withScaledLoss(ops, scale, constant);
  }

  private Graph withScaledLoss(OpCatalog ops, double first, boolean constant) {
    Graph scaled = graph.copy();
    Emitter emitter = new Emitter(ops, scaled, Settings.DEFAULT, "loss scaling");
    Tensor data = Tensor.scalar(DataType.FLOAT64, first);
    Value scale =
        constant
            ? emitter.constant(data)
            : scaled.addState(TrainingGoal.hyperParameterName(TrainingGoal.LOSS_SCALE), data);
    Value loss = scaled.findOutput(lossName).orElseThrow().value();
    scaled.addOutput(
        SCALED_LOSS,
        emitter.mul(loss, emitter.apply("CastLike", scale, loss)),
        ValueType.unknown());
    return scaled;
  }
}
