package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;

/** Reads the lists that make up a model's attributes. A list that is absent is empty. */
final class Lists {
  private Lists() {}

  static long[] ints(Attributes attributes, String name) {
    return attributes.findInts(name).orElseGet(() -> new long[0]);
  }

  /** Reads a list of floats, a tensor, or the tensor {@code name_as_tensor} that stands for it. */
  static double[] numbers(Attributes attributes, String name) {
    String given = attributes.has(name + "_as_tensor") ? name + "_as_tensor" : name;
    if (!attributes.has(given)) {
      return new double[0];
    }
    Tensor list = tensor(attributes, given);
    if (list.dataType() == DataType.STRING) {
      throw new InvalidModelException("attribute '" + given + "' must hold numbers, not strings");
    }
    return list.toDoubleArray();
  }

  /** Returns the length of a list without reading it, since inference is called at every run. */
  static long length(Attributes attributes, String name) {
    return attributes.has(name) ? type(attributes, name).shape().size() : 0;
  }

  static TensorType type(Attributes attributes, String name) {
    return switch (attributes.asMap().get(name)) {
      case Attribute.OfInts(var list) -> TensorType.of(DataType.INT64, list.size());
      case Attribute.OfFloats(var list) -> TensorType.of(DataType.FLOAT32, list.size());
      case Attribute.OfStrings(var list) -> TensorType.of(DataType.STRING, list.size());
      case Attribute.OfTensor(var list) -> TensorType.of(list.dataType(), list.size());
      case null -> throw new InvalidModelException("attribute '" + name + "' is missing");
      default -> throw new InvalidModelException("attribute '" + name + "' must be a list");
    };
  }

  /** Returns a list of any kind as a tensor of rank 1. */
  static Tensor tensor(Attributes attributes, String name) {
    TensorType type = type(attributes, name);
    if (attributes.asMap().get(name) instanceof Attribute.OfTensor(var list)) {
      return list.reshape(type.shape());
    }
    return switch (type.dataType()) {
      case INT64 -> Tensor.of(attributes.getInts(name));
      case STRING -> Tensor.of(attributes.getStrings(name).toArray(String[]::new));
      default ->
          Tensor.of(attributes.getFloats(name).stream().mapToDouble(Float::doubleValue).toArray())
              .cast(DataType.FLOAT32);
    };
  }

  /** Returns the name of the one list, among alternatives of different types, that is given. */
  static String oneOf(Attributes attributes, String... names) {
    List<String> present = Arrays.stream(names).filter(attributes::has).toList();
    List<String> given =
        present.size() == 1
            ? present
            : present.stream().filter(name -> length(attributes, name) > 0).toList();
    if (given.size() != 1) {
      throw new InvalidModelException(
          "exactly one of the attributes %s must be given, but %d are"
              .formatted(String.join(", ", names), given.size()));
    }
    return given.getFirst();
  }

  static void requireLength(String name, long length, long expected) {
    if (length != expected) {
      throw new InvalidModelException(
          "attribute '%s' has %d values, but needs %d".formatted(name, length, expected));
    }
  }

  static long[] ints(Attributes attributes, String name, long length) {
    long[] list = ints(attributes, name);
    requireLength(name, list.length, length);
    return list;
  }

  static double[] numbers(Attributes attributes, String name, long length) {
    double[] list = numbers(attributes, name);
    requireLength(name, list.length, length);
    return list;
  }

  /** Reads a list that is all zeros where it is left out. */
  static double[] numbersOrZeros(Attributes attributes, String name, int length) {
    double[] list = numbers(attributes, name);
    if (list.length == 0) {
      return new double[length];
    }
    requireLength(name, list.length, length);
    return list;
  }

  /** Checks that a list has one value for each feature, or one for all. */
  static void requirePerFeature(Operands operands, String name) {
    long length = length(operands.attributes(), name);
    Shape shape = operands.shape(0);
    long features = shape.isRanked() ? Rows.featuresOrUnknown(shape) : Shape.UNKNOWN;
    if (length == 0 || (length != 1 && !Shape.mayEqual(length, features))) {
      throw operands.invalid(
          "attribute '%s' has %d values, but needs 1, or one for each feature of %s"
              .formatted(name, length, shape));
    }
  }

  /** Returns a value of a list that must be an index below the limit. */
  static int index(String name, long value, long limit) {
    if (value < 0 || value >= limit) {
      throw new InvalidModelException(
          "attribute '%s' holds %d, which is not from 0 to %d".formatted(name, value, limit - 1));
    }
    return (int) value;
  }

  /** Reads an attribute that counts something of which there must be at least one. */
  static int count(Attributes attributes, String name, long fallback) {
    long count = attributes.getInt(name, fallback);
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw new InvalidModelException(
          "attribute '%s' must be from 1 to %d, but is %d"
              .formatted(name, Integer.MAX_VALUE, count));
    }
    return (int) count;
  }

  /** Reads an attribute that names one of an enum's constants. */
  static <E extends Enum<E>> E choice(Attributes attributes, String name, E fallback) {
    return named(name, attributes.getString(name, fallback.name()), fallback.getDeclaringClass());
  }

  static <E extends Enum<E>> E named(String name, String value, Class<E> kind) {
    try {
      return Enum.valueOf(kind, value);
    } catch (IllegalArgumentException _) {
      throw new InvalidModelException(
          "attribute '%s' holds '%s', which is none of %s"
              .formatted(name, value, Arrays.toString(kind.getEnumConstants())));
    }
  }

  /** Returns the constant that an attribute numbers, given all of them in that order. */
  static <E> E numbered(String name, long value, E[] choices) {
    return choices[index(name, value, choices.length)];
  }
}
