package io.benday.ops.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The 32-bit MurmurHash3 of each string's UTF-8, or of each number's little-endian bytes. */
@Component(service = OpDefinition.class)
public final class MurmurHash3 implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId("com.microsoft", "MurmurHash3", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType type = operands.tensor(0);
    if (type.dataType() != DataType.STRING && type.dataType().byteSize() < Integer.BYTES) {
      throw operands.invalid("input 0 must hold strings or numbers of 32 or 64 bits, not " + type);
    }
    boolean positive = operands.attributes().getFlag("positive", true);
    return List.of(type.withDataType(positive ? DataType.UINT32 : DataType.INT32));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    int seed = (int) call.attributes().getInt("seed", 0);
    for (long at = 0; at < x.size(); at++) {
      call.output(0).setLong(at, hash(bytes(x, at), seed));
    }
  }

  private static byte[] bytes(Tensor x, long at) {
    if (x.dataType() == DataType.STRING) {
      return x.getString(at).getBytes(UTF_8);
    }
    byte[] bytes = new byte[x.dataType().byteSize()];
    MemorySegment.ofArray(bytes).copyFrom(x.bytes().asSlice(at * bytes.length, bytes.length));
    return bytes;
  }

  private static int hash(byte[] bytes, int seed) {
    int hash = seed;
    int word = 0;
    for (int at = 0; at < bytes.length; at++) {
      word |= Byte.toUnsignedInt(bytes[at]) << (8 * (at % 4));
      if (at % 4 == 3) {
        hash = Integer.rotateLeft(hash ^ scramble(word), 13) * 5 + 0xe6546b64;
        word = 0;
      }
    }
    hash ^= scramble(word) ^ bytes.length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  private static int scramble(int word) {
    return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
  }
}
