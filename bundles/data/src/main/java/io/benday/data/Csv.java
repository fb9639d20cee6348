package io.benday.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.benday.internal.io.AtomicFile;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;

/** One tensor as CSV, with a line for each position along its first axis. */
final class Csv {
  private Csv() {}

  static Tensor read(MemorySegment bytes) {
    return Sheet.read(bytes, CsvLayout.Header.OPTIONAL).toTensor();
  }

  static AtomicFile.Content encode(Tensor tensor) {
    Tensor cells = tensor.dataType() == DataType.BOOL ? tensor.cast(DataType.UINT8) : tensor;
    int rank = cells.shape().rank();
    long width = rank == 0 ? 1 : cells.shape().size(1, rank);
    return out -> {
      CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out, UTF_8);
      try {
        for (long start = 0; start < cells.size(); start += width) {
          csv.writeRecord(LongStream.range(start, start + width).mapToObj(cells::format).toList());
        }
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      csv.flush();
    };
  }
}
