package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.PatternLevel;
import io.benday.pass.Transform;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Gives each reader its own copy of a node that only shifts or scales a large tensor, as the steps
 * of a norm do. Each copy then fuses with its reader, which reads as much memory as before, and the
 * node's result is never written.
 */
@Component(service = Transform.class)
public final class RepeatBroadcasts extends CpuPass {
  /** A smaller result stays in the cache, where writing it costs little. */
  private static final int LEAST_ELEMENTS = 16 * 1024;

  /** Also keeps the copies of a long chain from multiplying. */
  private static final int MAX_READERS = 6;

  public RepeatBroadcasts() {
    super("ChannelsLast", "FuseAttention", "FuseEpilogues");
  }

  @Override
  void rewrite(Editor editor) {
    if (!editor.compilation().patterns().isEnabled("FuseElementwise", PatternLevel.DEFAULT)) {
      return;
    }
    for (Node node : editor.schedule().reversed()) {
      if (!editor.isFreeFloat(node) || !isCheap(node)) {
        continue;
      }
      Value result = node.output(0);
      List<Node> readers = result.uses().stream().map(Value.Use::node).distinct().toList();
      if (readers.size() > 1
          && readers.size() <= MAX_READERS
          && readers.stream().allMatch(reader -> canTakeIn(editor, reader, node))) {
        readers.forEach(reader -> repeat(editor, node, reader));
        editor.removeUnused(List.of(result));
      }
    }
  }

  private static boolean isCheap(Node node) {
    Value result = node.output(0);
    return (node.is("Add") || node.is("Sub") || node.is("Mul"))
        && Spellings.covers(node)
        && node.settings().role() != Role.UPDATE
        && node.orderedAfter().isEmpty()
        && node.orderedBefore().isEmpty()
        && !result.isExported()
        && result.shape().size() >= LEAST_ELEMENTS
        && node.reads().stream().anyMatch(read -> 8 * read.shape().size() <= result.shape().size());
  }

  private static boolean canTakeIn(Editor editor, Node reader, Node node) {
    Settings own = node.settings();
    return editor.isFree(reader)
        && FuseElementwise.mayEndAGroup(reader)
        && FuseElementwise.domain(reader).equals(node.output(0).shape())
        && reader.settings().mayMergeWith(own.withRole(reader.settings().role()))
        && reader.settings().priority() == own.priority();
  }

  private static void repeat(Editor editor, Node node, Node reader) {
    Value copy = editor.emitterFor(reader).op(node.op(), node.inputs()).output();
    for (int index = 0; index < reader.inputCount(); index++) {
      if (reader.hasInput(index) && reader.input(index).equals(node.output(0))) {
        reader.setInput(index, copy);
      }
    }
  }
}
