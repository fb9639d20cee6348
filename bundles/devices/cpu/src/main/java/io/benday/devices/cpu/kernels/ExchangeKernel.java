package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Transfers that give floats, each as one copy straight into the arena. */
@Component(service = CpuKernel.class)
public final class ExchangeKernel extends BuiltInKernel {
  public ExchangeKernel() {
    super(
        Transfer.Kind.REMOTE_LOAD.op(),
        Transfer.Kind.HOST_LOAD.op(),
        Transfer.Kind.HOST_STORE.op(),
        Transfer.MULTI_EXCHANGE);
  }

  @Override
  public Routine prepare(Setup setup) {
    List<Transfer> transfers = Transfer.of(setup.node());
    List<TensorType> types = setup.node().outputs().stream().map(Value::tensorType).toList();
    return frame -> {
      for (Transfer transfer : transfers) {
        transfer.run(
            frame::remote, frame::tensor, index -> over(frame.output(index), types.get(index)));
      }
    };
  }

  private static Tensor over(Span place, TensorType type) {
    MemorySegment array = MemorySegment.ofArray(place.array());
    return Tensor.wrap(type, array.asSlice((long) place.offset() * Float.BYTES, type.byteSize()));
  }
}
