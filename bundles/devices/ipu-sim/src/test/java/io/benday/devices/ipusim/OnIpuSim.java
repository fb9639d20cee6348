package io.benday.devices.ipusim;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.device.Backend;
import io.benday.device.Cost;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.Simulation;
import io.benday.device.State;
import io.benday.internal.testing.TextCase;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.pass.Compilation;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Runs a graph in the text form on the simulator, and holds it to the ops' plain kernels. Inputs
 * that are not fed get seeded random data. There are 16 roomy tiles unless a test says otherwise.
 */
public final class OnIpuSim {
  private final TextCase subject;
  private final List<Extension> extensions = new ArrayList<>();
  private Options options = Options.NONE.with("tilesPerIpu", "16").with("bytesPerTile", "16777216");
  private double tolerance = 2e-5;

  /** What a run gave, and the op types that the host ran. */
  public record Result(
      List<Tensor> outputs, List<String> onHost, Simulation simulation, State state, Plan plan) {
    /** Returns a sum over all steps, such as of {@code Cost::exchangeBytes}. */
    public long total(ToLongFunction<Cost> figure) {
      return simulation.steps().stream().map(Simulation.Step::cost).mapToLong(figure).sum();
    }

    /** Returns the kinds of vertex that ran. */
    public Set<String> vertices() {
      return simulation.steps().stream()
          .flatMap(step -> step.cost().vertices().keySet().stream())
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  /** Lends a plan a state, and keeps what it reports. */
  public static final class Context implements RunContext {
    private final State state = new State();
    private Simulation simulation;

    @Override
    public State state() {
      return state;
    }

    @Override
    public void checkCancelled() {}

    @Override
    public boolean isProfiling() {
      return true;
    }

    @Override
    public void record(Simulation latest) {
      simulation = latest;
    }
  }

  private OnIpuSim(TextCase subject) {
    this.subject = subject;
  }

  /** An array among the arguments prints as a list. */
  public static OnIpuSim of(String format, Object... arguments) {
    return new OnIpuSim(TextCase.of(format, arguments));
  }

  public OnIpuSim feeding(String input, Tensor data) {
    subject.feed(input, data);
    return this;
  }

  /** Makes an input a constant with the same data, if the flag is set. */
  public OnIpuSim constant(String input, boolean flag) {
    if (flag) {
      subject.makeConstant(input);
    }
    return this;
  }

  public OnIpuSim option(String name, Object value) {
    options = options.with(name, value.toString());
    return this;
  }

  public OnIpuSim tiles(int count) {
    return option("tilesPerIpu", count);
  }

  /** Sets the error that is allowed, as a share of an output's largest element or of 1. */
  public OnIpuSim within(double share) {
    tolerance = share;
    return this;
  }

  public OnIpuSim with(Extension extension) {
    extensions.add(extension);
    return this;
  }

  /** Spells out the composite ops that have no kernel, lowers the graph and runs it once. */
  public Result run() {
    PlainCompilation compilation = source();
    Graph graph = compilation.graph();
    try (Backend backend = new IpuSimDevice().open(compilation.ops(), options)) {
      decompose(Scheduler.quickSchedule(graph), compilation, backend);
      List<Node> schedule = Scheduler.quickSchedule(graph);
      Plan plan =
          graph.isPipelined()
              ? backend.lowerPipeline(graph, schedule)
              : backend.lower(graph, schedule);
      Context context = new Context();
      List<Datum> outputs = plan.run(subject.inputsOf(graph), context);
      return new Result(
          outputs.stream().map(Tensor.class::cast).toList(),
          schedule.stream().filter(plan::runsOnHost).map(node -> node.op().type()).toList(),
          context.simulation,
          context.state,
          plan);
    }
  }

  /** Returns what the plain kernels give. */
  public List<Tensor> expected() {
    return subject.plainly(source());
  }

  /** Runs the graph, and checks its outputs against those of the plain kernels. */
  public Result agrees() {
    List<Tensor> expected = expected();
    Result result = run();
    subject.assertClose(result.outputs, expected, tolerance);
    return result;
  }

  /** The same, and no node may have run on the host. */
  public Result agreesOnTiles() {
    Result result = agrees();
    assertThat(result.onHost).as("ops on the host in%n%s", subject.text()).isEmpty();
    return result;
  }

  private PlainCompilation source() {
    return PlainCompilation.of(subject.graph(), extensions.toArray(Extension[]::new));
  }

  private static void decompose(List<Node> nodes, Compilation compilation, Backend backend) {
    for (Node node : nodes) {
      if (compilation.ops().definition(node) instanceof Decomposable composite
          && !backend.hasKernel(node)) {
        Expansion.expand(compilation.ops(), compilation.graph(), node, composite::decompose)
            .ifPresent(parts -> decompose(parts, compilation, backend));
      }
    }
  }
}
