package io.benday.cli.files;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A place for data: a model's input or output, or a loss's label.
 *
 * @param required false for an input that has default data
 */
public record Slot(String name, ValueType type, boolean required) {
  public static List<Slot> inputsOf(Graph graph) {
    return graph.inputs().stream()
        .map(input -> new Slot(input.name(), input.type(), input.initializer().isEmpty()))
        .toList();
  }

  public static List<Slot> outputsOf(Graph graph) {
    return graph.outputs().stream()
        .map(output -> new Slot(output.name(), output.declaredType(), true))
        .toList();
  }

  public static Slot named(String name, List<Slot> inputs) {
    for (Slot input : inputs) {
      if (input.name.equals(name)) {
        return input;
      }
    }
    throw new InvalidInputException(
        "the model has no input '%s'; it takes %s"
            .formatted(
                name, quoted(inputs.stream().filter(Slot::required).map(Slot::name).toList())));
  }

  /** Returns names as a message lists them. */
  public static String quoted(Collection<String> names) {
    return names.isEmpty() ? "none" : names.stream().collect(Collectors.joining("', '", "'", "'"));
  }

  /** Returns what is known of the shape, which is nothing unless it holds a tensor. */
  public Shape shape() {
    return type instanceof TensorType tensor ? tensor.shape() : Shape.UNRANKED;
  }

  public Slot withShape(Shape shape) {
    return type instanceof TensorType tensor
        ? new Slot(name, tensor.withShape(shape), required)
        : this;
  }
}
