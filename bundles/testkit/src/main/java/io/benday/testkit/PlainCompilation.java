package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.TrainingGoal;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A compilation without a session, for calling a pass directly. At first it is for inference, with
 * the default patterns, on a device named {@code test} that has no kernels of its own. Each {@code
 * with} method gives a changed copy, which shares the graph.
 */
public final class PlainCompilation implements Compilation {
  private final Graph graph;
  private OpCatalog ops = Installed.OPS;
  private Options options = Options.NONE;
  private Patterns patterns = Patterns.of(PatternLevel.DEFAULT);
  private Optional<TrainingGoal> training = Optional.empty();
  private OptionalInt pipelineDepth = OptionalInt.empty();
  private String deviceName = "test";
  private Predicate<Node> kernels = _ -> false;

  private PlainCompilation(Graph graph) {
    this.graph = graph;
  }

  /** Compiles the graph itself, not a copy, with the extensions on the class path and these. */
  public static PlainCompilation of(Graph graph, Extension... more) {
    PlainCompilation compilation = new PlainCompilation(graph);
    for (Extension extension : more) {
      compilation.ops = new OpCatalog(compilation.ops.registry().with(extension));
    }
    compilation.ops.inferTypes(graph);
    return compilation;
  }

  static PlainCompilation of(Graph graph, OpCatalog ops, Options options) {
    PlainCompilation compilation = new PlainCompilation(graph);
    compilation.ops = ops;
    compilation.options = options;
    return compilation;
  }

  /** Compiles a graph that is given in the text form. */
  public static PlainCompilation of(String graphText, Extension... more) {
    return of(GraphText.parse(graphText), more);
  }

  /** Sets a session option. Nothing checks that an extension declares it. */
  public PlainCompilation withOption(String name, String value) {
    return changed(next -> next.options = options.with(name, value));
  }

  /** Sets what {@link #patterns} tells a transform that asks whether it is switched on. */
  public PlainCompilation withPatterns(Patterns newPatterns) {
    return changed(next -> next.patterns = newPatterns);
  }

  /** Compiles for training. The graph must have the output that the goal names as its loss. */
  public PlainCompilation withTraining(TrainingGoal goal) {
    return changed(next -> next.training = Optional.of(goal));
  }

  /** Says how many micro-batches a step feeds in a row, so that the graph may be pipelined. */
  public PlainCompilation withPipelineDepth(int microBatches) {
    return changed(next -> next.pipelineDepth = OptionalInt.of(microBatches));
  }

  /** Names the device, and says for which nodes it has kernels of its own. */
  public PlainCompilation withDevice(String name, Predicate<Node> hasKernel) {
    return changed(
        next -> {
          next.deviceName = name;
          next.kernels = hasKernel;
        });
  }

  private PlainCompilation changed(Consumer<PlainCompilation> change) {
    PlainCompilation next = of(graph, ops, options);
    next.patterns = patterns;
    next.training = training;
    next.pipelineDepth = pipelineDepth;
    next.deviceName = deviceName;
    next.kernels = kernels;
    change.accept(next);
    return next;
  }

  @Override
  public Graph graph() {
    return graph;
  }

  @Override
  public OpCatalog ops() {
    return ops;
  }

  @Override
  public Options options() {
    return options;
  }

  @Override
  public Patterns patterns() {
    return patterns;
  }

  @Override
  public Optional<TrainingGoal> training() {
    return training;
  }

  @Override
  public OptionalInt pipelineDepth() {
    return pipelineDepth;
  }

  @Override
  public String deviceName() {
    return deviceName;
  }

  @Override
  public boolean deviceHasKernel(Node node) {
    return kernels.test(node);
  }
}
