package io.benday.session;

import io.benday.ir.Graph;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The name and type of one of a model's inputs or outputs.
 *
 * @param type a {@link TensorType} for most models, whose shape may have open dimensions
 */
public record ValueInfo(String name, ValueType type) {
  static List<ValueInfo> listOf(Map<String, ValueType> types) {
    return types.entrySet().stream()
        .map(each -> new ValueInfo(each.getKey(), each.getValue()))
        .toList();
  }

  /** Describes outputs as declared or, where the file does not say, as inferred. */
  static List<ValueInfo> outputsOf(List<Graph.Output> declared, Map<String, ValueType> inferred) {
    List<ValueInfo> outputs = new ArrayList<>();
    for (Graph.Output output : declared) {
      ValueType found = inferred.getOrDefault(output.name(), ValueType.unknown());
      outputs.add(new ValueInfo(output.name(), Types.orElse(output.declaredType(), found)));
    }
    return List.copyOf(outputs);
  }

  @Override
  public String toString() {
    return name + ": " + type;
  }
}
