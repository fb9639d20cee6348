package io.benday.session.run;

import io.benday.ir.Graph;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A source graph that a session runs. It holds no plug-in object, so it outlives snapshots. */
public final class Program {
  final Graph source;
  final Optional<TrainingGoal> training;
  final OptionalInt depth;

  /** The types that it was last compiled for, on whatever device. */
  volatile Optional<Map<String, ValueType>> lastPlanned = Optional.empty();

  private final Signature signature;
  private volatile Optional<Graph> substitute = Optional.empty();

  /**
   * Takes a graph that nobody edits afterwards.
   *
   * @param label the input that a loss has added
   */
  public Program(Graph source, Optional<TrainingGoal> training, Optional<String> label) {
    this(source, training, OptionalInt.empty(), new Signature(source, label));
  }

  private Program(
      Graph source, Optional<TrainingGoal> training, OptionalInt depth, Signature signature) {
    this.source = source;
    this.training = training;
    this.depth = depth;
    this.signature = signature;
  }

  /** Returns a program that is fed that many micro-batches in a row, and so may be pipelined. */
  public Program atDepth(int microBatches) {
    return new Program(source, training, OptionalInt.of(microBatches), signature);
  }

  /** Returns a program that goes through no pass, of a graph that nobody edits afterwards. */
  public static Program compiledAlready(Graph graph) {
    Program program = new Program(graph, Optional.empty(), Optional.empty());
    program.substitute(graph);
    return program;
  }

  /** Has plans made of this graph, as it is, in place of what the passes make of the source. */
  public void substitute(Graph compiled) {
    substitute = Optional.of(compiled);
  }

  public Optional<Graph> substitute() {
    return substitute;
  }

  public Optional<TrainingGoal> training() {
    return training;
  }

  /** Returns how many micro-batches one run takes: one for each replica in its graph. */
  int width() {
    return training.map(goal -> goal.replicas().size()).orElse(1);
  }

  public List<Graph.Output> outputs() {
    return source.outputs();
  }

  public Signature signature() {
    return signature;
  }
}
