package io.benday.tile;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;

/** Where a tensor's elements lie in the tiles' memories, as pieces in row-major order. */
final class Access {
  /** Takes {@code count} elements of one chunk, {@code step} apart. */
  interface PieceVisitor {
    void visit(Variable variable, int chunk, int offset, int count, int step);
  }

  private static final int VARIABLE = 0;
  private static final int CHUNK = 1;
  private static final int OFFSET = 2;
  private static final int COUNT = 3;
  private static final int STEP = 4;
  private static final int FIELDS = 5;

  final DataType type;
  final long size;

  private final List<Variable> variables;
  private int[] pieces = new int[FIELDS];
  private int length;

  Access(TileTensor tensor) {
    type = tensor.dataType();
    size = tensor.size();
    variables = tensor.variables;
    tensor.ids().forEachRun(this::addRun);
    pieces = length == pieces.length ? pieces : Arrays.copyOf(pieces, length);
  }

  private void addRun(long firstId, long count, long step) {
    Variable variable = variables.get(Variable.numberOf(firstId));
    Mapping mapping = variable.completeMapping();
    long element = (int) firstId;
    for (long left = count; left > 0; ) {
      int interval = mapping.intervalOf((int) element);
      int start = mapping.starts[interval];
      long taken =
          Math.min(left, Indices.stepsWithin(start, mapping.starts[interval + 1], element, step));
      addPiece(
          variable.number,
          mapping.chunks[interval],
          mapping.offsets[interval] + (int) element - start,
          (int) taken,
          taken == 1 ? 1 : (int) step);
      element += taken * step;
      left -= taken;
    }
  }

  private void addPiece(int variable, int chunk, int offset, int count, int step) {
    int last = length - FIELDS;
    if (last >= 0
        && pieces[last + VARIABLE] == variable
        && pieces[last + CHUNK] == chunk
        && pieces[last + STEP] == step
        && pieces[last + OFFSET] + (long) pieces[last + COUNT] * step == offset) {
      pieces[last + COUNT] += count;
      return;
    }
    if (length == pieces.length) {
      pieces = Arrays.copyOf(pieces, 2 * length);
    }
    pieces[length + VARIABLE] = variable;
    pieces[length + CHUNK] = chunk;
    pieces[length + OFFSET] = offset;
    pieces[length + COUNT] = count;
    pieces[length + STEP] = step;
    length += FIELDS;
  }

  long bytes() {
    return size * type.byteSize();
  }

  int pieceCount() {
    return length / FIELDS;
  }

  int countOf(int piece) {
    return pieces[piece * FIELDS + COUNT];
  }

  int tileOf(int piece) {
    return variables
        .get(pieces[piece * FIELDS + VARIABLE])
        .mapping()
        .chunkTiles[pieces[piece * FIELDS + CHUNK]];
  }

  /** Visits some of one piece's elements. */
  void visit(int piece, int skipped, int count, PieceVisitor visitor) {
    int at = piece * FIELDS;
    int step = pieces[at + STEP];
    visitor.visit(
        variables.get(pieces[at + VARIABLE]),
        pieces[at + CHUNK],
        pieces[at + OFFSET] + skipped * step,
        count,
        step);
  }

  void forEachPiece(PieceVisitor visitor) {
    for (int piece = 0; piece < pieceCount(); piece++) {
      visit(piece, 0, countOf(piece), visitor);
    }
  }

  /** Returns whether the elements lie side by side, in order, in that tile's memory. */
  boolean isContiguousOn(int tile) {
    return pieceCount() == 1 && pieces[STEP] == 1 && tileOf(0) == tile;
  }

  /** Returns the memory itself of an access that is contiguous. */
  Tensor borrow(Memory memory) {
    return memory
        .chunk(pieces[VARIABLE], pieces[CHUNK])
        .rows(pieces[OFFSET], pieces[OFFSET] + size);
  }

  Tensor read(Memory memory) {
    Tensor gathered = Tensor.zeros(TensorType.of(type, size));
    transfer(memory, gathered, /* reading= */ true);
    return gathered;
  }

  void write(Memory memory, Tensor data) {
    transfer(memory, data, /* reading= */ false);
  }

  private void transfer(Memory memory, Tensor dense, boolean reading) {
    long position = 0;
    for (int at = 0; at < length; at += FIELDS) {
      Tensor chunk = memory.chunk(pieces[at + VARIABLE], pieces[at + CHUNK]);
      int step = pieces[at + STEP];
      int run = step == 1 ? pieces[at + COUNT] : 1;
      for (int done = 0; done < pieces[at + COUNT]; done += run, position += run) {
        long offset = pieces[at + OFFSET] + (long) done * step;
        if (reading) {
          dense.copyFrom(position, chunk, offset, run);
        } else {
          chunk.copyFrom(offset, dense, position, run);
        }
      }
    }
  }
}
