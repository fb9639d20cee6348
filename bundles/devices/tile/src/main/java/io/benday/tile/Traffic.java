package io.benday.tile;

import io.benday.device.Cost;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;

/** Counts one exchange. Data that several tiles want is sent once, and each of them receives it. */
final class Traffic {
  /** An instruction at each end of a message. */
  private static final int CODE_BYTES_PER_END = 4;

  private final Target target;
  private final Footprint footprint;
  private final long[] sent;
  private final long[] received;
  private final long[] copied;
  private final long[] linkBytesByIpu;

  /** The elements that leave their tile, numbered chunk after chunk. */
  private final Coverage multicast = new Coverage();

  private int lastSender = -1;
  private int lastReceiver = -1;

  Traffic(Target target, Footprint footprint) {
    this.target = target;
    this.footprint = footprint;
    sent = new long[target.tileCount()];
    received = new long[target.tileCount()];
    copied = new long[target.tileCount()];
    linkBytesByIpu = new long[target.ipus()];
  }

  /** Counts bringing a piece of a variable to a tile. */
  void fetch(Variable variable, int chunk, int offset, int count, int step, int tile) {
    Mapping mapping = variable.mapping();
    int source = mapping.chunkTiles[chunk];
    long bytes = (long) count * variable.type.byteSize();
    if (source != tile) {
      Coverage.set(multicast.bitsOf(variable), mapping.chunkStarts[chunk] + offset, count, step);
    }
    deliver(source, tile, bytes);
  }

  /** Counts moving a buffer from one tile to another. */
  void move(int source, int destination, long bytes) {
    sent[source] += source == destination ? 0 : bytes;
    deliver(source, destination, bytes);
  }

  private void deliver(int source, int destination, long bytes) {
    footprint.involve(source);
    footprint.involve(destination);
    if (source == destination) {
      copied[source] += bytes;
      return;
    }
    received[destination] += bytes;
    if (source / target.tilesPerIpu() != destination / target.tilesPerIpu()) {
      linkBytesByIpu[source / target.tilesPerIpu()] += bytes;
    }
    if (source != lastSender || destination != lastReceiver) {
      footprint.code.add(source, CODE_BYTES_PER_END);
      footprint.code.add(destination, CODE_BYTES_PER_END);
    }
    lastSender = source;
    lastReceiver = destination;
  }

  /** Returns the cost of the exchange, with the sync before it if anything moves between tiles. */
  Cost cost() {
    long[] sending = sent.clone();
    for (Variable variable : multicast.variables()) {
      Mapping mapping = variable.mapping();
      BitSet bits = multicast.bitsOf(variable);
      for (int chunk = 0; chunk < mapping.chunkTiles.length; chunk++) {
        long count =
            bits.get(mapping.chunkStarts[chunk], mapping.chunkStarts[chunk + 1]).cardinality();
        sending[mapping.chunkTiles[chunk]] += count * variable.type.byteSize();
      }
    }
    long busiest = Math.max(most(sending), most(received));
    long linked = Arrays.stream(linkBytesByIpu).sum();
    long cycles =
        ExchangeModel.exchangeCycles(busiest)
            + ExchangeModel.linkCycles(target, most(linkBytesByIpu))
            + ExchangeModel.localCopyCycles(most(copied));
    long onChipSync = busiest > 0 ? ExchangeModel.SYNC_CYCLES : 0;
    return new Cost(
        linked > 0 ? ExchangeModel.syncCyclesBetweenIpus(target) : onChipSync,
        cycles,
        0,
        Arrays.stream(received).sum(),
        linked,
        0,
        0,
        Collections.emptySortedMap());
  }

  private static long most(long[] counts) {
    return Arrays.stream(counts).max().orElse(0);
  }
}
