package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.internal.io.FileBytes;
import io.benday.io.Limit;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The safetensors format: the length of a JSON header, the header, then all elements. */
final class Safetensors {
  private static final String METADATA = "__metadata__";
  private static final String DTYPE = "dtype";
  private static final String SHAPE = "shape";
  private static final String OFFSETS = "data_offsets";

  /** The format's own limit. */
  private static final long LONGEST_HEADER = 100_000_000;

  private Safetensors() {}

  static SequencedMap<String, Tensor> read(MemorySegment file) {
    long length = file.byteSize() < Long.BYTES ? 0 : file.get(JAVA_LONG_UNALIGNED, 0);
    if (length < 0 || length > LONGEST_HEADER) {
      throw new InvalidInputException("this is not a safetensors file");
    }
    if (Long.BYTES + length > file.byteSize()) {
      throw new InvalidInputException("the file is truncated: it ends inside its header");
    }
    MemorySegment data = file.asSlice(Long.BYTES + length);
    SequencedMap<String, Tensor> tensors = new LinkedHashMap<>();
    for (Map.Entry<String, JsonElement> entry : header(file, length).entrySet()) {
      try {
        if (!entry.getKey().equals(METADATA)) {
          tensors.put(entry.getKey(), tensor(entry.getValue(), data));
        }
      } catch (BendayException e) {
        throw e.at("tensor '" + entry.getKey() + "'");
      }
    }
    return tensors;
  }

  static AtomicFile.Content encode(Map<String, Tensor> tensors, Path file) {
    JsonObject header = new JsonObject();
    tensors.forEach((name, tensor) -> header.add(name, describe(name, tensor, file)));
    // The widest elements go first, which leaves every tensor aligned without gaps.
    List<Map.Entry<String, Tensor>> stored =
        tensors.entrySet().stream()
            .sorted(Comparator.comparingInt(named -> -named.getValue().dataType().byteSize()))
            .toList();
    long offset = 0;
    for (Map.Entry<String, Tensor> named : stored) {
      long end = offset + named.getValue().bytes().byteSize();
      header.getAsJsonObject(named.getKey()).add(OFFSETS, array(offset, end));
      offset = end;
    }
    byte[] json = header.toString().getBytes(UTF_8);
    byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(UTF_8);
    return out -> {
      FileBytes.copy(MemorySegment.ofArray(new long[] {(long) json.length + padding.length}), out);
      out.write(json);
      out.write(padding);
      for (Map.Entry<String, Tensor> named : stored) {
        FileBytes.copy(named.getValue().bytes(), out);
      }
    };
  }

  private static JsonObject header(MemorySegment file, long length) {
    String json = new String(file.asSlice(Long.BYTES, length).toArray(JAVA_BYTE), UTF_8);
    try {
      return JsonParser.parseString(json).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw new InvalidInputException("the safetensors header is damaged: it is no JSON object", e);
    }
  }

  private static Tensor tensor(JsonElement description, MemorySegment data) {
    if (!(description instanceof JsonObject fields)
        || !fields.has(DTYPE)
        || !fields.get(DTYPE).isJsonPrimitive()) {
      throw damaged(DTYPE);
    }
    TensorType type =
        TensorType.of(dataType(fields.get(DTYPE).getAsString()), counts(fields, SHAPE));
    Limit.RANK.require(type.shape().rank(), "the rank");
    long[] offsets = counts(fields, OFFSETS);
    if (offsets.length != 2 || offsets[1] - offsets[0] != type.byteSize()) {
      throw new InvalidInputException(
          "%s needs %d bytes, but its offsets are %s"
              .formatted(type, type.byteSize(), Arrays.toString(offsets)));
    }
    if (offsets[1] > data.byteSize()) {
      throw new InvalidInputException(
          "the file is truncated: it lacks " + (offsets[1] - data.byteSize()) + " bytes or more");
    }
    return Tensor.wrap(type, data.asSlice(offsets[0], type.byteSize()));
  }

  private static long[] counts(JsonObject fields, String name) {
    if (!(fields.get(name) instanceof JsonArray array)
        || !array.asList().stream().allMatch(count -> count.toString().matches("[0-9]{1,18}"))) {
      throw damaged(name);
    }
    return array.asList().stream().mapToLong(JsonElement::getAsLong).toArray();
  }

  private static JsonObject describe(String name, Tensor tensor, Path file) {
    if (tensor.dataType() == DataType.STRING || name.equals(METADATA)) {
      throw new InvalidInputException(
          "%s: safetensors cannot hold '%s', of type %s; write .npz instead"
              .formatted(file, name, tensor.type()));
    }
    JsonObject fields = new JsonObject();
    fields.addProperty(DTYPE, code(tensor.dataType()));
    fields.add(SHAPE, array(tensor.shape().dims()));
    return fields;
  }

  private static JsonArray array(long... numbers) {
    JsonArray array = new JsonArray();
    Arrays.stream(numbers).forEach(array::add);
    return array;
  }

  private static String code(DataType type) {
    String kind = type.isFloating() ? "F" : type.isUnsigned() ? "U" : "I";
    return switch (type) {
      case BOOL -> "BOOL";
      case BFLOAT16 -> "BF16";
      case FLOAT8E4M3FN -> "F8_E4M3";
      case FLOAT8E4M3FNUZ -> "F8_E4M3FNUZ";
      case FLOAT8E5M2 -> "F8_E5M2";
      case FLOAT8E5M2FNUZ -> "F8_E5M2FNUZ";
      case FLOAT8E8M0 -> "F8_E8M0";
      case FLOAT4E2M1, INT4, UINT4, INT2, UINT2 ->
          throw new InvalidInputException("safetensors cannot hold " + type + "; cast it first");
      default -> kind + type.bitSize();
    };
  }

  private static DataType dataType(String code) {
    for (DataType type : DataType.values()) {
      if (type.bitSize() >= Byte.SIZE && code(type).equals(code)) {
        return type;
      }
    }
    throw new InvalidInputException("element type " + code + " is not supported");
  }

  private static InvalidInputException damaged(String field) {
    return new InvalidInputException("its '" + field + "' in the header is missing or damaged");
  }
}
