package io.benday.spark.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.error.UnsupportedModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Named tensors as one array of bytes, which any of Spark's serializers carries at the speed of a
 * copy. It passes only between the JVMs of one application, and is never stored.
 */
public final class Wire {
  private static final long LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private Wire() {}

  public static byte[] encode(Map<String, Tensor> tensors) {
    long size = tensors.entrySet().stream().mapToLong(it -> size(it.getKey(), it.getValue())).sum();
    if (size > LONGEST_ARRAY) {
      throw new UnsupportedModelException(
          "these tensors take %,d bytes, and Spark sends at most 2 GiB at once".formatted(size));
    }
    ByteBuffer out = ByteBuffer.allocate((int) size);
    tensors.forEach((name, tensor) -> put(out, name, tensor));
    return out.array();
  }

  public static Map<String, Tensor> decode(byte[] bytes) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    while (in.hasRemaining()) {
      tensors.put(text(in), tensor(in));
    }
    return tensors;
  }

  private static long size(String name, Tensor tensor) {
    long size = size(name) + 2 * Integer.BYTES + (long) tensor.shape().rank() * Long.BYTES;
    for (long index = 0; tensor.dataType() == DataType.STRING && index < tensor.size(); index++) {
      size += size(tensor.getString(index));
    }
    return size + tensor.bytes().byteSize();
  }

  private static long size(String text) {
    return Integer.BYTES + (long) text.getBytes(UTF_8).length;
  }

  private static void put(ByteBuffer out, String name, Tensor tensor) {
    put(out, name);
    out.putInt(tensor.dataType().onnxCode()).putInt(tensor.shape().rank());
    Arrays.stream(tensor.shape().dims()).forEach(out::putLong);
    for (long index = 0; tensor.dataType() == DataType.STRING && index < tensor.size(); index++) {
      put(out, tensor.getString(index));
    }
    next(out, tensor).copyFrom(tensor.bytes());
  }

  private static void put(ByteBuffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    out.putInt(bytes.length).put(bytes);
  }

  private static Tensor tensor(ByteBuffer in) {
    DataType type = DataType.ofOnnxCode(in.getInt());
    long[] dims = new long[in.getInt()];
    Arrays.setAll(dims, _ -> in.getLong());
    Tensor tensor = Tensor.zeros(TensorType.of(type, dims));
    if (type == DataType.STRING) {
      for (long index = 0; index < tensor.size(); index++) {
        tensor.setString(index, text(in));
      }
    } else {
      tensor.bytes().copyFrom(next(in, tensor));
    }
    return tensor;
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  /** Moves past the place of a tensor's elements, and returns that. */
  private static MemorySegment next(ByteBuffer buffer, Tensor tensor) {
    MemorySegment place = MemorySegment.ofBuffer(buffer).asSlice(0, tensor.bytes().byteSize());
    buffer.position(buffer.position() + (int) place.byteSize());
    return place;
  }
}
