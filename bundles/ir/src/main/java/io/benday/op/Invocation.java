package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.function.Function;
import org.osgi.annotation.versioning.ProviderType;

/** One run of one node, as its {@link PlainKernel} sees it. Every type and shape is known. */
@ProviderType
public interface Invocation extends Operands {
  /**
   * Returns an input's data, which must not be written to or kept.
   *
   * @throws InvalidModelException if it is left out, or is no tensor
   */
  Tensor input(int index);

  /** Returns an input that need not be a tensor. */
  Datum datum(int index);

  /** Returns the tensor to fill, of the inferred type and all zeros at first. */
  Tensor output(int index);

  /** Gives an output that the kernel made itself, as it must where inference leaves it open. */
  void setOutput(int index, Datum datum);

  /**
   * Returns the form that a kernel makes of the node's attributes, such as a look-up table. It is
   * made once and shared by a session's runs and threads, so it must be immutable, and follow from
   * the attributes and the opset alone.
   */
  <T> T prepared(Class<T> kind, Function<Attributes, T> prepare);

  /** Returns the ops of this run, for a kernel that evaluates a graph. */
  OpCatalog ops();

  /** Readies the subgraph in an attribute, with the data of the node's captures bound. */
  Subgraph subgraph(String attribute);

  /** Returns the data of the node's captures. */
  List<Datum> captured();

  /** Returns the session's options. */
  Options options();

  /** Returns the session's remote buffers. */
  RemoteMemory remote();

  /** Throws if the run has been cancelled. A long loop calls this now and then. */
  void checkCancelled();
}
