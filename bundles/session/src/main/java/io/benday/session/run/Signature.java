package io.benday.session.run;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inputs that a graph takes, and the checks on what a caller feeds. */
public final class Signature {
  private static final int NAMES_LISTED = 12;

  private final SequencedMap<String, ValueType> required = new LinkedHashMap<>();
  private final SequencedMap<String, ValueType> optional = new LinkedHashMap<>();

  private final Optional<String> label;
  private final boolean takesOptionals;

  public Signature(Graph graph, Optional<String> label) {
    this.label = label;
    for (Value input : graph.inputs()) {
      (input.initializer().isPresent() ? optional : required).put(input.name(), input.type());
    }
    takesOptionals = required.values().stream().anyMatch(OptionalType.class::isInstance);
  }

  public SequencedMap<String, ValueType> required() {
    return Collections.unmodifiableSequencedMap(required);
  }

  /** Returns the inputs that have default data. */
  public SequencedMap<String, ValueType> optional() {
    return Collections.unmodifiableSequencedMap(optional);
  }

  /** Returns the input that a loss has added. */
  public Optional<String> label() {
    return label;
  }

  /** Returns the first input that has an axis, which says how many rows a batch has. */
  public Optional<String> batchInput() {
    return required.entrySet().stream()
        .filter(
            input ->
                input.getValue() instanceof TensorType type && !type.shape().equals(Shape.SCALAR))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Returns an input's first dimension where the model fixes it, or {@link Shape#UNKNOWN}. */
  public long declaredRows(String name) {
    return declared(name) instanceof TensorType type
            && type.shape().isRanked()
            && type.shape().rank() > 0
        ? type.shape().dimOrUnknown(0)
        : Shape.UNKNOWN;
  }

  /** Returns the types of the required inputs, with every open dimension given this size. */
  Map<String, ValueType> guessTypes(long size) {
    Map<String, ValueType> types = new HashMap<>(required);
    types.replaceAll(
        (_, type) ->
            type instanceof TensorType tensor && tensor.shape().isRanked()
                ? tensor.withShape(
                    Shape.of(
                        Arrays.stream(tensor.shape().dimsOrUnknown())
                            .map(dim -> dim == Shape.UNKNOWN ? size : dim)
                            .toArray()))
                : type);
    return types;
  }

  /** Wraps what is fed bare to an input of optional type, and makes one that is left out empty. */
  Map<String, ? extends Datum> withOptionals(Map<String, ? extends Datum> inputs) {
    if (!takesOptionals) {
      return inputs;
    }
    Map<String, Datum> all = new LinkedHashMap<>(inputs);
    required.forEach(
        (name, type) -> {
          Datum given = all.get(name);
          if (type instanceof OptionalType wanted && !(given instanceof OptionalDatum)) {
            all.put(
                name,
                given == null
                    ? new OptionalDatum(wanted, Optional.empty())
                    : OptionalDatum.of(given));
          }
        });
    return all;
  }

  /** Returns the name of the only input that must be fed. */
  public String soleInput() {
    if (required.size() != 1) {
      throw new InvalidInputException(
          "one tensor was given, but " + takes() + "; pass a map with the inputs by name");
    }
    return required.firstEntry().getKey();
  }

  /** Gives flat data the shape that the only input declares, with its one open dimension filled. */
  public Tensor shapeForSoleInput(Tensor flat) {
    String name = soleInput();
    if (!(declared(name) instanceof TensorType type) || !type.shape().isRanked()) {
      return flat;
    }
    long[] dims = type.shape().dimsOrUnknown();
    long open = Arrays.stream(dims).filter(dim -> dim == Shape.UNKNOWN).count();
    long fixed = Shape.of(Arrays.stream(dims).filter(dim -> dim != Shape.UNKNOWN).toArray()).size();
    long rest = open == 1 && fixed > 0 ? flat.size() / fixed : 1;
    if (open > 1 || fixed * rest != flat.size()) {
      throw new InvalidInputException(
          "input '%s' takes %s, and %d values %s"
              .formatted(
                  name,
                  type,
                  flat.size(),
                  open > 1 ? "do not settle that shape; give the dimensions" : "do not fill that"));
    }
    Arrays.setAll(dims, axis -> dims[axis] == Shape.UNKNOWN ? rest : dims[axis]);
    return flat.reshape(Shape.of(dims));
  }

  /** Rounds float32 tensors to the smaller float types that Java has no arrays for. */
  Map<String, ? extends Datum> narrowed(Map<String, ? extends Datum> fed) {
    Map<String, Datum> narrowed = new LinkedHashMap<>(fed);
    narrowed.replaceAll(
        (name, datum) ->
            datum instanceof Tensor tensor
                    && tensor.dataType() == DataType.FLOAT32
                    && declared(name) instanceof TensorType type
                    && type.dataType().isFloating()
                    && type.dataType().bitSize() < Float.SIZE
                ? tensor.cast(type.dataType())
                : datum);
    return narrowed;
  }

  /** Returns the types that inputs of these shapes have. An input of fixed shape needs no entry. */
  Map<String, ValueType> typesOf(Map<String, Shape> shapes) {
    requireKnown(shapes.keySet());
    Map<String, ValueType> types = new HashMap<>(required);
    shapes.forEach(
        (name, shape) -> {
          if (!(declared(name) instanceof TensorType type)) {
            throw new InvalidInputException(
                "input '" + name + "' takes " + declared(name) + ", which has no shape");
          }
          types.put(name, type.withShape(shape));
        });
    types.forEach(
        (name, type) -> {
          if (type instanceof TensorType && !type.isStatic()) {
            throw new InvalidInputException(
                "input '" + name + "' is " + type + ", with open dimensions; give its whole shape");
          }
        });
    return types;
  }

  /** Checks what is fed, and returns the types to compile for, in the order of the inputs. */
  SequencedMap<String, ValueType> check(Map<String, ValueType> fed) {
    requireKnown(fed.keySet());
    List<String> missing =
        required.keySet().stream().filter(name -> !fed.containsKey(name)).toList();
    if (!missing.isEmpty()) {
      throw new InvalidInputException(
          (missing.size() == 1 ? "input %s is missing; %s" : "inputs %s are missing; %s")
              .formatted(quoted(missing), takes()));
    }
    SequencedMap<String, ValueType> types = new LinkedHashMap<>();
    for (String name :
        Stream.concat(required.keySet().stream(), optional.keySet().stream()).toList()) {
      ValueType given = fed.get(name);
      if (given != null) {
        types.put(name, checked(name, given));
      }
    }
    return types;
  }

  private ValueType checked(String name, ValueType given) {
    ValueType declared = declared(name);
    if (!given.isCompatibleWith(
        given instanceof SequenceType ? declared.withoutShapes() : declared)) {
      throw new InvalidInputException(
          "input '%s' is %s, but the model takes %s%s"
              .formatted(name, given, declared, difference(given, declared)));
    }
    return given;
  }

  private static String difference(ValueType givenType, ValueType declaredType) {
    if (!(givenType instanceof TensorType given && declaredType instanceof TensorType declared)) {
      return "";
    }
    if (given.dataType() != declared.dataType()) {
      return ": convert its elements to " + declared.dataType();
    }
    Shape has = given.shape();
    Shape wanted = declared.shape();
    if (has.rank() != wanted.rank()) {
      return ": it has rank " + has.rank() + ", and needs rank " + wanted.rank();
    }
    int axis = has.rank() - 1;
    while (Shape.mayEqual(has.dimOrUnknown(axis), wanted.dimOrUnknown(axis))) {
      axis--;
    }
    String fixed = ": dimension " + axis + " is fixed at " + wanted.dim(axis);
    return axis > 0 || has.rank() == 1
        ? fixed
        : fixed + "; for another batch size, export the model with that dimension dynamic";
  }

  private void requireKnown(Set<String> names) {
    List<String> unknown =
        names.stream()
            .filter(name -> !required.containsKey(name) && !optional.containsKey(name))
            .sorted()
            .toList();
    if (!unknown.isEmpty()) {
      throw new InvalidInputException(
          "there is no input named " + quoted(unknown) + "; " + takes());
    }
  }

  private ValueType declared(String name) {
    return required.getOrDefault(name, optional.getOrDefault(name, ValueType.unknown()));
  }

  private String takes() {
    return "the model takes " + (required.isEmpty() ? "no inputs" : describe(required));
  }

  /** Returns text such as {@code 'x' float32[batch,3], 'y' int64[batch]}. */
  static String describe(Map<String, ValueType> types) {
    return types.entrySet().stream()
        .limit(NAMES_LISTED)
        .map(entry -> "'" + entry.getKey() + "' " + entry.getValue())
        .collect(Collectors.joining(", ", "", types.size() > NAMES_LISTED ? ", ..." : ""));
  }

  private static String quoted(List<String> names) {
    return "'" + String.join("', '", names) + "'";
  }
}
