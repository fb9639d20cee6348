package io.benday.session.run;

import io.benday.ir.Graph;
import io.benday.pass.TrainingGoal;
import java.util.List;
import java.util.Optional;

/** A source graph that a session runs. It holds no plug-in object, so it outlives snapshots. */
public final class Program {
  final Graph source;
  final Optional<TrainingGoal> training;
  private final Signature signature;

  /**
   * Takes a graph that nobody edits afterwards.
   *
   * @param label the input that a loss has added
   */
  public Program(Graph source, Optional<TrainingGoal> training, Optional<String> label) {
    this.source = source;
    this.training = training;
    this.signature = new Signature(source, label);
  }

  public List<Graph.Output> outputs() {
    return source.outputs();
  }

  public Signature signature() {
    return signature;
  }
}
