package io.benday.internal.compiler;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import java.util.stream.LongStream;

/**
 * How replicas lie in one graph, and the ops that join them. Of R replicas, replica r has its IPU i
 * on the machine's IPU i R + r.
 *
 * <p>A collective has an input and an output for each replica. One that stands for several tensors
 * has all those of the first tensor, then those of the second, and so on.
 */
public final class Replicas {
  /** How many replicas share each batch. */
  public static final Option<Long> COUNT = Option.integer("replicationFactor", 1, 1);

  /** Gives every replica the sum of all inputs. */
  public static final OpId ALL_REDUCE = OpId.graphcore("ReplicatedAllReduce");

  /** Gives each replica its {@linkplain #shardStart shard} of the sum of all inputs, flat. */
  public static final OpId REDUCE_SCATTER = OpId.graphcore("ReplicatedReduceScatter");

  /** Gives every replica all shards, joined and flat. */
  public static final OpId ALL_GATHER = OpId.graphcore("ReplicatedAllGather");

  /** A collective's IPU for each replica. By default each input is a replica, on IPU 0, 1, ... */
  public static final String IPUS = "ipus";

  private static final String MARK = "___replica";

  private Replicas() {}

  public static int count(Options options) {
    return Math.clamp(options.get(COUNT), 1, Integer.MAX_VALUE);
  }

  public static boolean isCollective(Node node) {
    return node.is(ALL_REDUCE) || node.is(REDUCE_SCATTER) || node.is(ALL_GATHER);
  }

  /** Returns a collective's {@link #IPUS}. */
  public static long[] ipusOf(Node collective) {
    return collective.attributes().has(IPUS)
        ? collective.attributes().getInts(IPUS)
        : LongStream.range(0, collective.inputCount()).toArray();
  }

  /** Returns where a replica's shard of that many elements starts. It ends where the next does. */
  public static long shardStart(long size, int replica, int replicas) {
    return size * replica / replicas;
  }

  /** Returns the name of a replica's own form of a value. Replica 0 keeps the name. */
  public static String nameOn(int replica, String name) {
    return replica == 0 ? name : name + MARK + replica;
  }

  /** Undoes {@link #nameOn}. */
  public static String originalOf(String name) {
    int mark = name.lastIndexOf(MARK);
    return mark < 0 ? name : name.substring(0, mark);
  }
}
