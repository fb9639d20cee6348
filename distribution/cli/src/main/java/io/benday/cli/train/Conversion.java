package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Fitting;
import io.benday.cli.files.Slot;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns stored numbers into those that a training session takes: of its types, and scaled. */
public record Conversion(Map<String, DataType> types, Map<String, Double> factors) {
  public static final Conversion NONE = new Conversion(Map.of(), Map.of());

  /**
   * Converts to the slots' types, and scales as {@code --scale} says.
   *
   * @param inputs the slots that a scale without a name is for, which leaves out a label
   */
  static Conversion of(List<Slot> slots, List<Slot> inputs, List<String> scales) {
    Map<String, DataType> types = new HashMap<>();
    for (Slot slot : slots) {
      if (slot.type() instanceof TensorType type) {
        types.put(slot.name(), type.dataType());
      }
    }
    Map<String, Double> factors = new HashMap<>();
    for (String scale : scales) {
      try {
        int split = scale.lastIndexOf('=');
        double factor = number(scale.substring(split + 1));
        if (split >= 0) {
          Slot slot = Slot.named(scale.substring(0, split), slots);
          require(isFloating(slot), "only floats can be scaled, but that input is " + slot.type());
          factors.put(slot.name(), factor);
        } else {
          List<Slot> floats =
              inputs.stream().filter(it -> it.required() && isFloating(it)).toList();
          require(!floats.isEmpty(), "the model has no float input to scale");
          floats.forEach(slot -> factors.putIfAbsent(slot.name(), factor));
        }
      } catch (InvalidInputException e) {
        throw e.at("--scale " + scale);
      }
    }
    return new Conversion(types, factors);
  }

  private static boolean isFloating(Slot slot) {
    return slot.type() instanceof TensorType type && type.dataType().isFloating();
  }

  private static double number(String text) {
    String[] parts = text.split("/", 2);
    double number;
    try {
      number =
          Double.parseDouble(parts[0]) / (parts.length == 1 ? 1 : Double.parseDouble(parts[1]));
    } catch (NumberFormatException _) {
      number = Double.NaN;
    }
    require(Double.isFinite(number), "write the factor like 0.5 or 1/255");
    return number;
  }

  /** Returns the type that a tensor is given. Text is left for the session to refuse. */
  DataType target(String name, Tensor tensor) {
    DataType found = tensor.dataType();
    DataType wanted = types.getOrDefault(name, found);
    return found == DataType.STRING || wanted == DataType.STRING ? found : wanted;
  }

  boolean scales(String name) {
    return factors.containsKey(name);
  }

  public Tensor apply(String name, Tensor tensor) {
    DataType target = target(name, tensor);
    Double factor = factors.get(name);
    if (factor == null || !target.isFloating()) {
      return target == tensor.dataType() ? tensor : Fitting.convert(name, tensor, target);
    }
    Tensor scaled = Tensor.zeros(tensor.type().withDataType(target));
    double by = factor;
    scaled.mapFrom(tensor, value -> value * by);
    return scaled;
  }
}
