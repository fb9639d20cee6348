package io.benday.testkit;

import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs gradient rules one node at a time, on data. It sums and undoes broadcasting on the numbers,
 * so a check needs no transform, and no op but those that the rule emits.
 */
final class EagerGradients {
  private final OneNode subject;
  private final Evaluator evaluator;
  private final Set<Value> varying;
  private final Map<Value, Datum> data;
  private final Map<Value, Tensor> gradients = new HashMap<>();

  private EagerGradients(OneNode subject, List<Value> inputs) {
    this.subject = subject;
    this.evaluator = new Evaluator(subject.ops());
    this.varying = new HashSet<>(inputs);
    this.data = new HashMap<>(subject.fed());
  }

  /** Returns the gradient of each input, given that of each of the graph's outputs. */
  static List<Tensor> of(OneNode subject, List<Value> inputs, List<Tensor> outputGradients) {
    EagerGradients engine = new EagerGradients(subject, inputs);
    engine.decomposeWhatHasNoRule();
    List<Node> schedule = Scheduler.quickSchedule(subject.graph());
    schedule.forEach(engine::forward);
    List<Value> outputs = subject.outputs();
    for (int index = 0; index < outputs.size(); index++) {
      if (engine.varying.contains(outputs.get(index))) {
        engine.accumulate(outputs.get(index), outputGradients.get(index));
      }
    }
    schedule.reversed().forEach(engine::backward);
    return inputs.stream().map(engine::gradient).toList();
  }

  private void decomposeWhatHasNoRule() {
    Deque<Node> pending = new ArrayDeque<>(subject.graph().nodes());
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      OpDefinition definition = subject.ops().definition(node);
      if (!(definition instanceof Differentiable) && definition instanceof Decomposable composite) {
        pending.addAll(
            Expansion.expand(subject.ops(), subject.graph(), node, composite::decompose)
                .orElseThrow(() -> new NotYetKnownException("how to decompose " + node)));
      }
    }
  }

  private void forward(Node node) {
    List<Datum> results = evaluator.evaluate(List.of(node), data, node.outputs());
    boolean varies = IntStream.range(0, node.inputCount()).anyMatch(input -> flowsTo(node, input));
    for (int index = 0; index < results.size(); index++) {
      data.put(node.output(index), results.get(index));
      if (varies && results.get(index) instanceof Tensor tensor && tensor.dataType().isFloating()) {
        varying.add(node.output(index));
      }
    }
  }

  private boolean flowsTo(Node node, int input) {
    return node.hasInput(input)
        && varying.contains(node.input(input))
        && (!(subject.ops().definition(node) instanceof Differentiable rule)
            || rule.isDifferentiable(input));
  }

  private void backward(Node node) {
    if (node.outputs().stream().noneMatch(gradients::containsKey)) {
      return;
    }
    if (!(subject.ops().definition(node) instanceof Differentiable rule)) {
      throw new AssertionError(node + " has neither a gradient nor a decomposition");
    }
    Step step = new Step(node);
    rule.differentiate(step);
    List<Datum> parts = evaluator.evaluate(step.emitted(), data, step.contributions);
    for (int index = 0; index < parts.size(); index++) {
      accumulate(step.receivers.get(index), Closeness.tensor(parts.get(index)));
    }
  }

  private void accumulate(Value value, Tensor part) {
    Tensor sum = gradient(value);
    if (part.dataType() != sum.dataType()
        || !sum.shape().broadcast(part.shape()).equals(part.shape())) {
      throw new AssertionError(part.type() + " is no gradient for a value of type " + sum.type());
    }
    PrimitiveIterator.OfLong targets = ElementMap.broadcast(sum.shape(), part.shape()).indices();
    for (long element = 0; targets.hasNext(); element++) {
      long target = targets.nextLong();
      sum.setDouble(target, sum.getDouble(target) + part.getDouble(element));
    }
    gradients.put(value, sum);
  }

  private Tensor gradient(Value value) {
    Tensor known = gradients.get(value);
    return known != null ? known : Tensor.zeros(typeWhenRun(value));
  }

  private TensorType typeWhenRun(Value value) {
    return Closeness.tensor(evaluator.evaluate(List.of(), data, List.of(value)).getFirst()).type();
  }

  private final class Step extends Backward {
    final List<Value> receivers = new ArrayList<>();
    final List<Value> contributions = new ArrayList<>();

    Step(Node forward) {
      super(subject.ops(), subject.graph(), forward);
    }

    @Override
    public boolean hasOutputGradient(int output) {
      return output < outputCount() && gradients.containsKey(output(output));
    }

    @Override
    public Value outputGradient(int output) {
      Value result = output(output);
      Value fed = subject.graph().addInput(subject.graph().freshName("gradient"), result.type());
      data.put(fed, gradient(result));
      return fed;
    }

    @Override
    public boolean needs(int input) {
      return flowsTo(node(), input);
    }

    @Override
    public void contribute(int input, Value gradient) {
      if (needs(input)) {
        receivers.add(input(input));
        contributions.add(gradient);
      }
    }
  }
}
