package io.benday.transforms.replicate;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The IPUs that do the same work for different replicas.
 *
 * @param firstIpu that of replica 0
 */
record Peers(Compilation compilation, int firstIpu, int count, String nodeName) {
  /** Returns the IPUs that hold a weight. */
  static Peers of(Compilation compilation, String weight) {
    int ipu = compilation.training().orElseThrow().ipuOf(weight).orElse(0);
    return new Peers(
        compilation, ipu, Replicas.count(compilation.options()), "update of " + weight);
  }

  <T> List<T> each(IntFunction<T> ofReplica) {
    return IntStream.range(0, count).mapToObj(ofReplica).toList();
  }

  Emitter on(int replica) {
    Settings settings = Settings.DEFAULT.withRole(Role.UPDATE).withIpu(firstIpu + replica);
    return new Emitter(compilation.ops(), compilation.graph(), settings, nodeName);
  }

  /** Emits a collective on a value of each replica's, and returns the result of each. */
  List<Value> exchange(OpId collective, List<Value> values) {
    long[] ipus = LongStream.range(firstIpu, firstIpu + count).toArray();
    return on(0).op(collective, values).with(Replicas.IPUS, ipus).outputs(count);
  }
}
