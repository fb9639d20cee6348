package io.benday.internal.compiler;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One copy between the device and a remote buffer or the host. A {@code MultiExchange} node makes
 * several, in their order, and each other exchange node makes one.
 *
 * @param buffer the remote buffer's id, or -1 for the host
 * @param entries how many entries the node says that the buffer has
 * @param holds the weight or state that the buffer keeps, which is then a load's input too
 * @param input the node's input that is stored or passed on, or whose type a load takes
 * @param indexed whether the input after that one picks the entry, which is 0 otherwise
 * @param output the node's output that it fills, or -1 for a remote store
 */
public record Transfer(
    Kind kind,
    int buffer,
    int entries,
    Optional<String> holds,
    int input,
    boolean indexed,
    int output) {

  public static final OpId INIT = OpId.graphcore("Init");
  public static final OpId MULTI_EXCHANGE = OpId.graphcore("MultiExchange");

  /** The attribute with the buffer's id. */
  public static final String BUFFER = "bufferid";

  /** The optional attribute with the buffer's number of entries. */
  public static final String ENTRIES = "entries";

  /** The attribute with the name of what a compiler-made buffer keeps. */
  public static final String HOLDS = "holds";

  private static final String KINDS = "transfers";
  private static final String INDEXED = "indexed";
  private static final List<Kind> ALL_KINDS = List.of(Kind.values());

  /** The ops that make one transfer. */
  public enum Kind {
    REMOTE_LOAD("RemoteLoad"),
    REMOTE_STORE("RemoteStore"),
    HOST_LOAD("HostLoad"),
    HOST_STORE("HostStore");

    private final String type;

    Kind(String type) {
      this.type = type;
    }

    public OpId op() {
      return OpId.graphcore(type);
    }

    public boolean isRemote() {
      return this == REMOTE_LOAD || this == REMOTE_STORE;
    }

    private static Optional<Kind> named(String type) {
      return ALL_KINDS.stream().filter(kind -> kind.type.equals(type)).findAny();
    }
  }

  /** Returns whether a node makes transfers. */
  public static boolean isExchange(Node node) {
    return node.op().domain().equals(OpId.GRAPHCORE)
        && (node.is(MULTI_EXCHANGE) || Kind.named(node.op().type()).isPresent());
  }

  /**
   * Returns a node's transfers: none, if it is of another op.
   *
   * @throws InvalidModelException if its attributes, inputs and outputs do not fit together
   */
  public static List<Transfer> of(Node node) {
    if (!isExchange(node)) {
      return List.of();
    }
    List<Transfer> transfers =
        node.is(MULTI_EXCHANGE) ? several(node.attributes()) : List.of(single(node));
    Transfer last = transfers.getLast();
    int inputs = last.input + (last.indexed ? 2 : 1);
    long outputs = transfers.stream().filter(transfer -> transfer.output >= 0).count();
    boolean surplus = IntStream.range(inputs, node.inputCount()).anyMatch(node::hasInput);
    if (surplus || node.inputCount() < inputs || node.outputs().size() != outputs) {
      throw new InvalidModelException(
          "it has %d inputs and %d outputs, but takes %d and gives %d"
              .formatted(node.inputCount(), node.outputs().size(), inputs, outputs));
    }
    return transfers;
  }

  private static Transfer single(Node node) {
    Kind kind = Kind.named(node.op().type()).orElseThrow();
    Attributes attributes = node.attributes();
    return checked(
        kind,
        attributes.getInt(BUFFER, -1),
        attributes.getInt(ENTRIES, 1),
        attributes.getString(HOLDS, ""),
        0,
        kind.isRemote() && node.hasInput(1),
        0);
  }

  private static List<Transfer> several(Attributes attributes) {
    List<String> kinds = attributes.getStrings(KINDS);
    long[] buffers = attributes.getInts(BUFFER);
    long[] entries = attributes.getInts(ENTRIES);
    long[] indexed = attributes.getInts(INDEXED);
    List<String> holds =
        attributes.has(HOLDS)
            ? attributes.getStrings(HOLDS)
            : Collections.nCopies(kinds.size(), "");
    if (kinds.isEmpty()
        || IntStream.of(buffers.length, entries.length, indexed.length, holds.size())
            .anyMatch(length -> length != kinds.size())) {
      throw new InvalidModelException("each attribute must have an item for each of the transfers");
    }
    List<Transfer> transfers = new ArrayList<>();
    int input = 0;
    int output = 0;
    for (int i = 0; i < kinds.size(); i++) {
      String type = kinds.get(i);
      Kind kind =
          Kind.named(type)
              .orElseThrow(() -> new InvalidModelException("'" + type + "' is no transfer"));
      Transfer next =
          checked(kind, buffers[i], entries[i], holds.get(i), input, indexed[i] != 0, output);
      transfers.add(next);
      input += next.indexed ? 2 : 1;
      output += next.output < 0 ? 0 : 1;
    }
    return transfers;
  }

  private static Transfer checked(
      Kind kind, long buffer, long entries, String holds, int input, boolean indexed, int output) {
    if (kind.isRemote() && (buffer < 0 || buffer > Integer.MAX_VALUE)) {
      throw new InvalidModelException(
          "it names no remote buffer; give it the attribute '%s', from 0 to %d"
              .formatted(BUFFER, Integer.MAX_VALUE));
    }
    if (entries < 1 || entries > Integer.MAX_VALUE) {
      throw new InvalidModelException(
          "'%s' must be from 1 to %d, not %d".formatted(ENTRIES, Integer.MAX_VALUE, entries));
    }
    return new Transfer(
        kind,
        kind.isRemote() ? (int) buffer : -1,
        (int) entries,
        holds.isEmpty() ? Optional.empty() : Optional.of(holds),
        input,
        indexed,
        kind == Kind.REMOTE_STORE ? -1 : output);
  }

  /**
   * Returns the attributes of a {@code MultiExchange} that makes these transfers. Its inputs and
   * outputs are theirs, one after another.
   */
  public static Attributes describe(List<Transfer> transfers) {
    List<String> kinds = transfers.stream().map(each -> each.kind.type).toList();
    List<String> holds = transfers.stream().map(each -> each.holds.orElse("")).toList();
    Attributes attributes =
        Attributes.NONE
            .with(KINDS, new Attribute.OfStrings(kinds))
            .with(BUFFER, transfers.stream().mapToLong(Transfer::buffer).toArray())
            .with(ENTRIES, transfers.stream().mapToLong(Transfer::entries).toArray())
            .with(INDEXED, transfers.stream().mapToLong(each -> each.indexed ? 1 : 0).toArray());
    return holds.stream().allMatch(String::isEmpty)
        ? attributes
        : attributes.with(HOLDS, new Attribute.OfStrings(holds));
  }

  /**
   * Makes the copy.
   *
   * @param inputs the node's inputs, by index
   * @param outputs the tensors that the node's outputs go into
   */
  public void run(
      Supplier<RemoteMemory> memory, IntFunction<Tensor> inputs, IntFunction<Tensor> outputs) {
    if (kind.isRemote() && holds.isEmpty()) {
      runOnEntry(memory.get(), inputs, outputs);
    } else if (kind == Kind.REMOTE_STORE) {
      memory.get().put(holds.orElseThrow(), inputs.apply(input));
    } else {
      // The input is the data itself, where the host or the session keeps it.
      Tensor source = inputs.apply(input);
      outputs.apply(output).copyFrom(0, source, 0, source.size());
    }
  }

  private void runOnEntry(
      RemoteMemory memory, IntFunction<Tensor> inputs, IntFunction<Tensor> outputs) {
    long entry = indexed ? inputs.apply(input + 1).getLong(0) : 0;
    memory.declare(buffer, entries);
    if (kind == Kind.REMOTE_LOAD) {
      memory.load(buffer, entry, outputs.apply(output));
    } else {
      memory.store(buffer, entry, inputs.apply(input));
    }
  }
}
