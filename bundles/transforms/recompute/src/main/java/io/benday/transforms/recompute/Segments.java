package io.benday.transforms.recompute;

import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The Standard rule: cuts the forward pass into segments, keeps the results that cross a cut, and
 * recomputes the others. The last segment is needed again at once, so it is kept whole.
 *
 * <p>A view may share its source's memory, so it never stands in for that as a checkpoint: reading
 * it counts as reading the source, and it is always made again.
 */
final class Segments {
  /** A result with memory of its own, and what has been seen of its readers. */
  private static final class Buffer {
    final int made;
    final long bytes;
    int lastRead;
    boolean readByBackward;

    Buffer(int made, long bytes) {
      this.made = made;
      this.bytes = bytes;
      this.lastRead = made;
    }

    Cuts.Span span() {
      return new Cuts.Span(made, lastRead, bytes, readByBackward);
    }
  }

  private Segments() {}

  /** Returns the nodes whose results are not kept. */
  static Set<Node> dropped(ForwardPass forward) {
    List<Node> nodes = forward.nodes();
    List<Buffer> buffers = buffersOf(forward);
    List<Integer> ends = Cuts.choose(nodes.size(), buffers.stream().map(Buffer::span).toList());
    int[] endOfSegment = new int[ends.isEmpty() ? 0 : ends.getLast()];
    for (int position = 0, segment = 0; position < endOfSegment.length; position++) {
      segment += position == ends.get(segment) ? 1 : 0;
      endOfSegment[position] = ends.get(segment);
    }
    Set<Node> dropped = new HashSet<>(nodes.subList(0, endOfSegment.length));
    for (Buffer buffer : buffers) {
      if (buffer.made < endOfSegment.length && buffer.lastRead >= endOfSegment[buffer.made]) {
        dropped.remove(nodes.get(buffer.made));
      }
    }
    dropped.removeIf(node -> isKeptAnyway(forward, node));
    return dropped;
  }

  private static boolean isKeptAnyway(ForwardPass forward, Node node) {
    return !forward.mayRepeat(node) || node.outputs().stream().allMatch(Value::isExported);
  }

  /** What is kept anyway costs a cut nothing, so cuts fall on the user's checkpoints. */
  private static long bytesAtStake(ForwardPass forward, Node node, Value output) {
    return output.type() instanceof TensorType type
            && type.isStatic()
            && !isKeptAnyway(forward, node)
        ? type.byteSize()
        : 0;
  }

  private static List<Buffer> buffersOf(ForwardPass forward) {
    List<Buffer> buffers = new ArrayList<>();
    Map<Value, Buffer> holders = new HashMap<>();
    int position = 0;
    for (Node node : forward.nodes()) {
      for (Value read : node.reads()) {
        Buffer holder = holders.get(read);
        if (holder != null) {
          holder.lastRead = position;
        }
      }
      for (Value output : node.outputs()) {
        Buffer holder;
        if (forward.isView(node)) {
          holder = holders.get(node.input(0));
        } else {
          holder = new Buffer(position, bytesAtStake(forward, node, output));
          buffers.add(holder);
        }
        if (holder != null) {
          holders.put(output, holder);
          holder.readByBackward |=
              output.uses().stream().anyMatch(use -> use.node().settings().role() == Role.BACKWARD);
        }
      }
      position++;
    }
    return buffers;
  }
}
