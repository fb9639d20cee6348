package io.benday.internal.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Collects bytes of any number: on the heap while they are few, else in a temporary file that is
 * then mapped. The file loses its name as it is opened (on Windows, as it is closed), so the system
 * frees it with the mapping, even when the process is killed.
 */
public final class Spool implements AutoCloseable {
  /** Fills a block of rows, the first of which has this position in the whole tensor. */
  @FunctionalInterface
  public interface Rows {
    void fill(long first, Tensor block);
  }

  private static final int HEAP_BYTES = 4 << 20;
  private static final int BLOCK_BYTES = 1 << 16;

  private byte[] buffer = new byte[0];
  private int buffered;
  private @Nullable FileChannel file;

  /** Returns the rest of a stream. */
  public static MemorySegment drain(InputStream in) throws IOException {
    return drain(in, _ -> {});
  }

  /** Tells a check the size of each block before it is kept. The check may throw. */
  public static MemorySegment drain(InputStream in, LongConsumer check) throws IOException {
    try (Spool spool = new Spool()) {
      byte[] block = new byte[BLOCK_BYTES];
      for (int count = in.read(block); count >= 0; count = in.read(block)) {
        check.accept(count);
        spool.append(MemorySegment.ofArray(block).asSlice(0, count));
      }
      return spool.finish();
    }
  }

  /** Makes a tensor of rank 1 or more. Unless it holds strings, it need not fit the heap. */
  public static Tensor tensor(TensorType type, Rows rows) {
    if (type.dataType() == DataType.STRING || type.byteSize() <= HEAP_BYTES) {
      Tensor whole = Tensor.zeros(type);
      rows.fill(0, whole);
      return whole;
    }
    long count = type.shape().dim(0);
    long step = Math.max(1, BLOCK_BYTES / (type.byteSize() / count));
    Tensor scratch = Tensor.zeros(type.withShape(type.shape().withDim(0, step)));
    try (Spool spool = new Spool()) {
      for (long first = 0; first < count; first += step) {
        Tensor block = scratch.rows(0, Math.min(step, count - first));
        rows.fill(first, block);
        spool.append(block.bytes());
      }
      return Tensor.wrap(type, spool.finish());
    }
  }

  public void append(MemorySegment bytes) {
    for (long at = 0; at < bytes.byteSize(); ) {
      if (buffered == HEAP_BYTES) {
        spill();
      }
      int count = (int) Math.min(bytes.byteSize() - at, HEAP_BYTES - buffered);
      if (buffered + count > buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.min(HEAP_BYTES, 2 * (buffered + count)));
      }
      MemorySegment.copy(bytes, at, MemorySegment.ofArray(buffer), buffered, count);
      buffered += count;
      at += count;
    }
  }

  /** Returns all that was appended. It outlives this spool. */
  public MemorySegment finish() {
    if (file == null) {
      return MemorySegment.ofArray(Arrays.copyOf(buffer, buffered));
    }
    FileChannel whole = spill();
    try {
      return whole.map(FileChannel.MapMode.READ_ONLY, 0, whole.size(), Arena.ofAuto());
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private FileChannel spill() {
    try {
      if (file == null) {
        file =
            FileChannel.open(Files.createTempFile("benday-", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      ByteBuffer pending = ByteBuffer.wrap(buffer, 0, buffered);
      while (pending.hasRemaining()) {
        file.write(pending);
      }
      buffered = 0;
      return file;
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  private static InvalidInputException noRoom(IOException failure) {
    return new InvalidInputException(
        ("this much data needs a temporary file, and %s does not take it (%s); make room there, or"
                + " name another folder with -Djava.io.tmpdir")
            .formatted(System.getProperty("java.io.tmpdir"), FileBytes.reason(failure)),
        failure);
  }
}
