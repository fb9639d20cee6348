package io.benday.op;

import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import org.osgi.annotation.versioning.ProviderType;

/** One run of one node, as its {@link PlainKernel} sees it. Every type and shape is known. */
@ProviderType
public interface Invocation extends Operands {
  Tensor input(int index);

  /** Returns an input that need not be a tensor. */
  Datum datum(int index);

  /** Returns the tensor to fill, of the inferred type and all zeros at first. */
  Tensor output(int index);

  /** Gives an output that the kernel made itself, as it must where inference leaves it open. */
  void setOutput(int index, Datum datum);

  /** Returns the ops of this run, for a kernel that evaluates a graph. */
  OpCatalog ops();

  /** Returns the session's remote buffers. */
  RemoteMemory remote();

  /** Throws if the run has been cancelled. A long loop calls this now and then. */
  void checkCancelled();
}
