package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.device.Backend;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.devices.cpu.passes.ChannelsLast;
import io.benday.devices.cpu.passes.FuseAttention;
import io.benday.devices.cpu.passes.FuseElementwise;
import io.benday.devices.cpu.passes.FuseEpilogues;
import io.benday.devices.cpu.passes.IntegerProductsInFloats;
import io.benday.devices.cpu.passes.RepeatBroadcasts;
import io.benday.devices.cpu.passes.RoundInFloats;
import io.benday.devices.cpu.passes.SplitCrossEntropy;
import io.benday.devices.cpu.passes.TransposeFactors;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs a graph in the text form on the cpu device, and holds it to the ops' plain kernels. */
final class OnCpu {
  private static final double TOLERANCE = 2e-5;

  private final String text;
  private final Map<String, Tensor> fed = new HashMap<>();
  private final Set<String> constants = new HashSet<>();
  private final List<Extension> extensions = new ArrayList<>();
  private Options options = Options.NONE.with("threads", "3");
  private PatternLevel level = PatternLevel.DEFAULT;

  /** What a run gave, and the kernel of each of its steps. */
  record Result(List<Tensor> outputs, List<String> kernels, State state, long peakBytes) {}

  private OnCpu(String text) {
    this.text = text;
  }

  /** An array among the arguments prints as a list. */
  static OnCpu of(String format, Object... arguments) {
    Object[] printed =
        Arrays.stream(arguments)
            .map(a -> a instanceof long[] list ? Arrays.toString(list) : a)
            .toArray();
    return new OnCpu(format.formatted(printed));
  }

  OnCpu feeding(String input, Tensor data) {
    fed.put(input, data);
    return this;
  }

  /** Makes an input a constant with the same data, if the flag is set. */
  OnCpu constant(String input, boolean flag) {
    if (flag) {
      constants.add(input);
    }
    return this;
  }

  OnCpu fused(boolean flag) {
    level = flag ? PatternLevel.DEFAULT : PatternLevel.NONE;
    return this;
  }

  OnCpu option(String name, Object value) {
    options = options.with(name, value.toString());
    return this;
  }

  OnCpu with(Extension extension) {
    extensions.add(extension);
    return this;
  }

  Result run() {
    PlainCompilation compilation = compiled();
    Graph graph = compilation.graph();
    List<String> kernels = new ArrayList<>();
    State state = new State();
    RunContext context =
        new RunContext() {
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
          public void record(Node node, String kernel, long nanos) {
            kernels.add(kernel);
          }
        };
    try (Backend backend = new CpuDevice().open(compilation.ops(), options)) {
      Plan plan = backend.lower(graph, Scheduler.quickSchedule(graph));
      List<Datum> inputs = graph.inputs().stream().<Datum>map(this::dataFor).toList();
      if (graph.updates().isEmpty()) {
        // A first run leaves its results in the arena, which no kernel may take to be zeros.
        plan.run(inputs, context);
        kernels.clear();
      }
      List<Tensor> outputs = plan.run(inputs, context).stream().map(Tensor.class::cast).toList();
      return new Result(outputs, kernels, state, plan.peakBytes());
    }
  }

  List<Tensor> expected() {
    return plainly(source());
  }

  /** Checks the run, and the decompositions of the device's ops, against the source graph. */
  Result agrees() {
    List<Tensor> expected = expected();
    assertClose(plainly(compiled()), expected);
    Result result = run();
    assertClose(result.outputs, expected);
    return result;
  }

  /** The same, and no step may have fallen back to a plain kernel. */
  List<String> agreesOnFastKernels() {
    List<String> kernels = agrees().kernels;
    assertThat(kernels).as(text).doesNotContain("plain");
    return kernels;
  }

  private PlainCompilation source() {
    Graph graph = GraphText.parse(text);
    constants.stream()
        .map(graph::value)
        .forEach(v -> graph.redefine(v, Value.Kind.CONSTANT, dataFor(v)));
    return PlainCompilation.of(graph, extensions.toArray(Extension[]::new));
  }

  private PlainCompilation compiled() {
    PlainCompilation compilation =
        source().withDevice("cpu", _ -> true).withPatterns(Patterns.of(level));
    for (Transform pass :
        List.of(
            new RoundInFloats(),
            new IntegerProductsInFloats(),
            new FuseAttention(),
            new ChannelsLast(),
            new TransposeFactors(),
            new FuseEpilogues(),
            new RepeatBroadcasts(),
            new SplitCrossEntropy(),
            new FuseElementwise())) {
      pass.apply(compilation);
      Verifier.verify(compilation.graph(), compilation.ops());
    }
    return compilation;
  }

  private List<Tensor> plainly(Compilation compilation) {
    Graph graph = compilation.graph();
    Map<Value, Tensor> inputs =
        graph.inputs().stream().collect(Collectors.toMap(input -> input, this::dataFor));
    List<Value> wanted = graph.outputs().stream().map(Graph.Output::value).toList();
    return new Evaluator(compilation.ops())
        .evaluate(Scheduler.quickSchedule(graph), inputs, wanted).stream()
            .map(Tensor.class::cast)
            .toList();
  }

  private Tensor dataFor(Value input) {
    return fed.computeIfAbsent(
        input.name(),
        name -> {
          Random random = new Random(name.hashCode());
          Tensor data = Tensor.zeros(input.tensorType());
          for (long i = 0; i < data.size(); i++) {
            data.setDouble(
                i, data.dataType() == DataType.BOOL ? random.nextInt(2) : random.nextGaussian());
          }
          return data;
        });
  }

  /** The error of a sum follows the size of its terms, so the largest element sets the scale. */
  private void assertClose(List<Tensor> actual, List<Tensor> expected) {
    assertThat(actual).hasSameSizeAs(expected);
    for (int index = 0; index < expected.size(); index++) {
      assertThat(actual.get(index).type()).as(text).isEqualTo(expected.get(index).type());
      double[] got = actual.get(index).toDoubleArray();
      double[] wanted = expected.get(index).toDoubleArray();
      double scale =
          Math.max(
              1, Arrays.stream(wanted).filter(Double::isFinite).map(Math::abs).max().orElse(0));
      for (int i = 0; i < wanted.length; i++) {
        if (Double.compare(got[i], wanted[i]) != 0
            && !(Math.abs(got[i] - wanted[i]) <= TOLERANCE * scale)) {
          throw new AssertionError(
              "output %d has %s at %d, not %s, in%n%s"
                  .formatted(index, got[i], i, wanted[i], text));
        }
      }
    }
  }
}
