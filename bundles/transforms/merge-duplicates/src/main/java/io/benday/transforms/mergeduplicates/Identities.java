package io.benday.transforms.mergeduplicates;

import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives operands and attributes keys that are equal where they are sure to hold the same data. */
final class Identities {
  /** Shapes, axes and scalars are far smaller, and weights are not worth reading. */
  private static final long MOST_BYTES_COMPARED = 1024;

  /** Bytes tell 0 from -0, and find a NaN equal to itself. */
  private record Content(TensorType type, ByteBuffer bytes) {}

  private enum Input {
    LEFT_OUT
  }

  /** The first constant that was seen with each content. */
  private final Map<Object, Value> byContent = new HashMap<>();

  private final Map<Value, Value> representatives = new HashMap<>();

  Object of(@Nullable Value input) {
    if (input == null) {
      return Input.LEFT_OUT;
    }
    return input.kind() == Value.Kind.CONSTANT
        ? representatives.computeIfAbsent(input, this::firstAlike)
        : input;
  }

  private Value firstAlike(Value constant) {
    return byContent.computeIfAbsent(of(constant.constant().orElseThrow()), _ -> constant);
  }

  /** Leaves out PopART's number for a node's place in the user's source, which is never equal. */
  static Map<String, Object> of(Attributes attributes) {
    if (attributes.asMap().isEmpty()) {
      return Map.of();
    }
    Map<String, Object> keys = new HashMap<>(attributes.asMap());
    keys.remove("__debug_info_id");
    keys.replaceAll(
        (_, value) -> value instanceof Attribute.OfTensor(Tensor data) ? of(data) : value);
    return keys;
  }

  private static Object of(Tensor data) {
    return data.dataType() == DataType.STRING || data.type().byteSize() > MOST_BYTES_COMPARED
        ? data
        : new Content(data.type(), ByteBuffer.wrap(data.bytes().toArray(ValueLayout.JAVA_BYTE)));
  }
}
