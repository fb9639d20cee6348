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
import io.benday.internal.testing.TextCase;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.Verifier;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.ArrayList;
import java.util.List;

/** Runs a graph in the text form on the cpu device, and holds it to the ops' plain kernels. */
final class OnCpu {
  private static final double TOLERANCE = 2e-5;

  private final TextCase subject;
  private final List<Extension> extensions = new ArrayList<>();
  private Options options = Options.NONE.with("threads", "3");
  private PatternLevel level = PatternLevel.DEFAULT;

  /** What a run gave, and the kernel of each of its steps. */
  record Result(List<Tensor> outputs, List<String> kernels, State state, long peakBytes) {}

  private OnCpu(TextCase subject) {
    this.subject = subject;
  }

  /** An array among the arguments prints as a list. */
  static OnCpu of(String format, Object... arguments) {
    return new OnCpu(TextCase.of(format, arguments));
  }

  OnCpu feeding(String input, Tensor data) {
    subject.feed(input, data);
    return this;
  }

  /** Makes an input a constant with the same data, if the flag is set. */
  OnCpu constant(String input, boolean flag) {
    if (flag) {
      subject.makeConstant(input);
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
      List<Datum> inputs = subject.inputsOf(graph);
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
    return subject.plainly(source());
  }

  /** Checks the run, and the decompositions of the device's ops, against the source graph. */
  Result agrees() {
    List<Tensor> expected = expected();
    subject.assertClose(subject.plainly(compiled()), expected, TOLERANCE);
    Result result = run();
    subject.assertClose(result.outputs, expected, TOLERANCE);
    return result;
  }

  /** The same, and no step may have fallen back to a plain kernel. */
  List<String> agreesOnFastKernels() {
    List<String> kernels = agrees().kernels;
    assertThat(kernels).as(subject.text()).doesNotContain("plain");
    return kernels;
  }

  private PlainCompilation source() {
    return PlainCompilation.of(subject.graph(), extensions.toArray(Extension[]::new));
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
}
