package io.benday.tile;

import io.benday.device.TileMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds up each tile's memory, step by step. */
final class MemorySweep {
  /** A guess at the code of one kind of vertex. */
  private static final int CODE_BYTES_PER_KIND = 400;

  private static final int LARGEST_NAMED = 5;

  private final Target target;
  private final Set<Variable> alwaysLive;
  private final long[] code;
  private final long[] always;
  private final long[] temporaryPeaks;
  private final List<MemoryUse.Moment> moments = new ArrayList<>();
  private long worstBytes;
  private Optional<String> overflow = Optional.empty();

  MemorySweep(Target target, Collection<Step> steps, Set<Variable> alwaysLive) {
    this.target = target;
    this.alwaysLive = alwaysLive;
    code = new long[target.tileCount()];
    always = new long[target.tileCount()];
    temporaryPeaks = new long[target.tileCount()];
    worstBytes = target.bytesPerTile();
    Map<String, BitSet> tilesByKind = new HashMap<>();
    for (Step step : steps) {
      step.footprint().code.addTo(code);
      step.footprint()
          .tilesByKind
          .forEach((kind, tiles) -> tilesByKind.computeIfAbsent(kind, _ -> new BitSet()).or(tiles));
    }
    tilesByKind.values().stream()
        .flatMapToInt(BitSet::stream)
        .forEach(tile -> code[tile] += CODE_BYTES_PER_KIND);
    alwaysLive.forEach(variable -> count(variable, always, 1));
  }

  void sweep(Script script, Lifetimes lifetimes) {
    long[] held = new long[target.tileCount()];
    Set<Variable> live = new LinkedHashSet<>();
    for (int line = 0; line < script.lines.size(); line++) {
      for (Variable variable : lifetimes.born.get(line)) {
        if (!alwaysLive.contains(variable) && live.add(variable)) {
          count(variable, held, 1);
        }
      }
      measure(script.lines.get(line), held, live);
      for (Variable variable : lifetimes.dying.get(line)) {
        if (live.remove(variable)) {
          count(variable, held, -1);
        }
      }
    }
  }

  private void measure(Script.Line line, long[] held, Set<Variable> live) {
    long[] buffers = new long[held.length];
    line.step().footprint().buffers.addTo(buffers);
    long total = 0;
    long most = -1;
    int fullest = 0;
    for (int tile = 0; tile < held.length; tile++) {
      long temporary = held[tile] + buffers[tile];
      temporaryPeaks[tile] = Math.max(temporaryPeaks[tile], temporary);
      total += temporary;
      if (code[tile] + always[tile] + temporary > most) {
        most = code[tile] + always[tile] + temporary;
        fullest = tile;
      }
    }
    moments.add(new MemoryUse.Moment(line.step().name(), line.labels(), total, most));
    if (most > worstBytes) {
      worstBytes = most;
      overflow = Optional.of(describe(line, fullest, buffers[fullest], live));
    }
  }

  private String describe(Script.Line line, int tile, long buffers, Set<Variable> live) {
    String largest =
        Stream.concat(alwaysLive.stream(), live.stream())
            .filter(variable -> bytesOn(tile, variable) > 0)
            .sorted(Comparator.comparingLong(variable -> -bytesOn(tile, variable)))
            .limit(LARGEST_NAMED)
            .map(
                variable ->
                    String.format(
                        Locale.ROOT, "'%s' (%,d)", variable.name, bytesOn(tile, variable)))
            .collect(Collectors.joining(", "));
    return String.format(
        Locale.ROOT,
        "tile %d of IPU %d needs %,d bytes in step '%s', and has %,d. Of those, %,d are always live, %,d are exchange buffers and %,d are code. Its largest tensors are %s",
        tile % target.tilesPerIpu(),
        tile / target.tilesPerIpu(),
        worstBytes,
        line.description(),
        target.bytesPerTile(),
        always[tile],
        buffers,
        code[tile],
        largest.isEmpty() ? "all on other tiles" : largest);
  }

  private static long bytesOn(int tile, Variable variable) {
    int chunk = Arrays.binarySearch(variable.mapping().chunkTiles, tile);
    return chunk < 0 ? 0 : variable.bytesIn(chunk);
  }

  private static void count(Variable variable, long[] bytes, int sign) {
    int[] tiles = variable.completeMapping().chunkTiles;
    for (int chunk = 0; chunk < tiles.length; chunk++) {
      bytes[tiles[chunk]] += sign * variable.bytesIn(chunk);
    }
  }

  MemoryUse result() {
    return new MemoryUse(
        IntStream.range(0, code.length)
            .mapToObj(tile -> new TileMemory(code[tile], always[tile], temporaryPeaks[tile]))
            .toList(),
        moments);
  }

  /** Describes the worst moment, if some tile has too little memory. */
  Optional<String> overflow() {
    return overflow;
  }
}
