package io.benday.internal.testing;

import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.pass.Compilation;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A graph in the text form with data for its inputs, on which a device is held to the ops' plain
 * kernels. Inputs that are not fed get seeded random data.
 */
public final class TextCase {
  private final String text;
  private final Map<String, Tensor> fed = new HashMap<>();
  private final Set<String> constants = new HashSet<>();

  private TextCase(String text) {
    this.text = text;
  }

  /** An array among the arguments prints as a list. */
  public static TextCase of(String format, Object[] arguments) {
    Object[] printed =
        Arrays.stream(arguments)
            .map(each -> each instanceof long[] list ? Arrays.toString(list) : each)
            .toArray();
    return new TextCase(format.formatted(printed));
  }

  public String text() {
    return text;
  }

  public void feed(String input, Tensor data) {
    fed.put(input, data);
  }

  /** Makes an input a constant with the same data. */
  public void makeConstant(String input) {
    constants.add(input);
  }

  /** Returns a new graph, which the caller may edit. */
  public Graph graph() {
    Graph graph = GraphText.parse(text);
    constants.stream()
        .map(graph::value)
        .forEach(value -> graph.redefine(value, Value.Kind.CONSTANT, dataFor(value)));
    return graph;
  }

  public List<Datum> inputsOf(Graph graph) {
    return graph.inputs().stream().<Datum>map(this::dataFor).toList();
  }

  /** Returns what the plain kernels give for a form of the graph. */
  public List<Tensor> plainly(Compilation compilation) {
    Graph graph = compilation.graph();
    Map<Value, Tensor> inputs =
        graph.inputs().stream().collect(Collectors.toMap(input -> input, this::dataFor));
    List<Value> wanted = graph.outputs().stream().map(Graph.Output::value).toList();
    return new Evaluator(compilation.ops(), () -> {}, new State().remote())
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

  /**
   * Holds floats to a tolerance, and all else to equality.
   *
   * @param tolerance a share of an output's largest element, or of 1, since the error of a sum
   *     follows the size of its terms
   */
  public void assertClose(List<Tensor> actual, List<Tensor> expected, double tolerance) {
    if (actual.size() != expected.size()) {
      throw failure("there are %d outputs, not %d".formatted(actual.size(), expected.size()));
    }
    for (int output = 0; output < expected.size(); output++) {
      Tensor got = actual.get(output);
      Tensor wanted = expected.get(output);
      if (got.type().equals(wanted.type()) && wanted.dataType().isFloating()) {
        assertWithin(output, got.toDoubleArray(), wanted.toDoubleArray(), tolerance);
      } else if (!got.type().equals(wanted.type()) || !got.contentEquals(wanted)) {
        throw failure("output %d is %s, not %s".formatted(output, got, wanted));
      }
    }
  }

  private void assertWithin(int output, double[] got, double[] wanted, double tolerance) {
    double scale =
        Math.max(1, Arrays.stream(wanted).filter(Double::isFinite).map(Math::abs).max().orElse(0));
    for (int i = 0; i < wanted.length; i++) {
      if (Double.compare(got[i], wanted[i]) != 0
          && !(Math.abs(got[i] - wanted[i]) <= tolerance * scale)) {
        throw failure("output %d has %s at %d, not %s".formatted(output, got[i], i, wanted[i]));
      }
    }
  }

  private AssertionError failure(String what) {
    return new AssertionError(what + ", in\n" + text);
  }
}
