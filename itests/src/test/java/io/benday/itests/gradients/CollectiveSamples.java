package io.benday.itests.gradients;

import io.benday.internal.compiler.Replicas;
import io.benday.testkit.OpCheck;

final class CollectiveSamples extends Samples {
  CollectiveSamples() {
    add(OpCheck.of(Replicas.ALL_REDUCE).outputs(2).on(spread(2, 3), positive(2, 3)));
    add(OpCheck.of(Replicas.ALL_GATHER).outputs(2).on(spread(2), positive(1, 3)));
    add(
        OpCheck.of(Replicas.REDUCE_SCATTER)
            .with(Replicas.IPUS, new long[] {0, 1})
            .outputs(4)
            .on(spread(3, 3), positive(3, 3), spread(2), positive(2)));
  }
}
