package io.benday.ir;

import io.benday.io.Limit;
import io.benday.tensor.DataType;
import io.benday.tensor.MapType;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the text form's types, tensors and attribute values. */
final class LiteralParser {
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");

  private record Dimension(long size, String label) {}

  private final TextCursor in;

  LiteralParser(TextCursor in) {
    this.in = in;
  }

  ValueType type() {
    if (in.take("?")) {
      return ValueType.unknown();
    }
    if (in.takeWord("sequence")) {
      return between("<", () -> new SequenceType(innerType()), ">");
    }
    if (in.takeWord("optional")) {
      return between("<", () -> new OptionalType(innerType()), ">");
    }
    if (in.takeWord("map")) {
      return new MapType(between("<", this::dataType, ","), between("", this::innerType, ">"));
    }
    return new TensorType(dataType(), shape());
  }

  private ValueType innerType() {
    return in.nested(this::type);
  }

  /** Reads {@code [1, 2]} as data of the declared type, or a tensor with a type of its own. */
  Tensor data(ValueType declared) {
    return in.take("[") ? elements(declared, "]") : tensor();
  }

  /** Reads any attribute but a subgraph. */
  Attribute attribute() {
    if (in.sees("\"")) {
      return new Attribute.OfString(in.string());
    }
    if (in.seesNumber()) {
      return seesWholeNumber() ? new Attribute.OfInt(whole()) : new Attribute.OfFloat(real());
    }
    if (in.takeWord("type")) {
      return new Attribute.OfType(between("(", this::type, ")"));
    }
    if (in.takeWord("floats")) {
      return new Attribute.OfFloats(list(this::real));
    }
    if (in.takeWord("strings")) {
      return new Attribute.OfStrings(list(in::string));
    }
    return in.sees("[") ? untaggedList() : new Attribute.OfTensor(tensor());
  }

  private Attribute untaggedList() {
    int start = in.position();
    in.expect("[");
    boolean strings = in.sees("\"");
    boolean whole = strings || in.listUntil("]", in::number).stream().allMatch(this::isWhole);
    in.rewind(start);
    if (strings) {
      return new Attribute.OfStrings(list(in::string));
    }
    return whole
        ? new Attribute.OfInts(list(this::whole))
        : new Attribute.OfFloats(list(this::real));
  }

  private DataType dataType() {
    for (DataType type : DataType.values()) {
      if (in.takeWord(type.toString())) {
        return type;
      }
    }
    throw in.expected("an element type such as float32");
  }

  private Shape shape() {
    if (in.take("[*]")) {
      return Shape.UNRANKED;
    }
    List<Dimension> dims = list(this::dimension);
    in.require(Limit.RANK, dims.size(), "the rank");
    return Shape.of(dims.stream().mapToLong(Dimension::size).toArray())
        .withLabels(dims.stream().map(Dimension::label).toList());
  }

  private Dimension dimension() {
    if (in.take("?")) {
      return new Dimension(Shape.UNKNOWN, "");
    }
    String label = in.seesNumber() ? "" : in.name();
    if (!label.isEmpty() && !in.take("=")) {
      return new Dimension(Shape.UNKNOWN, label);
    }
    if (in.sees("-")) {
      throw in.expected("a size, a label or ?");
    }
    return new Dimension(whole(), label);
  }

  private Tensor tensor() {
    ValueType type = type();
    in.expect("{");
    return elements(type, "}");
  }

  private Tensor elements(ValueType declared, String close) {
    int start = in.position();
    if (!(declared instanceof TensorType type && type.isStatic())) {
      throw in.errorAt(start, "data needs a type whose every dimension is known, not " + declared);
    }
    if (in.sees("...")) {
      throw in.errorAt(start, "this summary leaves the data out; print the whole graph instead");
    }
    // Counted before anything is allocated, since the shape may be absurd.
    int count = in.listUntil(close, () -> in.seesNumber() ? in.number() : in.name()).size();
    BigInteger size =
        Arrays.stream(type.shape().dims())
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply);
    if (!size.equals(BigInteger.valueOf(count))) {
      throw in.errorAt(start, type + " needs " + size + " elements, but has " + count);
    }
    in.rewind(start);
    Tensor tensor = Tensor.zeros(type);
    for (int index = 0; index < count; index++) {
      readElement(tensor, index);
      in.take(",");
    }
    in.expect(close);
    return tensor;
  }

  private void readElement(Tensor tensor, long index) {
    switch (tensor.dataType()) {
      case STRING -> tensor.setString(index, in.string());
      case BOOL -> tensor.setBoolean(index, in.flag());
      case FLOAT64 -> tensor.setDouble(index, Double.parseDouble(in.number()));
      case FLOAT32, FLOAT16, BFLOAT16 -> tensor.setDouble(index, real());
      case FLOAT8E4M3FN, FLOAT8E4M3FNUZ, FLOAT8E5M2, FLOAT8E5M2FNUZ, FLOAT8E8M0, FLOAT4E2M1 ->
          tensor.setDouble(index, real());
      default -> {
        int start = in.position();
        BigInteger number = in.number("a whole number", BigInteger::new);
        tensor.setLong(index, number.longValue());
        if (!tensor.format(index).equals(number.toString())) {
          throw in.errorAt(start, number + " does not fit " + tensor.dataType());
        }
      }
    }
  }

  private boolean seesWholeNumber() {
    int start = in.position();
    boolean whole = isWhole(in.number());
    in.rewind(start);
    return whole;
  }

  private boolean isWhole(String number) {
    return WHOLE.matcher(number).matches();
  }

  private long whole() {
    return in.number("a whole number of 64 bits", Long::valueOf);
  }

  private float real() {
    return Float.parseFloat(in.number());
  }

  private <T> List<T> list(Supplier<T> item) {
    in.expect("[");
    return in.listUntil("]", item);
  }

  private <T> T between(String open, Supplier<T> part, String close) {
    in.expect(open);
    T read = part.get();
    in.expect(close);
    return read;
  }
}
