package io.benday.onnx;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import io.benday.error.InvalidModelException;
import java.lang.foreign.MemorySegment;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Swaps the content of every {@code raw_data} field in an encoded message, and mends the lengths of
 * the messages around it. It never looks at the content, so weights are not even paged in.
 */
final class Splicer {
  private final MemorySegment bytes;
  private final UnaryOperator<MemorySegment> swap;
  private long position;

  private Splicer(MemorySegment bytes, UnaryOperator<MemorySegment> swap) {
    this.bytes = bytes;
    this.swap = swap;
  }

  static Pieces splice(MemorySegment message, Nesting kind, UnaryOperator<MemorySegment> swap) {
    Pieces changed = new Splicer(message, swap).content(kind, message.byteSize(), 0);
    return changed == null ? new Pieces().add(message) : changed;
  }

  /** Moves on to {@code end}, and returns what replaces the bytes passed: null if nothing does. */
  private @Nullable Pieces content(Nesting kind, long end, int depth) {
    if (kind == Nesting.RAW_DATA) {
      MemorySegment raw = slice(position, end);
      position = end;
      return new Pieces().add(swap.apply(raw));
    }
    if (depth > Nesting.deepestMessage()) {
      throw Nesting.tooDeep();
    }
    Pieces result = null;
    long keptUpTo = position;
    while (position < end) {
      int tag = (int) varint(end, depth);
      long lengthAt = position;
      long fieldEnd = endOfField(tag, end, depth);
      Nesting child =
          WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
              ? kind.child(WireFormat.getTagFieldNumber(tag))
              : null;
      Pieces changed = child == null ? null : content(child, fieldEnd, depth + 1);
      if (changed != null) {
        result = result == null ? new Pieces() : result;
        result.add(slice(keptUpTo, lengthAt)).add(encode(changed.byteSize())).add(changed);
        keptUpTo = fieldEnd;
      }
      position = fieldEnd;
    }
    return result == null ? null : result.add(slice(keptUpTo, end));
  }

  /** Moves past the field's length, if it has one. */
  private long endOfField(int tag, long end, int depth) {
    if (WireFormat.getTagFieldNumber(tag) == 0) {
      throw damaged();
    }
    long length =
        switch (WireFormat.getTagWireType(tag)) {
          case WireFormat.WIRETYPE_VARINT -> {
            varint(end, depth);
            yield 0;
          }
          case WireFormat.WIRETYPE_FIXED32 -> Integer.BYTES;
          case WireFormat.WIRETYPE_FIXED64 -> Long.BYTES;
          case WireFormat.WIRETYPE_LENGTH_DELIMITED -> varint(end, depth);
          default -> throw damaged();
        };
    if (length < 0 || length > end - position) {
      throw overrun(depth);
    }
    return position + length;
  }

  private long varint(long end, int depth) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      if (position == end) {
        throw overrun(depth);
      }
      byte next = bytes.get(JAVA_BYTE, position++);
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw damaged();
  }

  private static MemorySegment encode(long length) {
    byte[] varint = new byte[CodedOutputStream.computeUInt64SizeNoTag(length)];
    for (int i = 0; i < varint.length; i++) {
      int more = i < varint.length - 1 ? 0x80 : 0;
      varint[i] = (byte) (((length >>> (7 * i)) & 0x7f) | more);
    }
    return MemorySegment.ofArray(varint);
  }

  private MemorySegment slice(long from, long to) {
    return bytes.asSlice(from, to - from);
  }

  /** A cut shows in the outermost message, as that is checked before those inside it. */
  private InvalidModelException overrun(int depth) {
    return depth > 0
        ? damaged()
        : new InvalidModelException(
            "the file is truncated: it ends inside a field, after %d bytes; copy or export it again"
                .formatted(bytes.byteSize()));
  }

  private InvalidModelException damaged() {
    return new InvalidModelException(
        "the file is damaged near byte " + position + "; copy or export it again");
  }
}
