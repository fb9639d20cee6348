package io.benday.devices.ipusim.outline;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Runs of a schedule that do the same thing to different values: they have the same ops,
 * attributes, types, wiring and IPU.
 *
 * @param instances two or more, in the schedule's order
 */
public record Block(List<List<Node>> instances) {
  private static final int ABSENT = -1;

  /** What must be equal for two nodes to share code. */
  private record Signature(
      OpId op,
      Attributes attributes,
      int ipu,
      Object form,
      List<Optional<Operand>> inputs,
      List<ValueType> outputs) {}

  /**
   * One input of a node.
   *
   * @param data that of a scalar or of a list such as axes, which kernels build into their code
   */
  private record Operand(ValueType type, boolean constant, List<String> data) {
    static Operand of(Value value) {
      Optional<Tensor> constant = value.constant();
      List<String> data =
          constant.filter(Operand::isSetting).stream()
              .flatMap(tensor -> LongStream.range(0, tensor.size()).mapToObj(tensor::format))
              .toList();
      return new Operand(value.type(), constant.isPresent(), data);
    }

    private static boolean isSetting(Tensor data) {
      return data.size() == 1 || (data.dataType() == DataType.INT64 && data.shape().rank() == 1);
    }
  }

  /**
   * Returns a schedule's blocks, no two of which have a node in common.
   *
   * @param forms gives how a node is lowered, or nothing for one that no block may hold
   */
  public static List<Block> findIn(List<Node> schedule, Function<Node, Optional<?>> forms) {
    List<Block> blocks = new ArrayList<>();
    for (Repeats.Repeat repeat : Repeats.in(spell(schedule, forms))) {
      Map<List<Integer>, List<List<Node>>> byWiring = new LinkedHashMap<>();
      for (int start : repeat.starts()) {
        List<Node> nodes = schedule.subList(start, start + repeat.length());
        byWiring.computeIfAbsent(wiringOf(nodes), _ -> new ArrayList<>()).add(nodes);
      }
      byWiring.values().stream()
          .filter(alike -> alike.size() > 1)
          .forEach(alike -> blocks.add(new Block(alike)));
    }
    return blocks;
  }

  /** A node that stands for itself ends any repeat, so one does wherever the IPU changes. */
  private static int[] spell(List<Node> schedule, Function<Node, Optional<?>> forms) {
    Map<Object, Integer> symbols = new HashMap<>();
    int[] text = new int[schedule.size()];
    for (int at = 0; at < text.length; at++) {
      Node node = schedule.get(at);
      boolean staysOnIpu = at == 0 || ipuOf(schedule.get(at - 1)) == ipuOf(node);
      Optional<?> form = staysOnIpu ? forms.apply(node) : Optional.empty();
      Object meaning = form.isPresent() ? signatureOf(node, form.get()) : node;
      text[at] = symbols.computeIfAbsent(meaning, _ -> symbols.size());
    }
    return text;
  }

  private static Signature signatureOf(Node node, Object form) {
    return new Signature(
        node.op(),
        node.attributes(),
        ipuOf(node),
        form,
        node.inputs().stream().map(input -> Optional.ofNullable(input).map(Operand::of)).toList(),
        node.outputs().stream().map(Value::type).toList());
  }

  private static int ipuOf(Node node) {
    return Placement.Site.of(node).ipu();
  }

  /** Lists each node's inputs and outputs, with values numbered as they first appear. */
  private static List<Integer> wiringOf(List<Node> nodes) {
    Map<Value, Integer> numbers = new HashMap<>();
    List<Integer> wiring = new ArrayList<>();
    for (Node node : nodes) {
      for (Value input : node.inputs()) {
        wiring.add(input == null ? ABSENT : numbers.computeIfAbsent(input, _ -> numbers.size()));
      }
      node.outputs().forEach(output -> numbers.put(output, numbers.size()));
    }
    return wiring;
  }

  public int ipu() {
    return ipuOf(instances.getFirst().getFirst());
  }
}
