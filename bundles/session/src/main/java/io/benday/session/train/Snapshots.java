package io.benday.session.train;

import io.benday.device.State;
import io.benday.error.InvalidInputException;
import io.benday.ir.Value;
import io.benday.session.run.Engine;
import io.benday.session.run.Names;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Copies tensors out of a session's state, and checks those that are to go in. */
public final class Snapshots {
  private static final int NAMES_LISTED = 4;

  private Snapshots() {}

  public static SequencedMap<String, Tensor> copy(Engine engine, List<Value> values) {
    State state = engine.readState();
    SequencedMap<String, Tensor> copies = new LinkedHashMap<>();
    values.forEach(value -> copies.put(value.name(), state.copyOf(value)));
    return copies;
  }

  /** Returns the tensors themselves, read-only. They are good until the state changes. */
  public static SequencedMap<String, Tensor> view(Engine engine, List<Value> values) {
    State state = engine.readState();
    SequencedMap<String, Tensor> views = new LinkedHashMap<>();
    values.forEach(value -> views.put(value.name(), state.view(value)));
    return views;
  }

  /** Copies what a failed step must put back. Remote buffers undo their own stores. */
  static SequencedMap<String, Tensor> forUndo(Engine engine, List<Value> values) {
    State state = engine.readState();
    return copy(engine, values.stream().filter(value -> !state.isOffChip(value)).toList());
  }

  /** Refuses tensors that are not some of these weights. */
  public static void requireAmong(List<Value> weights, Map<String, Tensor> given) {
    Map<String, ValueType> types = typesOf(weights);
    given.forEach(
        (name, data) -> {
          ValueType type = types.get(name);
          if (type == null) {
            throw new InvalidInputException(
                "there is no weight named '%s' among those that are trained; the nearest are %s"
                    .formatted(name, Names.nearest(name, types.keySet(), NAMES_LISTED)));
          }
          if (!type.equals(data.type())) {
            throw new InvalidInputException(
                "weight '" + name + "' is " + type + ", but was given " + data.type());
          }
        });
  }

  /** Refuses tensors that are not exactly those expected, and says all that differs. */
  static void requireExactly(Map<String, ValueType> expected, Map<String, Tensor> given) {
    List<String> reshaped = new ArrayList<>();
    expected.forEach(
        (name, type) -> {
          Tensor data = given.get(name);
          if (data != null && !data.type().equals(type)) {
            reshaped.add("%s as %s instead of %s".formatted(name, data.type(), type));
          }
        });
    List<String> faults = new ArrayList<>();
    list(
        faults,
        "lacks",
        expected.keySet().stream().filter(name -> given.get(name) == null).toList());
    list(
        faults,
        "has extra",
        given.keySet().stream().filter(name -> !expected.containsKey(name)).sorted().toList());
    list(faults, "has", reshaped);
    if (!faults.isEmpty()) {
      throw new InvalidInputException(
          "this state is of another model, optimizer or choice of frozen weights: it "
              + String.join("; it ", faults));
    }
  }

  static Map<String, ValueType> typesOf(List<Value> values) {
    Map<String, ValueType> types = new LinkedHashMap<>();
    values.forEach(value -> types.put(value.name(), value.type()));
    return types;
  }

  private static void list(List<String> faults, String verb, List<String> names) {
    int listed = Math.min(names.size(), NAMES_LISTED);
    if (listed > 0) {
      String rest = names.size() > listed ? " and " + (names.size() - listed) + " more" : "";
      faults.add(verb + " " + String.join(", ", names.subList(0, listed)) + rest);
    }
  }
}
