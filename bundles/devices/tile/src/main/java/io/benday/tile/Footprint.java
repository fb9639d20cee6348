package io.benday.tile;

import io.benday.error.InvalidModelException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a step reads and writes, and the memory that it needs beside its variables. */
final class Footprint {
  final Set<Variable> read = new LinkedHashSet<>();
  final Set<Variable> overwritten = new LinkedHashSet<>();
  final Map<Variable, BitSet> partlyWritten = new LinkedHashMap<>();

  /** For each tile, the bytes of buffers that last as long as the step. */
  final TileBytes buffers;

  /** For each tile, the bytes of exchange code and vertex descriptions. */
  final TileBytes code;

  /** The tiles that need the code of each kind of vertex. */
  final Map<String, BitSet> tilesByKind = new HashMap<>();

  private final Target target;
  private final BitSet ipus = new BitSet();

  Footprint(Target target) {
    this.target = target;
    buffers = new TileBytes(target.tileCount());
    code = new TileBytes(target.tileCount());
  }

  /** Is called once, when the step is complete. */
  void seal() {
    buffers.seal();
    code.seal();
  }

  void involve(int tile) {
    ipus.set(tile / target.tilesPerIpu());
  }

  List<Integer> ipus() {
    return ipus.stream().boxed().toList();
  }

  void reads(Access access) {
    access.forEachPiece((variable, _, _, _, _) -> read.add(variable));
  }

  /** Takes all that the step writes at once, to see that no element is written twice. */
  void writes(String step, List<TileTensor> tensors) {
    Coverage written = new Coverage();
    tensors.forEach(written::add);
    for (Variable variable : written.variables()) {
      BitSet bits = written.bitsOf(variable);
      if (variable.data != null) {
        throw new InvalidModelException(
            "step '" + step + "' writes to the constant '" + variable.name + "'");
      } else if (bits.cardinality() == variable.size) {
        overwritten.add(variable);
      } else {
        partlyWritten.put(variable, bits);
      }
    }
    if (written.count() < tensors.stream().mapToLong(TileTensor::size).sum()) {
      throw new InvalidModelException(
          "step '%s' writes an element twice, in %s"
              .formatted(
                  step,
                  written.variables().stream()
                      .map(variable -> "'" + variable.name + "'")
                      .collect(Collectors.joining(" or "))));
    }
  }
}
