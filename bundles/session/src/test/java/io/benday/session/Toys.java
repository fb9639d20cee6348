package io.benday.session;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Invocation;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import io.benday.plugin.Registry;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Small extensions, so that the session is tested with none of the real ones. */
final class Toys {
  static final String DOUBLER = "input x: float32[batch,2]\ny = toy::Twice@1(x)\noutput y";

  private Toys() {}

  /** A runtime with the device, the op {@code toy::Twice}, and these. */
  static Benday runtime(ToyDevice device, Extension... more) {
    Benday benday = Benday.of(Registry.of(List.of())).with(device).with(new Scale("Twice", 2));
    for (Extension extension : more) {
      benday = benday.with(extension);
    }
    return benday;
  }

  static Model model(String text) {
    return Model.of(GraphText.parse(text));
  }

  static Tensor rows(int count) {
    return Tensor.filled(TensorType.of(DataType.FLOAT32, count, 2), 1);
  }

  record Scale(String type, double factor) implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return new OpId("toy", type, 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.floating(0));
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), x -> x * factor);
    }
  }

  record Pass(String name, Set<Phase> phases, Set<String> follows, Consumer<Compilation> action)
      implements Transform {
    Pass(String name, Phase phase, Consumer<Compilation> action) {
      this(name, Set.of(phase), Set.of(), action);
    }

    @Override
    public void apply(Compilation compilation) {
      action.accept(compilation);
    }
  }

  /** Evaluates graphs on its own copy of the state, and keeps what it was asked to do. */
  static final class ToyDevice implements Device {
    final List<Graph> lowered = new CopyOnWriteArrayList<>();
    final AtomicInteger openBackends = new AtomicInteger();
    volatile Consumer<Graph> whileLowering = _ -> {};
    volatile Consumer<RunContext> whileRunning = _ -> {};

    @Override
    public String name() {
      return "toy";
    }

    @Override
    public List<Option<?>> options() {
      return List.of(Option.flag("polish", false));
    }

    @Override
    public Backend open(OpCatalog ops, Options options) {
      openBackends.incrementAndGet();
      Map<String, Tensor> resident = new ConcurrentHashMap<>();
      return new Backend() {
        @Override
        public Plan lower(Graph graph, List<Node> schedule) {
          lowered.add(graph);
          whileLowering.accept(graph);
          return new ToyPlan(ToyDevice.this, ops, graph, schedule, resident);
        }

        @Override
        public void writeBack(State state) {
          resident.forEach(state::put);
        }

        @Override
        public void stateChanged() {
          resident.clear();
        }

        @Override
        public void close() {
          openBackends.decrementAndGet();
        }
      };
    }
  }

  private record ToyPlan(
      ToyDevice device,
      OpCatalog ops,
      Graph graph,
      List<Node> schedule,
      Map<String, Tensor> resident)
      implements Plan {
    @Override
    public List<Datum> run(List<Datum> inputs, RunContext context) {
      device.whileRunning.accept(context);
      Map<Value, Datum> sources = new HashMap<>();
      graph.inputs().forEach(input -> sources.put(input, inputs.get(sources.size())));
      graph
          .sources(Value.Kind.STATE)
          .forEach(
              state ->
                  sources.put(
                      state, resident.getOrDefault(state.name(), context.state().writable(state))));
      Evaluator evaluator = new Evaluator(ops, context::checkCancelled);
      List<Value> outputs = graph.outputs().stream().map(Graph.Output::value).toList();
      List<Datum> results = evaluator.evaluate(schedule, sources, outputs);
      for (Graph.Update update : graph.updates()) {
        Datum next = evaluator.evaluate(schedule, sources, List.of(update.value())).getFirst();
        resident.put(update.target().name(), (Tensor) next);
      }
      return results;
    }

    @Override
    public long peakBytes() {
      return graph.outputs().getFirst().value().tensorType().byteSize();
    }
  }
}
