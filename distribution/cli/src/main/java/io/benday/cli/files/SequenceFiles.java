package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.tensor.Datum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Sequences and optionals in files that hold only tensors. Element 2 of a sequence {@code x} is
 * named {@code x.2}; an optional is what it holds, and is left out if it is empty.
 */
final class SequenceFiles {
  private SequenceFiles() {}

  /** Returns the data with each optional opened, and each sequence of tensors spread out. */
  static Map<String, Datum> spread(Map<String, Datum> data) {
    Map<String, Datum> flat = new LinkedHashMap<>();
    data.forEach((name, datum) -> spread(name, datum, flat));
    return flat;
  }

  private static void spread(String name, Datum datum, Map<String, Datum> flat) {
    switch (datum) {
      case OptionalDatum optional -> optional.element().ifPresent(held -> spread(name, held, flat));
      case SequenceDatum sequence when sequence.type().element() instanceof TensorType -> {
        for (int index = 0; index < sequence.elements().size(); index++) {
          spread(name + "." + index, sequence.elements().get(index), flat);
        }
      }
      default ->
          require(
              flat.put(name, datum) == null,
              "two results would be named '" + name + "' in the file; use --json");
    }
  }

  /** Removes the elements of a slot's sequence from a file's tensors, and returns the sequence. */
  static Optional<Datum> take(Slot slot, Map<String, Tensor> tensors) {
    ValueType type =
        slot.type() instanceof OptionalType optional ? optional.element() : slot.type();
    List<Tensor> elements = new ArrayList<>();
    while (type instanceof SequenceType
        && tensors.containsKey(slot.name() + "." + elements.size())) {
      elements.add(Objects.requireNonNull(tensors.remove(slot.name() + "." + elements.size())));
    }
    return elements.isEmpty() ? Optional.empty() : Optional.of(SequenceDatum.of(elements));
  }
}
