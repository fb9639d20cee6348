package io.benday.ops.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.op.Evaluator;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExchangeOpsTest {
  private static PlainCompilation compile(String node) {
    return PlainCompilation.of("input x: float32[2]\nconstant two: int32[2] = [0, 1]\n" + node);
  }

  private static ValueType initOf(int code) {
    return compile("y = ai.graphcore::Init@1() shape=[3] data_type=" + code)
        .graph()
        .value("y")
        .type();
  }

  @Test
  void initReadsPopartsTypeCodesAndNotOnnxs() {
    assertThat(initOf(6)).isEqualTo(TensorType.of(DataType.INT32, 3));
    assertThat(initOf(8)).isEqualTo(TensorType.of(DataType.UINT32, 3));
    assertThat(initOf(11)).isEqualTo(TensorType.of(DataType.FLOAT32, 3));
    assertThat(initOf(12)).isEqualTo(TensorType.of(DataType.FLOAT16, 3));
    assertThatThrownBy(() -> initOf(40)).hasMessageContaining("float32 is 11");
  }

  @Test
  void aTransferNeedsABufferOneEntryAndTheRightOutputs() {
    assertThatThrownBy(() -> compile("y = ai.graphcore::RemoteLoad@1(x)"))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("'bufferid'");
    assertThatThrownBy(() -> compile("y = ai.graphcore::RemoteLoad@1(x, two) bufferid=0"))
        .hasMessageContaining("the entry must be one number");
    assertThatThrownBy(() -> compile("y = ai.graphcore::RemoteStore@1(x) bufferid=0"))
        .hasMessageContaining("takes 1 and gives 0");
  }

  @Test
  void aMultiExchangeMakesItsTransfersInOrder() {
    PlainCompilation compilation =
        compile(
            """
            old, new = ai.graphcore::MultiExchange@1(x, x, x) bufferid=[0,0,0] entries=[1,1,1] \
            indexed=[0,0,0] transfers=["RemoteLoad","RemoteStore","RemoteLoad"]
            """);
    Tensor x = Tensor.of(new float[] {1, 2});
    List<Datum> results =
        new Evaluator(compilation.ops(), () -> {}, new RemoteMemory(Options.NONE))
            .evaluate(compilation.graph().nodes().getFirst(), List.of(x, x, x));

    assertThat(((Tensor) results.get(0)).toFloatArray()).containsExactly(0, 0);
    assertThat(((Tensor) results.get(1)).toFloatArray()).containsExactly(1, 2);
  }
}
