package io.benday.transforms.streamingmemory;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place where a node reads an off-chip tensor, numbered as in {@link Value.Use}. */
record Operand(int index, Value value) {

  /** Returns those of a node's operands that must be loaded for it. */
  static List<Operand> toLoad(Node reader, Set<Value> offChip, OpCatalog ops) {
    List<@Nullable Value> reads = new ArrayList<>(reader.inputs());
    reads.addAll(reader.captures());
    List<Operand> operands = new ArrayList<>();
    for (int index = 0; index < reads.size(); index++) {
      Value read = reads.get(index);
      if (read != null && offChip.contains(read)) {
        Operand operand = new Operand(index, read);
        if (!operand.isReadWhereItLies(reader) && !operand.decidesAShape(reader, ops)) {
          operands.add(operand);
        }
      }
    }
    return operands;
  }

  /** A lookup in a constant table touches a few rows of the mapped model, and a load all. */
  private boolean isReadWhereItLies(Node reader) {
    return (reader.is("Gather") && index == 0 && value.constant().isPresent())
        || Transfer.of(reader).stream()
            .anyMatch(each -> each.kind() == Transfer.Kind.REMOTE_LOAD && each.input() == index);
  }

  /** Such a constant, as Resize's scales are, is a setting and no weight. */
  private boolean decidesAShape(Node reader, OpCatalog ops) {
    if (value.constant().isEmpty()) {
      return false;
    }
    Operands withoutData =
        new Operands() {
          @Override
          public Node node() {
            return reader;
          }

          @Override
          public Optional<Tensor> findKnown(int input) {
            return input == index ? Optional.empty() : Operands.super.findKnown(input);
          }
        };
    return !ops.infer(withoutData).equals(ops.infer(Operands.of(reader)));
  }
}
