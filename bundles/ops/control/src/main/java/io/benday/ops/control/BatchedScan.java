package io.benday.ops.control;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.NodeDraft;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Scan as opset 8 has it. Every operand has a batch axis first, the scanned ones have time second,
 * and input 0 may give each row's length. Scan outputs are zero beyond that length.
 */
@Component(service = OpDefinition.class)
public final class BatchedScan extends SpelledAsLoop {

  @Override
  public OpId id() {
    return OpId.onnx("Scan").since(8);
  }

  @Override
  void check(Operands operands) {
    Scan.checkBody(operands, operands.inputCount() - 1);
  }

  /** A loop over the batch, with a later opset's Scan for each row. */
  @Override
  public List<Value> decompose(Expansion parts) {
    List<Value> batched = inputs(parts, 1, parts.inputCount());
    int scanned = (int) parts.attributes().getInt(Scan.SCANNED);
    int states = batched.size() - scanned;

    ForLoop loop = new ForLoop(parts);
    Emitter body = loop.body;
    List<Value> rows =
        new ArrayList<>(batched.stream().map(input -> loop.slice(input, 0)).toList());
    List<Value> results;
    if (parts.has(0)) {
      Value zero = body.longs(0);
      Value length = body.reshape(loop.slice(parts.input(0), 0), 1);
      Value longest = body.op("Shape", rows.getLast()).with("end", 1).output();
      Value pads = body.op("Concat", zero, body.sub(longest, length)).with("axis", 0).output();
      rows.subList(states, rows.size()).replaceAll(row -> body.apply("Slice", row, zero, length));
      results = new ArrayList<>(scanRow(parts, loop, rows));
      results
          .subList(states, results.size())
          .replaceAll(stack -> body.apply("Pad", stack, pads, null, zero));
    } else {
      results = scanRow(parts, loop, rows);
    }
    List<Value> sizes = batched.stream().map(input -> ForLoop.lengthOf(parts, input, 0)).toList();
    return loop.emit(ForLoop.longest(parts, sizes), results);
  }

  private static List<Value> scanRow(Expansion parts, ForLoop loop, List<Value> rows) {
    NodeDraft scan =
        loop.body.op(OpId.onnx("Scan"), rows).with(parts.attributes().without("directions"));
    parts
        .attributes()
        .findInts("directions")
        .ifPresent(directions -> scan.with(Scan.INPUT_DIRECTIONS, directions));
    return scan.capturing(parts.node().captures().stream().map(loop::capture).toList())
        .outputs(parts.attributes().getGraph(LoopForm.BODY).outputs().size());
  }
}
