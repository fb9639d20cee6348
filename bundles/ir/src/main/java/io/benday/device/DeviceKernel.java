package io.benday.device;

import io.benday.ir.OpId;
import io.benday.op.OpSpecialist;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** One device's own way to run some ops. A device that takes kernels extends this interface. */
@ConsumerType
public interface DeviceKernel extends OpSpecialist {
  /** Returns the ops that it runs, at whatever version. */
  Set<OpId> ops();

  /** Returns the name that profiles and messages use: by default, its class's simple name. */
  @Override
  default String name() {
    return getClass().getSimpleName();
  }
}
