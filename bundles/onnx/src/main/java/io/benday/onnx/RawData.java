package io.benday.onnx;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import io.benday.error.InvalidModelException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps weights away from protobuf, which would copy them onto the heap. In the messages that
 * protobuf parses and encodes, each {@code raw_data} field holds only a ticket for its bytes.
 */
final class RawData {
  private final List<MemorySegment> deposits = new ArrayList<>();

  /** Parses a file, with tickets in place of its raw data. */
  <M> M parse(MemorySegment file, Nesting kind, Parser<M> parser) {
    if (file.byteSize() == 0) {
      throw new InvalidModelException("the file is empty");
    }
    Pieces structure = Splicer.splice(file, kind, raw -> MemorySegment.ofArray(ticketFor(raw)));
    CodedInputStream in = CodedInputStream.newInstance(structure.toArray());
    in.setRecursionLimit(Nesting.deepestMessage());
    try {
      return parser.parseFrom(in);
    } catch (InvalidProtocolBufferException e) {
      // Protobuf has no type for this error.
      if (String.valueOf(e.getMessage()).contains("levels of nesting")) {
        throw Nesting.tooDeep();
      }
      throw new InvalidModelException("the file is damaged; copy or export it again", e);
    }
  }

  /** Encodes a message, with the raw data in place of its tickets. */
  Pieces restore(MessageLite message, Nesting kind) {
    return Splicer.splice(MemorySegment.ofArray(message.toByteArray()), kind, this::redeem);
  }

  ByteString deposit(MemorySegment raw) {
    return ByteString.copyFrom(ticketFor(raw));
  }

  MemorySegment redeem(ByteString ticket) {
    return redeem(MemorySegment.ofArray(ticket.toByteArray()));
  }

  private MemorySegment redeem(MemorySegment ticket) {
    return deposits.get(ticket.get(JAVA_INT_UNALIGNED, 0));
  }

  private byte[] ticketFor(MemorySegment raw) {
    byte[] ticket = new byte[Integer.BYTES];
    MemorySegment.ofArray(ticket).set(JAVA_INT_UNALIGNED, 0, deposits.size());
    deposits.add(raw);
    return ticket;
  }
}
