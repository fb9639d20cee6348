package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.testkit.OpCheck;

final class ExchangeSamples extends Samples {
  ExchangeSamples() {
    add(OpCheck.of(OpId.graphcore("HostLoad")).on(spread(2, 3)));
    add(OpCheck.of(OpId.graphcore("HostStore")).on(spread(2, 3)));
    noGradient(NO_FLOAT_OPERAND, "ai.graphcore::Init", "ai.graphcore::RemoteLoad");
    noGradient("it has no result", "ai.graphcore::RemoteStore");
    noGradient("transfers merge after differentiation", "ai.graphcore::MultiExchange");
  }
}
