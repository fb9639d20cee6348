package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.flow.MicroBatches;
import io.benday.session.run.Engine;
import io.benday.session.run.Engine.Results;
import io.benday.session.run.Program;
import io.benday.session.run.Run;
import io.benday.tensor.Datum;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a model in training as inference would, in micro-batches where the steps take those. */
public final class Evaluation {
  private final Engine engine;
  private final int microBatches;
  private final Program prediction;
  private final Program validation;
  private final String lossName;

  public Evaluation(
      Engine engine, OpCatalog ops, TrainingGraph graph, Objective objective, int microBatches) {
    this.engine = engine;
    this.microBatches = microBatches;
    prediction = new Program(graph.inferenceGraph(), Optional.empty(), Optional.empty());
    Graph withLoss = graph.inferenceGraph();
    lossName = objective.addTo(withLoss, ops);
    validation = new Program(withLoss, Optional.empty(), graph.extraLabel());
  }

  public boolean hasLabel(Map<String, ? extends Datum> inputs) {
    return validation.signature().label().map(inputs::containsKey).orElse(true);
  }

  public Results predict(Map<String, ? extends Datum> inputs, Run run) {
    MicroBatches batch = new MicroBatches(prediction.signature(), inputs, microBatches);
    return Results.of(joined(batch, run(prediction, batch, run)));
  }

  public Scored score(Map<String, ? extends Datum> inputs, Run run) {
    MicroBatches batch = new MicroBatches(validation.signature(), inputs, microBatches);
    List<Results> parts = run(validation, batch, run);
    Scored mean =
        Scored.mean(
            parts.getLast(), parts.stream().map(part -> Scored.of(part, lossName)).toList());
    Map<String, Datum> outputs = joined(batch, parts);
    outputs.remove(TrainingGoal.LOSS_WEIGHT);
    outputs.put(lossName, mean.lossLike(parts.getLast(), lossName));
    return new Scored(Results.of(outputs), mean.loss(), mean.weight());
  }

  private List<Results> run(Program program, MicroBatches batch, Run run) {
    return batch.parts().stream()
        .map(part -> engine.run(program, Labels.fitted(program.signature(), part), run))
        .toList();
  }

  private static Map<String, Datum> joined(MicroBatches batch, List<Results> parts) {
    Map<String, Datum> outputs = new LinkedHashMap<>();
    for (String name : parts.getFirst().names()) {
      outputs.put(name, batch.join(parts.stream().map(part -> part.get(name)).toList()));
    }
    return outputs;
  }
}
