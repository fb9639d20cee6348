package io.benday.testkit;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Value;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.testkit.OneNode.Known;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares gradients with central differences, for a loss that weighs each output at random. */
final class GradientCheck {
  private static final double STEP = 1e-6;
  private static final double TOLERANCE = 1e-4;
  private static final long SEED = 1;

  /** Computes the inputs' gradients, given those of the graph's outputs. */
  interface Engine {
    List<Tensor> gradients(OneNode subject, List<Value> inputs, List<Tensor> outputGradients);
  }

  private final Engine engine;
  private final OneNode.Call call;
  private final List<@Nullable Tensor> inputs = new ArrayList<>();
  private final List<Tensor> weights = new ArrayList<>();

  GradientCheck(Engine engine, OneNode.Call call, List<@Nullable Tensor> given) {
    this.engine = engine;
    this.call = call;
    for (Tensor input : given) {
      boolean floating = input != null && input.dataType().isFloating();
      inputs.add(input != null && floating ? input.cast(DataType.FLOAT64).copy() : input);
    }
  }

  void run() {
    OneNode plain;
    try {
      plain = constantGraph();
    } catch (InvalidModelException e) {
      throw new AssertionError(
          "gradients are checked in float64, and on such inputs: " + e.getMessage(), e);
    }
    Random random = new Random(SEED);
    for (Datum output : plain.evaluate()) {
      Tensor weight = Tensor.zeros(Closeness.tensor(output).type());
      if (weight.dataType().isFloating()) {
        weight.mapFrom(weight, _ -> random.nextDouble(0.5, 1.5));
      }
      weights.add(weight);
    }
    OpDefinition definition = call.ops().definition(plain.node());
    List<Integer> checked =
        IntStream.range(0, inputs.size())
            .filter(index -> isFloating(inputs.get(index)))
            .filter(i -> !(definition instanceof Differentiable rule) || rule.isDifferentiable(i))
            .boxed()
            .toList();
    if (checked.isEmpty()) {
      throw new AssertionError(call.op() + " has no differentiable float input to check");
    }
    List<Tensor> expected = checked.stream().map(this::centralDifferences).toList();
    compare(checked, Known.SHAPE, expected);
    for (int position = 0; checked.size() > 1 && position < checked.size(); position++) {
      compare(List.of(checked.get(position)), Known.SHAPE, List.of(expected.get(position)));
    }
    try {
      compare(checked, Known.RANK, expected);
    } catch (NotYetKnownException | UnsupportedModelException _) {
      // A rule may refuse a dynamic node, or need shape ops that this test does not have.
    }
  }

  /** Differentiates with respect to some of the inputs, while the rest are constants. */
  private void compare(List<Integer> wanted, Known known, List<Tensor> expected) {
    List<Known> seen =
        IntStream.range(0, inputs.size())
            .mapToObj(index -> wanted.contains(index) ? known : Known.DATA)
            .toList();
    OneNode graph = call.on(inputs, seen);
    List<Tensor> actual =
        engine.gradients(graph, wanted.stream().map(graph.node()::input).toList(), weights);
    for (int position = 0; position < wanted.size(); position++) {
      String what =
          "%s, gradient of input %d with %s, against central differences"
              .formatted(call.op(), wanted.get(position), known.description);
      Closeness.require(what, actual.get(position), expected.get(position), TOLERANCE);
    }
  }

  private Tensor centralDifferences(int index) {
    OneNode graph = constantGraph();
    Tensor input = graph.node().input(index).constant().orElseThrow();
    Tensor gradient = Tensor.zeros(input.type());
    for (long element = 0; element < input.size(); element++) {
      double centre = input.getDouble(element);
      input.setDouble(element, centre + STEP);
      double above = loss(graph);
      input.setDouble(element, centre - STEP);
      double below = loss(graph);
      input.setDouble(element, centre);
      gradient.setDouble(element, (above - below) / (2 * STEP));
    }
    return gradient;
  }

  private double loss(OneNode graph) {
    List<Datum> outputs = graph.evaluate();
    double loss = 0;
    for (int index = 0; index < outputs.size(); index++) {
      Tensor output = Closeness.tensor(outputs.get(index));
      for (long element = 0; isFloating(output) && element < output.size(); element++) {
        loss += output.getDouble(element) * weights.get(index).getDouble(element);
      }
    }
    return loss;
  }

  private OneNode constantGraph() {
    return call.on(inputs, Collections.nCopies(inputs.size(), Known.DATA));
  }

  private static boolean isFloating(@Nullable Tensor tensor) {
    return tensor != null && tensor.dataType().isFloating();
  }
}
